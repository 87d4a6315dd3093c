#pragma once

#include "base/memory.hpp"

#include <sunder/vector.hpp>

#include <span>

namespace sunder::detail {

/// For each position, the first one of its family that is within `tolerance` of it on every axis: itself, if there is
/// no earlier one. Positions of family `no_index` are never joined. Positions are in work space.
Array<Index> weld(std::span<const Vec3> positions, std::span<const Index> families, float tolerance, Memory* scratch);

}  // namespace sunder::detail
