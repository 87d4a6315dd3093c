// The points of a mesh while it is softened, and the kernel that moves them.
#pragma once

#include "base/memory.hpp"
#include "math/wide_vec.hpp"

#include <span>

namespace sunder::detail {

struct MovingPoint {
    // Its `cap`, if it is not inside one.
    static constexpr Index on_skin_or_rim = no_index - 1;
    static constexpr Index on_sheet = no_index - 2;

    bool is_inside_cap() const { return cap < on_sheet; }

    WideVec position;
    WideVec start;
    WideVec pull;
    WideVec normal;  ///< Zero on a sheet, which may move either way.
    float weight;    ///< Of the edges that a middle stands for.
    float step;
    Index cap;
};

using MovingPoints = std::span<MovingPoint>;

/// Moves each point by its pull, and clears that. No point rises above where it started, or sinks more than `deepest`.
/// A move is only ever shortened, never turned, so no point can leave the fragment's hull.
void follow_pulls(MovingPoints points, float deepest);

namespace scalar {
void follow_pulls(MovingPoints points, float deepest);
}

}  // namespace sunder::detail
