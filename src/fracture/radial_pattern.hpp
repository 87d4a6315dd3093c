// The radial fracture pattern of a `Burst`, as a BSP tree: spokes from the impact, and rings that widen outward.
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

/// Fills an empty BSP tree. The cells near the centre are marked `Zone::freed`.
void build_radial_pattern(const RadialPattern& pattern, BspTree& tree, Memory* scratch);

/// The radius that the pattern of a tree had, which is what its first two planes bound.
double radius_of_radial_pattern(const BspTree& tree);

}  // namespace sunder::detail
