// The plug is the solid clipped by each plane in turn, with every face near it given as an outline. Tracing those cuts
// tells which face each of the plug's faces is part of, and which old edge each of its points was born on.
//
// The old edges are then split at those points, in every face that has them. Adding the plug's faces, reversed, and
// cancelling opposed edges by index, leaves the rest. It is the difference of two closed surfaces, so it is closed.
#include "geometry/subtract.hpp"

#include "base/buffer.hpp"
#include "base/disjoint_sets.hpp"
#include "geometry/cut.hpp"
#include "geometry/outline.hpp"
#include "geometry/skin_outlines.hpp"
#include "geometry/triangulate.hpp"

#include <algorithm>
#include <cassert>
#include <numeric>
#include <tuple>
#include <utility>

namespace sunder::detail {
namespace {

/// A place on an edge of the whole solid, whose lower point comes first.
struct EdgePlace {
    Edge edge{no_index, no_index};
    double fraction = 0;
    Index point = 0;

    bool operator<(const EdgePlace& other) const {
        return std::tie(edge, fraction, point) < std::tie(other.edge, other.fraction, other.point);
    }
};

/// The points of the whole solid, and then every point that clipping makes. None is ever renumbered.
class PointHistory {
public:
    PointHistory(const Solid& whole, Memory* scratch)
        : points(copy_of(whole.points, scratch)),
          influences(copy_of(whole.influences, scratch)),
          old_count_(count_of(whole.points)),
          births_(scratch) {}

    /// Records a half's point, whose origin is in this history's numbers, and returns its own number.
    Index add(const Solid& half, Index point, const PointOrigin& origin) {
        const Index id = count_of(points);
        points.push_back(half.points[point]);
        if (!half.influences.empty()) influences.push_back(half.influences[point]);
        births_.push_back({origin, place_between(origin, id)});
        return id;
    }

    bool is_old(Index point) const { return point < old_count_; }
    const PointOrigin& origin_of(Index point) const { return births_[point - old_count_].origin; }
    /// For a new point. Its edge is `no_index` if it was born inside a face.
    const EdgePlace& place_of(Index point) const { return births_[point - old_count_].place; }

    PlainArray<Vec3> points;
    PlainArray<Influence> influences;

private:
    struct Birth {
        PointOrigin origin;
        EdgePlace place;
    };

    /// How far along the edge the point is, if it is on it.
    std::optional<double> fraction_along(Edge edge, Index point) const {
        if (point == edge.from) return 0;
        if (point == edge.to) return 1;
        if (is_old(point) || place_of(point).edge != edge) return std::nullopt;
        return place_of(point).fraction;
    }

    /// A point between two points of one old edge is on that edge too.
    EdgePlace place_between(const PointOrigin& origin, Index point) const {
        const auto [low, high] = std::minmax(origin.edge.from, origin.edge.to);
        const Edge edge = is_old(high) ? Edge{low, high} : place_of(high).edge;
        if (edge.from == no_index) return {};
        const std::optional<double> from = fraction_along(edge, origin.edge.from);
        const std::optional<double> to = fraction_along(edge, origin.edge.to);
        if (!from || !to) return {};
        return {edge, *from + (*to - *from) * origin.fraction, point};
    }

    Index old_count_;
    Array<Birth> births_;
};

class Subtractor {
public:
    Subtractor(const Solid& whole, const ShellTable& table, std::span<const std::uint32_t> outcodes, Memory* scratch)
        : table_(table),
          scratch_(scratch),
          outlines_(whole, table, outcodes, scratch),
          history_(whole, scratch),
          plug_(scratch),
          face_of_cap_(outlines_.solid().caps.size(), scratch),
          splits_(scratch),
          starts_split_(whole.points.size(), 0, scratch),
          barycentrics_(scratch),
          edges_(scratch),
          triangles_(scratch) {}

    /// Clips the plug out. False if there is none.
    bool clip(std::span<const Plane> planes, float min_thickness) {
        Array<Index> point_ids(history_.points.size(), scratch_);
        std::iota(point_ids.begin(), point_ids.end(), Index{0});
        std::iota(face_of_cap_.begin(), face_of_cap_.end(), Index{0});
        const Solid* current = &outlines_.solid();
        for (const Plane& plane : planes) {
            const PlaneCut generous(*current, table_, plane, scratch_, min_thickness);
            if (!generous.has_front()) continue;
            if (!generous.has_back()) return false;
            TracedHalf back = generous.has_points_on_plane() ? PlaneCut(*current, table_, plane, scratch_).traced_back()
                                                             : generous.traced_back();
            follow(back, point_ids);
            plug_ = std::move(back.solid);
            current = &plug_;
        }
        if (current != &plug_) plug_ = Solid(*current, scratch_);
        assert(plug_.triangles.empty() && plug_.polygons.empty());
        for (Edge& edge : plug_.cap_edges) {
            edge = {point_ids[edge.from], point_ids[edge.to]};
        }
        for (Seam& seam : plug_.seams) {
            seam.edge = {point_ids[seam.edge.from], point_ids[seam.edge.to]};
        }
        return !plug_.caps.empty();
    }

    Subtraction finish() {
        list_splits();
        barycentrics_.resize(history_.points.size());
        Subtraction result{make_rest(), make_plug(), has_one_wall()};
        for (Solid* solid : {&result.rest, &result.plug}) {
            solid->points = copy_of(history_.points, scratch_);
            solid->influences = copy_of(history_.influences, scratch_);
            drop_unused_points(*solid, scratch_);
        }
        return result;
    }

private:
    /// A point's barycentric coordinates in the source triangle of `face`.
    struct KnownCorner {
        Index face = no_index;
        Vec3 barycentric;
    };

    /// Carries the numbers of points and faces over one cut.
    void follow(TracedHalf& back, Array<Index>& point_ids) {
        Array<Index> next_ids(back.point_origins.size(), scratch_);
        for (Index point = 0; point < next_ids.size(); ++point) {
            const auto [edge, fraction] = back.point_origins[point];
            const Edge known{point_ids[edge.from], point_ids[edge.to]};
            next_ids[point] = edge.from == edge.to ? known.from : history_.add(back.solid, point, {known, fraction});
        }
        point_ids.swap(next_ids);
        for (Index& cap : back.cap_origins) {
            cap = face_of_cap_[cap];
        }
        face_of_cap_.swap(back.cap_origins);
        face_of_cap_.resize(back.solid.caps.size(), no_index);
    }

    /// Whether the plug's walls are all joined to each other by their edges, and are not those of a closed cavity.
    bool has_one_wall() const {
        DisjointSets sets(count_of(history_.points), scratch_);
        const auto first_wall = std::ranges::find(face_of_cap_, no_index) - face_of_cap_.begin();
        const auto walls = std::span(plug_.caps).subspan(static_cast<std::size_t>(first_wall));
        if (walls.empty() || first_wall == 0) return false;
        const auto edges = std::span(plug_.cap_edges).subspan(walls[0].first);
        for (const auto [from, to] : edges) {
            sets.join(from, to);
        }
        return std::ranges::all_of(edges, [&](Edge edge) { return sets.find(edge.from) == sets.find(edges[0].from); });
    }

    void list_splits() {
        for (const Edge edge : plug_.cap_edges) {
            if (history_.is_old(edge.from) || history_.place_of(edge.from).edge.from == no_index) continue;
            splits_.push_back(history_.place_of(edge.from));
            starts_split_[splits_.back().edge.from] = 1;
        }
        std::sort(splits_.begin(), splits_.end());
        const auto is_same = [](const EdgePlace& a, const EdgePlace& b) { return a.point == b.point; };
        splits_.erase(std::unique(splits_.begin(), splits_.end(), is_same), splits_.end());
    }

    /// Appends an old edge to `edges_`, split at the plug's points on it.
    void add_split_edge(Edge edge) {
        const auto [low, high] = std::minmax(edge.from, edge.to);
        Index last = edge.from;
        if (starts_split_[low] != 0) {
            auto first = std::ranges::lower_bound(splits_, Edge{low, high}, {}, &EdgePlace::edge);
            auto end = std::ranges::upper_bound(splits_, Edge{low, high}, {}, &EdgePlace::edge);
            while (first != end) {
                const Index next = edge.from == low ? first++->point : (--end)->point;
                edges_.push_back({std::exchange(last, next), next});
            }
        }
        edges_.push_back({last, edge.to});
    }

    void add_reversed(const Cap& plug_cap) {
        for (const auto [from, to] : plug_.edges_of(plug_cap)) {
            edges_.push_back({to, from});
        }
    }

    /// Each point of a face was born between two others of that face, so the recursion ends at its corners.
    Vec3 barycentric_in(Index face, Index point) {
        if (barycentrics_[point].face == face || history_.is_old(point)) return barycentrics_[point].barycentric;
        const auto [edge, fraction] = history_.origin_of(point);
        const Vec3 from = barycentric_in(face, edge.from);
        barycentrics_[point] = {face, lerp(from, barycentric_in(face, edge.to), fraction)};
        return barycentrics_[point].barycentric;
    }

    static void add_cap(Solid& solid, const Cap& like, std::span<const Edge> outline) {
        solid.caps.push_back({like.plane, like.shell, count_of(solid.cap_edges), count_of(outline), like.kind});
        append(solid.cap_edges, outline);
    }

    /// Adds part of an old face: as a cap if it was one, and otherwise as triangles of skin.
    void add_face(Solid& solid, Index face, std::span<const Edge> outline) {
        if (outline.empty()) return;
        const Cap& old = outlines_.solid().caps[face];
        if (!outlines_.is_outline(face)) return add_cap(solid, old, outline);
        for (const Corner& corner : outlines_.corners_of(face)) {
            barycentrics_[corner.point] = {face, corner.barycentric};
        }
        triangles_.clear();
        triangulate(history_.points, outline, old.plane.normal, triangles_, scratch_);
        for (const IndexTriple& triangle : triangles_) {
            solid.polygons.push_back({count_of(solid.corners), 3, outlines_.source_of(face)});
            for (const Index point : triangle) {
                solid.corners.push_back({point, barycentric_in(face, point)});
            }
        }
    }

    Solid make_plug() {
        Solid plug(scratch_);
        for (Index cap = 0; cap < plug_.caps.size(); ++cap) {
            const Cap& part = plug_.caps[cap];
            if (face_of_cap_[cap] != no_index) {
                add_face(plug, face_of_cap_[cap], plug_.edges_of(part));
            } else {
                add_cap(plug, {.plane = part.plane, .shell = part.shell, .kind = CapKind::bore}, plug_.edges_of(part));
            }
        }
        return plug;
    }

    /// The plug's caps are in the order of the faces that they are parts of, and its walls come last.
    Solid make_rest() {
        const Solid& whole = outlines_.solid();
        Solid rest(scratch_);
        rest.triangles = copy_of(whole.triangles, scratch_);
        rest.polygons.reserve(whole.polygons.size() + plug_.cap_edges.size());
        rest.corners.reserve(whole.corners.size() + 3 * plug_.cap_edges.size());
        for (const Polygon& polygon : whole.polygons) {
            rest.polygons.push_back({count_of(rest.corners), polygon.count, polygon.source});
            append(rest.corners, whole.corners_of(polygon));
        }
        rest.caps.reserve(whole.caps.size() + plug_.caps.size());
        rest.cap_edges.reserve(whole.cap_edges.size() + plug_.cap_edges.size());
        Index next = 0;
        const auto may_be_split = [&](Edge edge) { return starts_split_[edge.from] != 0; };
        for (Index face = 0; face < whole.caps.size(); ++face) {
            const bool is_holed = next < face_of_cap_.size() && face_of_cap_[next] == face;
            if (!is_holed && std::ranges::none_of(whole.edges_of(whole.caps[face]), may_be_split)) {
                add_face(rest, face, whole.edges_of(whole.caps[face]));
                continue;
            }
            edges_.clear();
            for (const Edge edge : whole.edges_of(whole.caps[face])) {
                add_split_edge(edge);
            }
            if (is_holed) {
                add_reversed(plug_.caps[next++]);
                cancel_opposed(edges_);
            }
            add_face(rest, face, edges_);
        }
        for (const Cap& wall : std::span(plug_.caps).subspan(next)) {
            edges_.clear();
            add_reversed(wall);
            add_cap(rest, {.plane = flipped(wall.plane), .shell = wall.shell, .kind = CapKind::hole}, edges_);
        }
        add_seams_left(rest);
        return rest;
    }

    /// A hole in a sheet needs no seams of its own, since no neighbour meets it there.
    void add_seams_left(Solid& rest) {
        for (const Seam& seam : outlines_.solid().seams) {
            edges_.clear();
            add_split_edge(seam.edge);
            for (const Edge edge : edges_) {
                if (std::ranges::count(plug_.seams, edge, &Seam::edge) > 0) continue;
                rest.seams.push_back({seam.plane, edge, seam.source});
            }
        }
    }

    const ShellTable& table_;
    Memory* scratch_;
    SkinOutlines outlines_;
    PointHistory history_;
    Solid plug_;                        ///< All caps. Once it is clipped, its edges are in the history's numbers.
    Array<Index> face_of_cap_;          ///< For each of its caps, the outlined solid's, or `no_index` for a wall.
    Array<EdgePlace> splits_;           ///< Its points that lie on old edges, sorted.
    Array<std::uint8_t> starts_split_;  ///< For each old point, whether it is the lower end of such an edge.
    Array<KnownCorner> barycentrics_;
    Array<Edge> edges_;
    PlainArray<IndexTriple> triangles_;
};

/// Each of the first planes is the one that clips away most of the points that are left, so the later cuts are small.
Array<Plane> in_clipping_order(std::span<const Plane> planes, std::span<const std::uint32_t> outcodes,
                               Memory* scratch) {
    Array<std::uint32_t> left(outcodes.begin(), outcodes.end(), scratch);
    Array<Plane> ordered(scratch);
    ordered.reserve(planes.size());
    std::uint32_t taken = 0;
    while (!left.empty()) {
        Buffer<Index> counts(planes.size(), scratch);
        for (Index plane = 0; plane < planes.size(); ++plane) {
            const auto add = [plane](Index sum, std::uint32_t code) { return sum + ((code >> plane) & 1U); };
            counts[plane] = std::accumulate(left.begin(), left.end(), Index{0}, add);
        }
        const auto best = static_cast<Index>(std::ranges::max_element(counts) - counts.begin());
        if (counts[best] == 0) break;
        std::erase_if(left, [best](std::uint32_t code) { return ((code >> best) & 1U) != 0; });
        ordered.push_back(planes[best]);
        taken |= 1U << best;
    }
    for (Index plane = 0; plane < planes.size(); ++plane) {
        if (((taken >> plane) & 1U) == 0) ordered.push_back(planes[plane]);
    }
    return ordered;
}

}  // namespace

std::optional<Subtraction> subtract(const Solid& solid, const ShellTable& table, std::span<const Plane> planes,
                                    float min_thickness, Memory* scratch) {
    assert(planes.size() <= 32);
    // What is this far in front of a plane is sure to be clipped away by it, so it needs no outline.
    const float margin = 2 * min_thickness;
    Buffer<std::uint32_t> outcodes(solid.points.size(), 0, scratch);
    Buffer<Sides> sides(solid.points.size(), scratch);
    for (std::size_t plane = 0; plane < planes.size(); ++plane) {
        if (classify(solid.points, planes[plane], margin, sides) == side_front) return std::nullopt;
        for (std::size_t point = 0; point < sides.size(); ++point) {
            outcodes[point] |= (sides[point] & side_front) << plane;
        }
    }
    Subtractor subtractor(solid, table, outcodes, scratch);
    if (!subtractor.clip(in_clipping_order(planes, outcodes, scratch), min_thickness)) return std::nullopt;
    return subtractor.finish();
}

}  // namespace sunder::detail
