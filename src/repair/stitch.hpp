// Joins what only looks joined: vertices that miss each other by a hair, and vertices that lie on another face's edge.
#pragma once

#include "base/disjoint_sets.hpp"
#include "repair/repair_log.hpp"
#include "repair/soup.hpp"

namespace sunder::detail {

/// Whether two faces that meet at an edge lie back to back, as the two sides of a card do.
bool are_folded(const Soup& soup, Index face, Index other);

/// Joins `faces` in `panels` across each edge that is plainly between two of them, and returns all their other edges.
/// `mate_of` is that of `EdgeMates`.
Array<RimEdge> find_rim(const Soup& soup, std::span<const Index> faces, std::span<const Index> mate_of,
                        DisjointSets& panels, Memory* scratch);

/// Welds the rim's vertices across hairline gaps, and splits its edges at T-junctions. Both the rim and the soup
/// change. A gap is closed if it is under 0.02% of its part's diagonal, and small beside the faces around it.
/// Returns whether it changed anything.
bool stitch(Soup& soup, std::span<const Index> faces, Array<RimEdge>& rim, RepairLog& log, Memory* scratch);

}  // namespace sunder::detail
