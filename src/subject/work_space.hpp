// Conversions between the game's model space and the normalised space in which all geometry is processed.
#pragma once

#include "math/vec.hpp"

namespace sunder::detail {

/// Work space is centred on the subject, and scaled by a power of two so that the subject is 1 to 2 units across. One
/// set of tolerances then serves models of any size and position, and the scaling itself causes no rounding.
struct WorkSpace {
    Vec3d center;
    double scale = 1;  ///< Model units in one work unit.
    float size = 1;    ///< The subject's diagonal, in work units.
    /// The rounding error of the input's float positions, in work units. It grows with distance from the model's
    /// origin.
    float input_noise = 0;

    Vec3 to_work(Vec3d model) const { return narrow((model - center) / scale); }
    /// For a position that may be far from the subject.
    Vec3d to_precise_work(Vec3 model) const { return (widen(model) - center) / scale; }
    Vec3 to_model(Vec3d work) const { return narrow(work * scale + center); }
    Vec3 to_model(Vec3 work) const { return to_model(widen(work)); }

    float area_to_model(double area) const { return static_cast<float>(area * scale * scale); }
    float volume_to_model(double volume) const { return static_cast<float>(volume * scale * scale * scale); }

    /// Faces that the caller meant to be coplanar are within this of each other.
    float flatness() const { return 4e-6F + 2 * input_noise; }
    /// Shells as large as the subject touch if they are this near to each other. Smaller ones must be nearer.
    float touching_distance() const { return 1e-3F * size; }
};

}  // namespace sunder::detail
