// Joins what only looks joined: vertices that miss each other by a hair, and vertices that lie on another face's edge.
#pragma once

#include "base/disjoint_sets.hpp"
#include "repair/repair_log.hpp"
#include "repair/soup.hpp"

namespace sunder::detail {

/// Whether two faces that meet at an edge lie back to back, as the two sides of a card do.
bool are_folded(const Soup& soup, Index face, Index other);

/// Joins `faces` in `panels` across each edge that is plainly between two of them, and returns all their other edges.
/// `mate_of` is that of `SurfaceLayout`.
Array<RimEdge> find_rim(const Soup& soup, std::span<const Index> faces, std::span<const Index> mate_of,
                        DisjointSets& panels, Memory* scratch);

// A gap is closed if it is under 0.02% of its part's diagonal, and small beside the faces around it.

/// Welds the rim's vertices across hairline gaps. Returns whether it welded any. The rim is then out of date, and
/// slivers may have collapsed.
bool weld_hairlines(Soup& soup, std::span<const Index> faces, std::span<const RimEdge> rim, RepairLog& log,
                    Memory* scratch);

/// Returns the rim with its edges split at T-junctions, which it adds to `Soup::edge_points`.
Array<RimEdge> split_t_junctions(Soup& soup, std::span<const Index> faces, std::span<const RimEdge> rim, RepairLog& log,
                                 Memory* scratch);

}  // namespace sunder::detail
