// Adds small triangles around some points of a mesh, so that what is done to those points spreads no farther.
#pragma once

#include "hollow/wall.hpp"

namespace sunder::detail {

/// The same surface, with a new point on each long edge at `distance` from a marked end. The mesh's points keep their
/// indices, and edges that are open or not manifold stay whole. Points past the end of `is_marked` are not marked.
InnerWall split_corners(const ShellMesh& mesh, std::span<const std::uint8_t> is_marked, float distance,
                        Memory* scratch);

}  // namespace sunder::detail
