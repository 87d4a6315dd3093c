// A half-edge is numbered 3 t + i, and runs from corner i of triangle t to the next corner.
#include "bake/shells.hpp"

#include "math/disjoint_sets.hpp"

#include <algorithm>
#include <utility>

namespace sunder::detail {
namespace {

class ShellFinder {
public:
    ShellFinder(std::span<const IndexTriple> faces, std::span<const Vec3> positions, const Source& source,
                Memory* scratch)
        : faces_(faces),
          positions_(positions),
          source_(source),
          scratch_(scratch),
          mates_(3 * faces.size(), no_index, scratch),
          crowd_(scratch),
          crowd_starts_(1, 0, scratch),
          surface_of_(faces.size(), no_index, scratch),
          surface_sizes_(scratch),
          rewound_(faces.size(), 0, scratch) {}

    ShellLayout find() {
        match_edges();
        Array<Index> members(scratch_);
        members.reserve(faces_.size());
        for (Index triangle = 0; triangle < faces_.size(); ++triangle) {
            if (surface_of_[triangle] == no_index && !is_collapsed(triangle)) grow_surface(triangle, members);
        }
        Array<Index> shell_of_surface(scratch_);
        const Index shell_count = join_surfaces().label(shell_of_surface);

        Array<Edge> loose_edges(scratch_);
        Array<Index> shell_of_loose_edge(scratch_);
        for (Index triangle = 0; triangle < faces_.size(); ++triangle) {
            if (surface_of_[triangle] == no_index) continue;
            surface_of_[triangle] = shell_of_surface[surface_of_[triangle]];
            for (Index half = 3 * triangle; half < 3 * triangle + 3; ++half) {
                if (mates_[half] != no_index) continue;
                loose_edges.push_back(rewound_edge(half));
                shell_of_loose_edge.push_back(surface_of_[triangle]);
            }
        }
        return {shell_count, std::move(surface_of_), std::move(rewound_), std::move(loose_edges),
                std::move(shell_of_loose_edge)};
    }

private:
    Index start_of(Index half) const { return faces_[half / 3][half % 3]; }
    Edge edge_of(Index half) const { return {start_of(half), faces_[half / 3][(half + 1) % 3]}; }

    Edge rewound_edge(Index half) const {
        const Edge edge = edge_of(half);
        return rewound_[half / 3] != 0 ? Edge{edge.to, edge.from} : edge;
    }

    bool is_collapsed(Index triangle) const {
        const auto [a, b, c] = faces_[triangle];
        return a == b || b == c || c == a;
    }

    void mate(Index a, Index b) {
        mates_[a] = b;
        mates_[b] = a;
    }

    /// Files half-edges under their lower end, then matches each vertex's by their upper end.
    void match_edges() {
        struct Filed {
            Index upper = 0;
            Index half = 0;
        };
        Array<Index> ends(positions_.size() + 1, 0, scratch_);
        for_each_half_edge([&](Index /*half*/, Index lower, Index /*upper*/) { ++ends[lower + 1]; });
        std::partial_sum(ends.begin(), ends.end(), ends.begin());
        Array<Filed> filed(ends.back(), scratch_);
        for_each_half_edge([&](Index half, Index lower, Index upper) { filed[ends[lower]++] = {upper, half}; });

        Array<Index> latest(positions_.size(), no_index, scratch_);
        Array<Index> earlier(scratch_);
        Index start = 0;
        for (const Index end : std::span(ends).first(positions_.size())) {
            const auto around = std::span(filed).subspan(start, end - start);
            earlier.resize(std::max(earlier.size(), around.size()));
            for (Index i = 0; i < around.size(); ++i) {
                earlier[i] = std::exchange(latest[around[i].upper], i);
            }
            for (const Filed& entry : around) {
                Index i = std::exchange(latest[entry.upper], no_index);
                if (i == no_index || earlier[i] == no_index) continue;
                if (earlier[earlier[i]] == no_index) {
                    mate(around[i].half, around[earlier[i]].half);
                    continue;
                }
                for (; i != no_index; i = earlier[i]) {
                    crowd_.push_back(around[i].half);
                }
                settle_crowd();
            }
            start = end;
        }
    }

    template <class Visit>
    void for_each_half_edge(Visit visit) const {
        for (Index triangle = 0; triangle < faces_.size(); ++triangle) {
            if (is_collapsed(triangle)) continue;
            const auto [a, b, c] = faces_[triangle];
            visit(3 * triangle, std::min(a, b), std::max(a, b));
            visit(3 * triangle + 1, std::min(b, c), std::max(b, c));
            visit(3 * triangle + 2, std::min(c, a), std::max(c, a));
        }
    }

    /// At an edge of many faces, a part that brings exactly two opposed ones is whole there: bricks in a wall.
    void settle_crowd() {
        const auto crowd = std::span(crowd_).subspan(crowd_starts_.back());
        const auto part_of = [&](std::size_t i) { return source_.triangles[crowd[i] / 3].part; };
        for (std::size_t first = 0, end = 0; first < crowd.size(); first = end) {
            while (end < crowd.size() && part_of(end) == part_of(first)) {
                ++end;
            }
            if (end - first == 2 && start_of(crowd[first]) != start_of(crowd[first + 1]))
                mate(crowd[first], crowd[first + 1]);
        }
        crowd_starts_.push_back(count_of(crowd_));
    }

    /// A surface is what can be reached across mated edges. Its winding spreads from the first triangle.
    void grow_surface(Index seed, Array<Index>& members) {
        const Index surface = count_of(surface_sizes_);
        surface_of_[seed] = surface;
        members.assign(1, seed);
        bool any_rewound = false;
        for (std::size_t next = 0; next < members.size(); ++next) {
            const Index triangle = members[next];
            for (Index corner = 0; corner < 3; ++corner) {
                const Index half = 3 * triangle + corner;
                const Index other = mates_[half];
                if (other == no_index) continue;
                const bool runs_alike = faces_[triangle][corner] == start_of(other);
                const std::uint8_t wanted = runs_alike != (rewound_[triangle] != 0) ? 1 : 0;
                if (surface_of_[other / 3] == no_index) {
                    surface_of_[other / 3] = surface;
                    rewound_[other / 3] = wanted;
                    any_rewound = any_rewound || wanted != 0;
                    members.push_back(other / 3);
                } else if (rewound_[other / 3] != wanted) {
                    // A one-sided surface cannot agree everywhere. This edge is left loose.
                    mates_[half] = no_index;
                    mates_[other] = no_index;
                }
            }
        }
        surface_sizes_.push_back(count_of(members));
        if (any_rewound) follow_majority(members);
    }

    void follow_majority(std::span<const Index> members) {
        double lead = 0;
        for (const Index triangle : members) {
            const auto [a, b, c] = faces_[triangle];
            const double area = length(area_vector(positions_[a], positions_[b], positions_[c]));
            lead += rewound_[triangle] != 0 ? area : -area;
        }
        if (lead <= 0) return;
        for (const Index triangle : members) {
            rewound_[triangle] ^= 1U;
        }
    }

    /// Surfaces that need each other to balance a crowded edge are one shell. So are the scraps of a double-sided
    /// card, each of which is one triangle and its back.
    DisjointSets join_surfaces() const {
        DisjointSets shells(count_of(surface_sizes_), scratch_);
        Array<int> balance(surface_sizes_.size(), 0, scratch_);
        for (std::size_t i = 0; i + 1 < crowd_starts_.size(); ++i) {
            const auto crowd = std::span(crowd_).subspan(crowd_starts_[i], crowd_starts_[i + 1] - crowd_starts_[i]);
            for (const Index half : crowd) {
                const Edge edge = rewound_edge(half);
                balance[surface_of_[half / 3]] += edge.from < edge.to ? 1 : -1;
            }
            Index needy = no_index;
            for (const Index half : crowd) {
                const Index surface = surface_of_[half / 3];
                if (std::exchange(balance[surface], 0) == 0 && surface_sizes_[surface] > 2) continue;
                if (needy != no_index) shells.join(needy, surface);
                needy = surface;
            }
        }
        return shells;
    }

    std::span<const IndexTriple> faces_;
    std::span<const Vec3> positions_;
    const Source& source_;
    Memory* scratch_;

    Array<Index> mates_;
    Array<Index> crowd_;  ///< The half-edges of each edge that has more than two, by falling number.
    Array<Index> crowd_starts_;
    Array<Index> surface_of_;
    Array<Index> surface_sizes_;
    Array<std::uint8_t> rewound_;
};

}  // namespace

ShellLayout find_shells(std::span<const IndexTriple> faces, std::span<const Vec3> positions, const Source& source,
                        Memory* scratch) {
    return ShellFinder(faces, positions, source, scratch).find();
}

}  // namespace sunder::detail
