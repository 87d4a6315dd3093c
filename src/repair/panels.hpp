// A panel is a set of faces that are wound alike, and joined across edges that no other face has. These functions merge
// panels that stitching has brought together, and find those that are copies of each other.
#pragma once

#include "base/disjoint_sets.hpp"
#include "repair/survey.hpp"

namespace sunder::detail {

inline Edge undirected(Edge edge) {
    return {std::min(edge.from, edge.to), std::max(edge.from, edge.to)};
}

/// +1 if the edge runs as `undirected` gives it, and otherwise -1.
inline int direction_of(Edge edge) {
    return edge.from < edge.to ? 1 : -1;
}

/// Sorts the rim by `undirected` edge. Where just two opposed faces have an edge, it joins their panels and drops it.
void merge_panels(const Soup& soup, DisjointSets& panels, Array<RimEdge>& rim);

/// Panels that lie on each other.
struct Stack {
    explicit Stack(Memory* memory) : front(memory), back(memory), copies(memory) {}

    Array<Index> front;   ///< The faces of the first panel, which stands for them all while shells are made.
    Array<Index> back;    ///< Those of one that is wound the other way, if there is one.
    Array<Index> copies;  ///< Those of the rest.
};

/// Finds the stacks. It takes all but their fronts out of `faces` and `rim`, and sets `Soup::two_sided`. The rim must
/// be sorted, and stays so.
Array<Stack> find_stacks(Soup& soup, const Surveyor& surveyor, DisjointSets& panels, Array<Index>& faces,
                         Array<RimEdge>& rim, Memory* scratch);

/// Panels by number, in the order of their lowest faces.
struct PanelList {
    PanelList(DisjointSets& panels, std::span<const Index> faces, std::span<const RimEdge> rim, Index face_count,
              Memory* scratch);

    Index count() const { return count_of(faces_of); }

    Array<Index> panel_of_face;  ///< `no_index` for a face that is in none.
    Array<Array<Index>> faces_of;
    Array<Array<Index>> rim_of;  ///< Places in the rim, ascending.
};

}  // namespace sunder::detail
