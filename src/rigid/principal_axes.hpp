// Engines want a rigid body's own frame to be at its centre of mass, with an inertia tensor that is diagonal there.
#pragma once

#include <sunder/fragment.hpp>

#include <optional>

namespace sunder::rigid {

struct PrincipalAxes {
    Matrix to_rest = identity_matrix;  ///< A rotation, and a translation to the centre of mass.
    Vec3 moments{};                    ///< About the three axes. None is under 1e-4 of the greatest.
};

PrincipalAxes principal_axes(const MassProperties& mass);

/// The root mean square distance of the matter from its centre.
double gyration_radius(const MassProperties& mass);

// A hole barely moves the centre and the axes of a wall. A rigid body keeps its old ones while these allow it.

/// Whether the point is within a thousandth of the radius of gyration from the centre of mass.
bool is_centered(Vec3 point, const MassProperties& mass);
/// The moments about a frame's axes, if it is centred and they are nearly principal.
std::optional<Vec3> moments_in(const Matrix& frame_to_rest, const MassProperties& mass);

}  // namespace sunder::rigid
