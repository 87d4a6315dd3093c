// What can be seen of a fragment that stands among its neighbours.
#pragma once

#include "mesh/cap_covers.hpp"

namespace sunder::detail {

/// Places nearer than this are one: a few times what the cutter's rounding leaves between neighbours.
inline constexpr float seam_tolerance = 4 * rounding_noise;

/// A fragment's solid, of which the skin and the first `open_cap_count` caps are drawn. It need not be closed.
struct Exposed {
    Solid solid;
    /// The open part of a cap that is partly covered is a cap of its own, over points of its own. The caps that are
    /// covered at all follow, whole and smooth, since they still bound how far the others may be shaped.
    Index open_cap_count = 0;
};

Exposed expose(const Solid& whole, Index member, const CapCovers& covers, Memory* scratch);

}  // namespace sunder::detail
