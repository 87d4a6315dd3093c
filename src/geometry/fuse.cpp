// An edge of a cap cancels against its reverse in a cap that faces it, and their ends are welded. Only exact positions
// are compared, so there is no tolerance to go wrong on a dense mesh. The caps that are left in one plane become one.
#include "geometry/fuse.hpp"

#include "base/buckets.hpp"
#include "base/disjoint_sets.hpp"
#include "geometry/merge_faces.hpp"
#include "math/hash.hpp"
#include "math/pair_map.hpp"

#include <algorithm>
#include <utility>

namespace sunder::detail {
namespace {

Solid concatenated(std::span<const Solid* const> cells, Array<Index>& cell_of_polygon, Memory* scratch) {
    Solid all(scratch);
    const auto reserve = [&](auto member) {
        std::size_t count = 0;
        for (const Solid* cell : cells) {
            count += (cell->*member).size();
        }
        (all.*member).reserve(count);
    };
    reserve(&Solid::points);
    reserve(&Solid::polygons);
    reserve(&Solid::corners);
    reserve(&Solid::caps);
    reserve(&Solid::cap_edges);
    for (Index cell = 0; cell < cells.size(); ++cell) {
        merge_into(all, *cells[cell]);
        cell_of_polygon.resize(all.polygons.size(), cell);
    }
    return all;
}

class CellFuser {
public:
    CellFuser(std::span<const Solid* const> cells, Memory* scratch)
        : scratch_(scratch),
          cell_of_polygon_(scratch),
          solid_(concatenated(cells, cell_of_polygon_, scratch)),
          place_of_(solid_.points.size(), no_index, scratch),
          places_(solid_.points.size(), scratch),
          welds_(count_of(solid_.points), scratch),
          is_gone_(solid_.cap_edges.size(), 0, scratch),
          open_edges_(solid_.cap_edges.size(), scratch),
          next_open_(solid_.cap_edges.size(), scratch),
          cap_of_edge_(solid_.cap_edges.size(), scratch) {}

    std::optional<Solid> fuse() {
        for (Index cap = 0; cap < solid_.caps.size(); ++cap) {
            cancel_edges_of(cap);
        }
        cancel_seams();
        apply_welds();
        if (!merge_caps()) return std::nullopt;
        merge_faces(solid_, cell_of_polygon_, scratch_);
        return std::move(solid_);
    }

private:
    /// The same for all points that have the same position.
    Index place_of(Index point) {
        if (place_of_[point] != no_index) return place_of_[point];
        const auto [x, y, z] = solid_.points[point] + Vec3{};  // Adding zero takes the sign off a zero.
        for (Index key = bits_of(x) ^ hash_bits(bits_of(y));; ++key) {
            Index& first = places_.at(key, bits_of(z));
            if (first == no_index) first = point;
            if (solid_.points[first] == solid_.points[point]) return place_of_[point] = first;
        }
    }

    void weld(Edge own, Edge reverse) {
        welds_.join(own.from, reverse.to);
        welds_.join(own.to, reverse.from);
    }

    void cancel_edges_of(Index id) {
        const Cap& cap = solid_.caps[id];
        if (cap.kind == CapKind::hole) return;
        const Plane facing = flipped(cap.plane);
        const auto faces_it = [&](Index edge) {
            const Cap& other = solid_.caps[cap_of_edge_[edge]];
            return is_gone_[edge] == 0 && other.shell == cap.shell && other.plane == facing;
        };
        for (Index edge = cap.first; edge < cap.first + cap.count; ++edge) {
            const Index from = place_of(solid_.cap_edges[edge].from);
            const Index to = place_of(solid_.cap_edges[edge].to);
            Index twin = open_edges_.at(to, from);
            while (twin != no_index && !faces_it(twin)) {
                twin = next_open_[twin];
            }
            if (twin == no_index) {
                cap_of_edge_[edge] = id;
                next_open_[edge] = std::exchange(open_edges_.at(from, to), edge);
                continue;
            }
            is_gone_[edge] = is_gone_[twin] = 1;
            weld(solid_.cap_edges[edge], solid_.cap_edges[twin]);
        }
    }

    void cancel_seams() {
        PairMap open(solid_.seams.size(), scratch_);
        for (Index id = 0; id < solid_.seams.size(); ++id) {
            Seam& seam = solid_.seams[id];
            const Index from = place_of(seam.edge.from);
            const Index to = place_of(seam.edge.to);
            const Index twin = open.at(to, from);
            if (twin == no_index || solid_.seams[twin].source == no_index ||
                solid_.seams[twin].plane != flipped(seam.plane)) {
                open.at(from, to) = id;
                continue;
            }
            weld(seam.edge, solid_.seams[twin].edge);
            seam.source = solid_.seams[twin].source = no_index;
        }
        std::erase_if(solid_.seams, [](const Seam& seam) { return seam.source == no_index; });
    }

    Edge welded(Edge edge) { return {welds_.find(edge.from), welds_.find(edge.to)}; }

    void apply_welds() {
        for (Triangle& triangle : solid_.triangles) {
            for (Index& point : triangle.points) {
                point = welds_.find(point);
            }
        }
        for (Corner& corner : solid_.corners) {
            corner.point = welds_.find(corner.point);
        }
        for (Seam& seam : solid_.seams) {
            seam.edge = welded(seam.edge);
        }
    }

    /// Makes one cap of those that are alike and still have edges. False if an outline is not closed.
    bool merge_caps() {
        PlainArray<Cap> merged(scratch_);
        const auto merged_cap_of = [&](Index id) {
            const Cap& cap = solid_.caps[id];
            const auto found = std::ranges::find_if(merged, [&](const Cap& other) {
                return other.plane == cap.plane && other.shell == cap.shell && other.kind == cap.kind;
            });
            const auto place = static_cast<Index>(found - merged.begin());
            if (found == merged.end()) merged.push_back(cap);
            return place;
        };
        Array<Index> kept(scratch_);
        Array<Index> groups(scratch_);
        for (Index id = 0; id < solid_.caps.size(); ++id) {
            const auto gone = std::span(is_gone_).subspan(solid_.caps[id].first, solid_.caps[id].count);
            if (std::ranges::find(gone, 0) == gone.end()) continue;
            kept.push_back(id);
            groups.push_back(merged_cap_of(id));
        }

        const Buckets members(groups, count_of(merged), scratch_);
        PlainArray<Edge> edges(scratch_);
        Array<int> balance(solid_.points.size(), 0, scratch_);
        for (Index group = 0; group < merged.size(); ++group) {
            merged[group].first = count_of(edges);
            for (const Index member : members[group]) {
                append_left_edges(solid_.caps[kept[member]], edges);
            }
            if (members[group].size() > 1) drop_inner_edges(edges, merged[group].first);
            merged[group].count = count_of(edges) - merged[group].first;
            if (!is_closed(std::span(edges).subspan(merged[group].first), balance)) return false;
        }
        std::erase_if(merged, [](const Cap& cap) { return cap.count == 0; });
        solid_.caps.swap(merged);
        solid_.cap_edges.swap(edges);
        return true;
    }

    void append_left_edges(const Cap& cap, PlainArray<Edge>& edges) {
        for (Index edge = cap.first; edge < cap.first + cap.count; ++edge) {
            const Edge own = welded(solid_.cap_edges[edge]);
            if (is_gone_[edge] == 0 && own.from != own.to) edges.push_back(own);
        }
    }

    /// From `first` on, removes each pair of edges that are the reverse of each other.
    void drop_inner_edges(PlainArray<Edge>& edges, Index first) const {
        PairMap open(edges.size() - first, scratch_);
        for (Index id = first; id < edges.size(); ++id) {
            const Index twin = std::exchange(open.at(edges[id].to, edges[id].from), no_index);
            if (twin == no_index) {
                open.at(edges[id].from, edges[id].to) = id;
            } else {
                edges[id].from = edges[twin].from = no_index;
            }
        }
        const auto is_dropped = [](Edge edge) { return edge.from == no_index; };
        edges.erase(std::remove_if(edges.begin() + first, edges.end(), is_dropped), edges.end());
    }

    /// `balance` is all zeros, and is so again if the outline is closed.
    static bool is_closed(std::span<const Edge> outline, std::span<int> balance) {
        for (const Edge edge : outline) {
            ++balance[edge.from];
            --balance[edge.to];
        }
        return std::ranges::all_of(outline, [&](Edge edge) { return balance[edge.from] == 0; });
    }

    Memory* scratch_;
    Array<Index> cell_of_polygon_;
    Solid solid_;
    Array<Index> place_of_;
    PairMap places_;
    DisjointSets welds_;
    Array<std::uint8_t> is_gone_;  ///< For each cap edge.
    PairMap open_edges_;           ///< By the places of its ends, the first of a list of edges that have met no twin.
    PlainArray<Index> next_open_;  ///< With `cap_of_edge_`, it is set only for edges in those lists.
    PlainArray<Index> cap_of_edge_;
};

}  // namespace

std::optional<Solid> fuse(std::span<const Solid* const> cells, Memory* scratch) {
    if (cells.size() == 1) return Solid(*cells[0], scratch);
    return CellFuser(cells, scratch).fuse();
}

}  // namespace sunder::detail
