// Edges that have been divided, so that every face which has one takes the same points along it.
#pragma once

#include "geometry/solid.hpp"
#include "math/pair_map.hpp"

#include <algorithm>

namespace sunder::detail {

class EdgeChains {
public:
    EdgeChains(std::size_t expected, Memory* memory)
        : places_(expected, memory), starts_(1, 0, memory), points_(memory) {}

    bool has(Edge edge) const { return place_of(edge) != no_index; }

    /// `between` runs from the edge's start to its end, and has neither.
    void set(Edge edge, std::span<const Index> between) {
        places_.at(std::min(edge.from, edge.to), std::max(edge.from, edge.to)) = count_of(starts_) - 1;
        append(points_, between);
        if (edge.from > edge.to) std::reverse(points_.begin() + starts_.back(), points_.end());
        starts_.push_back(count_of(points_));
    }

    /// Calls `visit(link)` for each link of the edge's chain in turn, or once for an edge that has none.
    template <class Visit>
    void for_each_link(Edge edge, Visit visit) const {
        Index last = edge.from;
        if (const Index place = place_of(edge); place != no_index) {
            const Index count = starts_[place + 1] - starts_[place];
            for (Index i = 0; i < count; ++i) {
                const Index next = points_[starts_[place] + (edge.from < edge.to ? i : count - 1 - i)];
                visit(Edge{last, next});
                last = next;
            }
        }
        visit(Edge{last, edge.to});
    }

private:
    Index place_of(Edge edge) const { return places_.find(std::min(edge.from, edge.to), std::max(edge.from, edge.to)); }

    PairMap places_;
    Array<Index> starts_;
    Array<Index> points_;  ///< Each chain runs from its edge's lower point.
};

}  // namespace sunder::detail
