// Tidies a solid that was cut up and put together again, so that it keeps no trace of the cuts that closed.
#pragma once

#include "geometry/solid.hpp"

namespace sunder::detail {

/// Merges polygons of one source triangle wherever that leaves them convex, and drops the points that are then only on
/// straight edges. Each polygon has a rank, and those whose ranks are nearest are merged first. Equal ones are not.
void merge_faces(Solid& solid, std::span<const Index> rank_of_polygon, Memory* scratch);

}  // namespace sunder::detail
