// Hidden-face removal within an island: clips away the parts of a fragment's caps that its neighbours cover.
#pragma once

#include "mesh/cap_covers.hpp"

namespace sunder::detail {

/// Points nearer than this count as the same point. It is a few times the gap that rounding leaves between neighbours.
inline constexpr float seam_tolerance = 4 * rounding_noise;

/// A fragment's solid, of which the skin and the first `open_cap_count` caps are drawn. It need not be closed.
struct Exposed {
    Solid solid;
    /// The visible caps come first. The visible part of a partly covered cap is a cap of its own, with points of its
    /// own. After them comes every cap that is covered at all, whole and marked smooth. Those are not drawn, but they
    /// still limit how deep relief may dent the others.
    Index open_cap_count = 0;
};

Exposed expose(const Solid& whole, Index member, const CapCovers& covers, Memory* scratch);

}  // namespace sunder::detail
