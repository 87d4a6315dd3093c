// Finds where two solids face each other across a narrow gap, as bricks do across their mortar.
#pragma once

#include "geometry/area_moments.hpp"
#include "geometry/contact.hpp"

namespace sunder::detail {

struct Joint {
    double area = 0;
    Vec3 centroid;     ///< Half way across the gap.
    Vec3 normal;       ///< From the first solid to the second.
    Symmetric spread;  ///< See `AreaMoments::spread`.
};

/// The skin of `a` that has nearly parallel skin of another of `b`'s shells in front of it, no more than `max_gap` away
/// and no more than `max_sinking` behind. Sheets have no joints.
std::optional<Joint> find_joint(ContactShape& a, ContactShape& b, const ShellTable& table, float max_gap,
                                float max_sinking);

}  // namespace sunder::detail
