#pragma once

#include "rigid/arithmetic.hpp"

namespace sunder::rigid {

/// A box along the world's axes.
struct Bounds {
    Vector low;
    Vector high;

    bool meets(const Bounds& other) const {
        return low.x <= other.high.x && other.low.x <= high.x && low.y <= other.high.y && other.low.y <= high.y &&
               low.z <= other.high.z && other.low.z <= high.z;
    }
};

}  // namespace sunder::rigid
