// Vertex welding, with a spatial hash.
#pragma once

#include "base/memory.hpp"

#include <sunder/vector.hpp>

#include <span>

namespace sunder::detail {

/// For each position, the index of the one that it is welded to: the first unwelded position of the same family that is
/// within `tolerance` on every axis, which may be itself. Positions of family `no_index` are never welded. Positions
/// are in work space.
Array<Index> weld(std::span<const Vec3> positions, std::span<const Index> families, float tolerance, Memory* scratch);

}  // namespace sunder::detail
