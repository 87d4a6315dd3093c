#include "bonds/ties.hpp"

#include "base/buckets.hpp"

namespace sunder::detail {

namespace {

/// A nearby pair of members, one from this island and one from another. Each search may visit the whole island, so a
/// large island gets only a few, which alternate between the nearest member of each side.
Edge find_tie(std::span<const Aabb> boxes, const Bvh& tree, std::span<const Index> members,
              std::span<const Index> island_of) {
    constexpr std::size_t few = 8;
    const auto distance_between = [&](Index a, Index b) { return remoteness(boxes[a], boxes[b]); };
    std::pair<float, Edge> shortest{Aabb::far, {}};
    Index own = members[0];
    for (std::size_t round = 0; round < std::min(members.size(), few); ++round) {
        if (members.size() <= few) own = members[round];
        const Index other = tree.nearest(boxes[own], [&](Index candidate) {
            return island_of[candidate] == island_of[own] ? Aabb::far : distance_between(own, candidate);
        });
        shortest = std::min(shortest, {distance_between(own, other), {std::min(own, other), std::max(own, other)}});
        own = *std::min_element(members.begin(), members.end(), [&](Index a, Index b) {
            return distance_between(a, other) < distance_between(b, other);
        });
    }
    return shortest.second;
}

}  // namespace

// Each round ties each island but the largest to a near neighbour. As in Boruvka's algorithm, that about halves their
// number.
Array<Edge> find_ties(std::span<const Aabb> boxes, const Bvh& tree, DisjointSets& islands, const Workers& workers,
                      Memory* scratch) {
    Array<Edge> ties(scratch);
    Array<Index> island_of(scratch);
    for (Index count = islands.label(island_of); count > 1 && !workers.is_cancelled();
         count = islands.label(island_of)) {
        const Buckets members_of(island_of, count, scratch);
        Index largest = 0;
        for (Index island = 0; island < count; ++island) {
            if (members_of[island].size() > members_of[largest].size()) largest = island;
        }
        for (Index island = 0; island < count; ++island) {
            if (island == largest) continue;
            const Edge pair = find_tie(boxes, tree, members_of[island], island_of);
            if (islands.join(pair.from, pair.to)) ties.push_back(pair);
        }
    }
    return ties;
}

}  // namespace sunder::detail
