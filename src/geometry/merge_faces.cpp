// Polygons are merged as rings of half-edges, each named by the corner that it starts at. A straight corner that must
// stay, since a third face meets it there, gets a diagonal: a fan over it would have a triangle with no area.
#include "geometry/merge_faces.hpp"

#include "base/disjoint_sets.hpp"
#include "math/pair_map.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

namespace sunder::detail {
namespace {

/// A corner that is this near to the line between its neighbours is straight.
constexpr double straight_tolerance = rounding_noise;

bool is_straight_corner(std::span<const Vec3> points, Index before, Index corner, Index after) {
    const Vec3d in = widen(points[corner]) - widen(points[before]);
    const Vec3d out = widen(points[after]) - widen(points[corner]);
    return dot(in, out) > 0 &&
           length_squared(cross(in, out)) <= straight_tolerance * straight_tolerance * length_squared(in + out);
}

class PolygonMerger {
public:
    PolygonMerger(Solid& solid, Memory* scratch)
        : solid_(solid),
          scratch_(scratch),
          links_(solid.corners.size(), scratch),
          faces_(count_of(solid.polygons), scratch),
          normals_(solid.polygons.size(), scratch) {
        for (Index id = 0; id < solid.polygons.size(); ++id) {
            const auto [first, count, source] = solid.polygons[id];
            for (Index i = 0; i < count; ++i) {
                links_[first + i] = {first + (i + count - 1) % count, first + (i + 1) % count, no_index, id};
                if (i >= 2) normals_[id] += area_vector(at(first), at(first + i - 1), at(first + i));
            }
        }
    }

    void merge(std::span<const Index> ranks) {
        Array<std::pair<Index, Index>> order(scratch_);
        PairMap open(links_.size(), scratch_);
        for (Index edge = 0; edge < links_.size(); ++edge) {
            const Index from = solid_.corners[edge].point;
            const Index to = solid_.corners[links_[edge].next].point;
            const Index twin = open.at(to, from);
            if (twin == no_index || links_[twin].twin != no_index || source_of(twin) != source_of(edge)) {
                open.at(from, to) = edge;
                continue;
            }
            links_[edge].twin = twin;
            links_[twin].twin = edge;
            const auto [low, high] = std::minmax(ranks[links_[edge].polygon], ranks[links_[twin].polygon]);
            if (low < high) order.emplace_back(high - low, edge);
        }
        std::sort(order.begin(), order.end());
        for (const auto& entry : order) {
            if (links_[entry.second].next != no_index) merge_across(entry.second);
        }
        write_polygons();
    }

private:
    struct Link {
        Index previous = 0;
        Index next = 0;  ///< `no_index` once the edge has gone.
        Index twin = no_index;
        Index polygon = 0;
    };

    Vec3d at(Index corner) const { return widen(solid_.points[solid_.corners[corner].point]); }
    Index source_of(Index edge) const { return solid_.polygons[links_[edge].polygon].source; }

    /// Whether a ring may go from one edge on to another, which starts where that one ends.
    bool is_convex(Index in, Index out, Vec3d normal) const {
        const Vec3d first = at(out) - at(in);
        const Vec3d second = at(links_[out].next) - at(out);
        const double turn = dot(cross(first, second), normal);
        const double slack = straight_tolerance * length(first + second);
        return turn > slack || (turn >= -slack && dot(first, second) > 0);
    }

    /// Removes the run of edges that two faces share, if the face that is left is convex.
    void merge_across(Index edge) {
        const Index own = faces_.find(links_[edge].polygon);
        const Index other = faces_.find(links_[links_[edge].twin].polygon);
        if (own == other) return;
        Index first = edge;
        Index last = edge;
        while (links_[first].previous != last && links_[links_[first].previous].twin == next_of_twin(first)) {
            first = links_[first].previous;
        }
        while (links_[last].next != first && links_[links_[last].next].twin == previous_of_twin(last)) {
            last = links_[last].next;
        }
        if (links_[last].next == first || next_of_twin(first) == links_[last].twin) return;

        const std::array<Edge, 2> joins{
            {{links_[first].previous, next_of_twin(first)}, {previous_of_twin(last), links_[last].next}}};
        const Vec3d normal = normals_[own] + normals_[other];
        const auto holds = [&](Edge join) { return is_convex(join.from, join.to, unit(normal, Vec3d{})); };
        if (!std::ranges::all_of(joins, holds)) return;

        for (Index gone = first; gone != joins[1].to;) {
            links_[links_[gone].twin].next = no_index;
            gone = std::exchange(links_[gone].next, no_index);
        }
        for (const auto [in, out] : joins) {
            links_[in].next = out;
            links_[out].previous = in;
        }
        faces_.join(own, other);
        normals_[std::min(own, other)] = normal;
    }

    Index next_of_twin(Index edge) const { return links_[links_[edge].twin].next; }
    Index previous_of_twin(Index edge) const { return links_[links_[edge].twin].previous; }

    void write_polygons() {
        PlainArray<Polygon> polygons(solid_.polygons.get_allocator());
        PlainArray<Corner> corners(solid_.corners.get_allocator());
        for (Index start = 0; start < links_.size(); ++start) {
            const Index first = count_of(corners);
            for (Index edge = start; links_[edge].next != no_index;) {
                corners.push_back(solid_.corners[edge]);
                edge = std::exchange(links_[edge].next, no_index);
            }
            if (corners.size() > first) polygons.push_back({first, count_of(corners) - first, source_of(start)});
        }
        solid_.polygons.swap(polygons);
        solid_.corners.swap(corners);
    }

    Solid& solid_;
    Memory* scratch_;
    Array<Link> links_;
    DisjointSets faces_;
    Array<Vec3d> normals_;  ///< Of each face, at its lowest polygon.
};

class StraightPoints {
public:
    StraightPoints(Solid& solid, Memory* scratch)
        : solid_(solid),
          scratch_(scratch),
          uses_(solid.points.size(), 0, scratch),
          neighbours_(solid.points.size(), scratch) {}

    void drop() {
        count_uses();
        PlainArray<Corner> corners(solid_.corners.get_allocator());
        PlainArray<Polygon> polygons(solid_.polygons.get_allocator());
        Array<Corner> ring(scratch_);
        for (const Polygon& polygon : solid_.polygons) {
            ring.clear();
            for (const Corner& corner : solid_.corners_of(polygon)) {
                if (stays(corner.point)) ring.push_back(corner);
            }
            add_strictly_convex(ring, polygon.source, polygons, corners);
        }
        solid_.polygons.swap(polygons);
        solid_.corners.swap(corners);
        shorten_caps();
        drop_unused_points(solid_, scratch_);
    }

private:
    /// A point that has more uses than this stays. A corner that is not straight counts for more.
    static constexpr Index max_uses = 2;

    bool stays(Index point) const { return uses_[point] > max_uses; }
    void keep(Index point) { uses_[point] += max_uses + 1; }

    bool is_straight(std::span<const Corner> ring, std::size_t i) const {
        return is_straight_corner(solid_.points, ring[(i + ring.size() - 1) % ring.size()].point, ring[i].point,
                                  ring[(i + 1) % ring.size()].point);
    }

    void note_neighbours(const Cap& cap) {
        for (const Edge edge : solid_.edges_of(cap)) {
            neighbours_[edge.from].to = edge.to;
            neighbours_[edge.to].from = edge.from;
        }
    }

    void count_uses_in(std::span<const Corner> ring) {
        Index bend_count = 0;
        for (std::size_t i = 0; i < ring.size(); ++i) {
            ++uses_[ring[i].point];
            if (is_straight(ring, i)) continue;
            keep(ring[i].point);
            ++bend_count;
        }
        for (std::size_t i = 0; i < ring.size() && bend_count < 3; ++i) {
            keep(ring[i].point);
        }
    }

    void count_uses() {
        for (const Triangle& triangle : solid_.triangles) {
            std::ranges::for_each(triangle.points, [&](Index point) { keep(point); });
        }
        for (const Seam& seam : solid_.seams) {
            keep(seam.edge.from);
            keep(seam.edge.to);
        }
        for (const Polygon& polygon : solid_.polygons) {
            count_uses_in(solid_.corners_of(polygon));
        }
        for (const Cap& cap : solid_.caps) {
            note_neighbours(cap);
            for (const auto [point, next] : solid_.edges_of(cap)) {
                ++uses_[point];
                if (!is_straight_corner(solid_.points, neighbours_[point].from, point, next)) keep(point);
            }
        }
    }

    /// Adds the ring as one polygon, or as several if it has straight corners. It uses the ring up.
    void add_strictly_convex(Array<Corner>& ring, Index source, PlainArray<Polygon>& polygons,
                             PlainArray<Corner>& corners) const {
        for (std::size_t i = 0; i < ring.size() && ring.size() > 3; ++i) {
            if (!is_straight(ring, i)) continue;
            std::rotate(ring.begin(), ring.begin() + static_cast<std::ptrdiff_t>(i), ring.end());
            const Vec3 start = solid_.points[ring[0].point];
            const Vec3 along = solid_.points[ring[1].point] - solid_.points[ring.back().point];
            const auto height_of = [&](const Corner& corner) {
                return length_squared(cross(solid_.points[corner.point] - start, along));
            };
            const auto apex = std::ranges::max_element(ring.begin() + 2, ring.end() - 1, {}, height_of);
            Array<Corner> part(ring.begin(), apex + 1, scratch_);
            ring.erase(ring.begin() + 1, apex);
            add_strictly_convex(part, source, polygons, corners);
            return add_strictly_convex(ring, source, polygons, corners);
        }
        polygons.push_back({count_of(corners), count_of(ring), source});
        append(corners, ring);
    }

    void shorten_caps() {
        Index count = 0;
        for (Cap& cap : solid_.caps) {
            note_neighbours(cap);
            const Index first = count;
            for (Edge edge : solid_.edges_of(cap)) {
                if (!stays(edge.from)) continue;
                for (Index step = 0; step < cap.count && !stays(edge.to); ++step) {
                    edge.to = neighbours_[edge.to].to;
                }
                if (edge.from != edge.to) solid_.cap_edges[count++] = edge;
            }
            std::tie(cap.first, cap.count) = std::pair{first, count - first};
        }
        solid_.cap_edges.resize(count);
        std::erase_if(solid_.caps, [](const Cap& cap) { return cap.count == 0; });
    }

    Solid& solid_;
    Memory* scratch_;
    Array<Index> uses_;
    Array<Edge> neighbours_;  ///< The points before and after each, in the cap that is being looked at.
};

}  // namespace

void merge_faces(Solid& solid, std::span<const Index> rank_of_polygon, Memory* scratch) {
    PolygonMerger(solid, scratch).merge(rank_of_polygon);
    StraightPoints(solid, scratch).drop();
}

}  // namespace sunder::detail
