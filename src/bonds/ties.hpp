// Ties: the weak bonds that hold what touches nothing to a near neighbour.
#pragma once

#include "base/disjoint_sets.hpp"
#include "base/workers.hpp"
#include "geometry/bvh.hpp"
#include "geometry/solid.hpp"

namespace sunder::detail {

/// A tie's area is this fraction of the square of the width of its smaller end.
inline constexpr double tie_area_fraction = 1e-3;

/// Joins the islands into one, and returns the pairs of members that do it, each with its lower member first. `tree` is
/// of the members' boxes.
Array<Edge> find_ties(std::span<const Aabb> boxes, const Bvh& tree, DisjointSets& islands, const Workers& workers,
                      Memory* scratch);

}  // namespace sunder::detail
