// Baked stone boxes that are fixed at their sides, and the graph that the stress solver gets for an asset.
#pragma once

#include "stress/graph.hpp"

#include <sunder/asset.hpp>
#include <sunder/options.hpp>

#include <vector>

namespace sunder::test {

/// A box from the origin to `size`.
struct FixedBox {
    Vec3 size;
    std::vector<Vec3> fixed_sides;  ///< The outward normal of each.

    /// With an anchor that touches each fixed side, and no rest margin. Throws if the bake fails.
    Asset bake(BakeOptions options) const;
};

/// 10 by 1 by 1 m, fixed at one end.
FixedBox cantilever_box();
/// 6 by 3 by 0.3 m, on its foot.
FixedBox wall_box();
/// 6 by 6 by 0.2 m, between two walls.
FixedBox slab_box();

/// Of a whole body under its own weight, with nothing strengthened.
detail::StressGraph graph_of_asset(const Asset& asset);

}  // namespace sunder::test
