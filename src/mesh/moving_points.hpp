// The inner loop of softening: the state of each point during Laplacian smoothing, and the SIMD kernel that moves it.
#pragma once

#include "base/memory.hpp"
#include "math/wide_vec.hpp"

#include <span>

namespace sunder::detail {

struct MovingPoint {
    // The values of `cap` for a point that is not in the interior of a cap.
    static constexpr Index on_skin_or_rim = no_index - 1;
    static constexpr Index on_sheet = no_index - 2;

    bool is_inside_cap() const { return cap < on_sheet; }

    WideVec position;
    WideVec start;
    WideVec pull;    ///< The weighted sum of the vectors to its neighbours.
    WideVec normal;  ///< Zero on a sheet, which may move either way.
    float weight;    ///< For an edge's midpoint, the weight of the fine edges that are half as long as that edge.
    float step;      ///< The factor from `pull` to a move. It is 0 for a point that is fixed.
    Index cap;
};

using MovingPoints = std::span<MovingPoint>;

/// Moves each point by its pull, and clears the pull. Along its normal, no point rises above where it started or sinks
/// more than `deepest`. A move is only ever shortened, never redirected, so no point can leave the fragment's hull.
void follow_pulls(MovingPoints points, float deepest);

namespace scalar {
void follow_pulls(MovingPoints points, float deepest);
}

}  // namespace sunder::detail
