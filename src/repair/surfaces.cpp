#include "repair/surfaces.hpp"

#include "base/buffer.hpp"
#include "base/disjoint_sets.hpp"
#include "repair/edge_mates.hpp"

#include <algorithm>
#include <utility>

namespace sunder::detail {
namespace {

/// A triangle's winding, relative to the first triangle of its surface.
enum class Winding : std::uint8_t { unknown, kept, rewound };

class SurfaceFinder {
public:
    SurfaceFinder(std::span<const IndexTriple> faces, std::span<const Vec3> positions, const Source& source,
                  Memory* scratch)
        : faces_(faces),
          positions_(positions),
          scratch_(scratch),
          mates_(faces, positions.size(), source, scratch),
          surface_of_(faces.size(), no_index, scratch),
          rewound_(faces.size(), 0, scratch) {}

    SurfaceLayout find() {
        if (mates_.are_opposed) {
            gather_surfaces();
        } else {
            wind_surfaces();
        }
        Array<Edge> loose_edges(scratch_);
        Array<Index> surface_of_loose_edge(scratch_);
        const auto halves = std::span(mates_.mate_of).first(mates_.none());
        for (auto loose = halves.begin(); (loose = std::find(loose, halves.end(), mates_.none())) != halves.end();
             ++loose) {
            const auto half = static_cast<Index>(loose - halves.begin());
            if (surface_of_[half / 3] == no_index) continue;
            loose_edges.push_back(rewound_edge(half));
            surface_of_loose_edge.push_back(surface_of_[half / 3]);
        }
        for (const Index half : mates_.doubled) {
            mates_.mate_of[half] = mates_.none();
        }
        return {surface_count_,         std::move(surface_of_),           std::move(rewound_),
                std::move(loose_edges), std::move(surface_of_loose_edge), std::move(mates_.mate_of)};
    }

private:
    Index start_of(Index half) const { return faces_[half / 3][half % 3]; }
    Edge edge_of(Index half) const { return {start_of(half), faces_[half / 3][(half + 1) % 3]}; }

    Edge rewound_edge(Index half) const {
        const Edge edge = edge_of(half);
        return rewound_[half / 3] != 0 ? Edge{edge.to, edge.from} : edge;
    }

    /// A surface is a set of triangles connected through mated edges. This is the fast path for the usual case, in
    /// which the winding is already consistent: one pass of union-find joins each triangle to its earlier neighbours.
    void gather_surfaces() {
        DisjointSets surfaces(count_of(faces_), scratch_);
        const Index* mate_of = mates_.mate_of.data();
        for (Index triangle = 0; triangle < faces_.size(); ++triangle, mate_of += 3) {
            const Index lowest = std::min({mate_of[0] / 3, mate_of[1] / 3, mate_of[2] / 3, triangle});
            const auto earlier = [&](Index mate) { return mate / 3 < triangle ? mate / 3 : lowest; };
            surfaces.join(earlier(mate_of[0]), earlier(mate_of[1]), earlier(mate_of[2]));
            surfaces.add_to(triangle, lowest);
        }
        for (Index triangle = 0; triangle < faces_.size(); ++triangle) {
            const Index lower = surfaces.parent_of(triangle);
            if (lower == triangle && is_collapsed(faces_[triangle])) continue;
            surface_of_[triangle] = lower == triangle ? surface_count_++ : surface_of_[lower];
        }
    }

    /// The general path: a flood fill finds each surface, and propagates a winding across it.
    void wind_surfaces() {
        Buffer<Index, 0> members(faces_.size() + 1, scratch_);
        Buffer<Winding, 0> windings(faces_.size(), Winding::unknown, scratch_);
        for (Index triangle = 0; triangle < faces_.size(); ++triangle) {
            if (surface_of_[triangle] == no_index && !is_collapsed(faces_[triangle]))
                add_surface(spread_winding(triangle, windings, members), windings);
        }
    }

    /// A breadth-first flood fill from `seed`. It lists the surface's triangles at the start of `room`, and returns
    /// those.
    std::span<const Index> spread_winding(Index seed, std::span<Winding> windings, std::span<Index> room) {
        const IndexTriple* faces = faces_.data();
        const Index* mate_of = mates_.mate_of.data();
        const Index none = mates_.none();
        std::size_t count = 1;
        room[0] = seed;
        windings[seed] = Winding::kept;
        for (std::size_t next = 0; next < count; ++next) {
            const Index triangle = room[next];
            const bool is_rewound = windings[triangle] == Winding::rewound;
            for (Index corner = 0; corner < 3; ++corner) {
                const Index other = mate_of[3 * triangle + corner];
                if (other == none) continue;
                const bool runs_alike = faces[triangle][corner] == faces[other / 3][other % 3];
                const Winding wanted = runs_alike != is_rewound ? Winding::rewound : Winding::kept;
                const Winding known = windings[other / 3];
                if (known == (wanted == Winding::kept ? Winding::rewound : Winding::kept)) {
                    // A non-orientable surface, such as a Moebius strip, cannot agree everywhere. Leave this edge open.
                    mates_.unlink(other);
                    continue;
                }
                // Branchless: every triangle is written, but the count advances only for one that is new.
                windings[other / 3] = wanted;
                room[count] = other / 3;
                count += known == Winding::unknown ? 1 : 0;
            }
        }
        return room.first(count);
    }

    void add_surface(std::span<const Index> members, std::span<const Winding> windings) {
        const Index surface = surface_count_++;
        bool any_rewound = false;
        for (const Index triangle : members) {
            surface_of_[triangle] = surface;
            if (windings[triangle] != Winding::rewound) continue;
            rewound_[triangle] = 1;
            any_rewound = true;
        }
        if (any_rewound) follow_majority(members);
    }

    /// Inverts the choice if it would reverse more than half of the surface's area.
    void follow_majority(std::span<const Index> members) {
        double rewound_excess = 0;
        for (const Index triangle : members) {
            const auto [a, b, c] = faces_[triangle];
            const double area = length(area_vector(positions_[a], positions_[b], positions_[c]));
            rewound_excess += rewound_[triangle] != 0 ? area : -area;
        }
        if (rewound_excess <= 0) return;
        for (const Index triangle : members) {
            rewound_[triangle] ^= 1U;
        }
    }

    std::span<const IndexTriple> faces_;
    std::span<const Vec3> positions_;
    Memory* scratch_;

    EdgeMates mates_;
    Array<Index> surface_of_;
    Index surface_count_ = 0;
    Array<std::uint8_t> rewound_;
};

}  // namespace

SurfaceLayout find_surfaces(std::span<const IndexTriple> faces, std::span<const Vec3> positions, const Source& source,
                            Memory* scratch) {
    return SurfaceFinder(faces, positions, source, scratch).find();
}

}  // namespace sunder::detail
