// Engines want a rigid body's own frame to be at its centre of mass, with an inertia tensor that is diagonal there.
#pragma once

#include <sunder/fragment.hpp>

namespace sunder::rigid {

struct PrincipalAxes {
    Matrix to_rest = identity_matrix;  ///< A rotation, and a translation to the centre of mass.
    Vec3 moments{};                    ///< About the three axes. None is under 1e-4 of the greatest.
};

PrincipalAxes principal_axes(const MassProperties& mass);

}  // namespace sunder::rigid
