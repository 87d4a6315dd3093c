// An AABB in world space, in double precision.
#pragma once

#include "rigid/arithmetic.hpp"

namespace sunder::rigid {

/// A box along the world's axes.
struct Bounds {
    Vec3d low;
    Vec3d high;

    bool meets(const Bounds& other) const {
        return low.x <= other.high.x && other.low.x <= high.x && low.y <= other.high.y && other.low.y <= high.y &&
               low.z <= other.high.z && other.low.z <= high.z;
    }
};

}  // namespace sunder::rigid
