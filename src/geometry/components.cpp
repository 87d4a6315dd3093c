#include "geometry/components.hpp"

#include "base/disjoint_sets.hpp"
#include "geometry/outline.hpp"

#include <algorithm>

namespace sunder::detail {
namespace {

void join_holes(const Solid& solid, const Cap& cap, DisjointSets& sets, Memory* scratch) {
    const auto edges = solid.edges_of(cap);
    const Index first = sets.find(edges[0].from);
    if (std::all_of(edges.begin(), edges.end(), [&](Edge edge) { return sets.find(edge.from) == first; })) return;

    const Loops loops = chain_loops(edges, scratch);
    const Array<Index> outer_of = find_outer_loops(solid.points, loops, cap.plane.normal, scratch);
    for (Index loop = 0; loop < loops.count(); ++loop) {
        if (outer_of[loop] != no_index) sets.join(loops[loop][0], loops[outer_of[loop]][0]);
    }
}

}  // namespace

Index label_components(const Solid& solid, Array<Index>& labels, Memory* scratch) {
    DisjointSets sets(count_of(solid.points), scratch);
    for_each_skin_triangle(
        solid, [&](const IndexTriple& corners, Index /*source*/) { sets.join(corners[0], corners[1], corners[2]); });
    for (const Edge edge : solid.cap_edges) {
        sets.join(edge.from, edge.to);
    }
    for (const Cap& cap : solid.caps) {
        join_holes(solid, cap, sets, scratch);
    }
    return sets.label(labels);
}

bool is_one_region(const Solid& solid, const Cap& cap, Memory* scratch) {
    if (is_one_loop(solid.edges_of(cap), scratch)) return true;
    const Loops loops = chain_loops(solid.edges_of(cap), scratch);
    const Array<Index> outer_of = find_outer_loops(solid.points, loops, cap.plane.normal, scratch);
    return std::count(outer_of.begin(), outer_of.end(), no_index) == 1;
}

}  // namespace sunder::detail
