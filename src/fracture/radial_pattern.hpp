// The pattern of a burst: spokes from the impact, and rings between them that widen outward.
#pragma once

#include "piece/bsp_tree.hpp"

namespace sunder::detail {

/// In work space. Depths are along the axis, from the centre.
struct RadialPattern {
    Vec3 center;
    Vec3 axis;
    float radius = 0;
    Index cell_count = 0;
    std::uint32_t seed = 0;
    // The matter under the impact lies between these depths. Where it is thick, cells come in layers.
    float near_depth = 0;
    float far_depth = 0;
};

/// Fills an empty tree. Its inner cells are `Zone::freed`.
void build_radial_pattern(const RadialPattern& pattern, BspTree& tree, Memory* scratch);

}  // namespace sunder::detail
