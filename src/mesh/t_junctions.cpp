// The rim points go into a BVH. Those that coincide are snapped to one of them, their "leader". Each
// edge between two rim points is then split at every leader that lies on it, and those are called its "stops".
#include "mesh/t_junctions.hpp"

#include "geometry/bvh.hpp"
#include "geometry/outline.hpp"
#include "math/pair_map.hpp"
#include "mesh/split_triangle.hpp"

#include <algorithm>
#include <cassert>
#include <optional>
#include <tuple>
#include <utility>

namespace sunder::detail {
namespace {

/// A rim point on an edge, with how far along it is, from 0 to 1.
using EdgeStop = std::pair<float, Index>;

/// For each point, its shell if it is a rim point, and otherwise `no_index`.
Array<Index> shells_of_rim_points(const Exposed& fragment, const ShellTable& table, Memory* scratch) {
    const Solid& solid = fragment.solid;
    Array<std::uint8_t> is_drawn(solid.points.size(), 0, scratch);
    for_each_skin_triangle(solid, [&](const IndexTriple& corners, Index /*source*/) {
        is_drawn[corners[0]] = is_drawn[corners[1]] = is_drawn[corners[2]] = 1;
    });

    for (const Cap& cap : std::span(solid.caps).first(fragment.open_cap_count)) {
        for (const Edge edge : solid.edges_of(cap)) {
            is_drawn[edge.from] = 1;
        }
    }
    Array<Index> shells(solid.points.size(), no_index, scratch);
    for (const Cap& cap : solid.caps) {
        if (cap.kind == CapKind::hole) continue;
        for (const Edge edge : solid.edges_of(cap)) {
            if (is_drawn[edge.from] != 0) shells[edge.from] = cap.shell;
        }
    }
    for (const Seam& seam : solid.seams) {
        shells[seam.edge.from] = shells[seam.edge.to] = table.shell_of(seam.source);
    }
    return shells;
}

/// Rim points, sorted by position, so that every fragment sees those that it shares in the same order. Where several of
/// one shell coincide, the first is the leader of the rest.
class RimPoints {
public:
    RimPoints(Array<RimPoint> points, Memory* scratch) : points_(std::move(points)), leaders_(scratch) {
        const auto order = [](const RimPoint& point) {
            const auto& [place, shell, index, influence] = point;
            return std::tie(place.x, place.y, place.z, shell, influence.joints, influence.weights, index);
        };
        std::sort(points_.begin(), points_.end(),
                  [&](const RimPoint& a, const RimPoint& b) { return order(a) < order(b); });
        Array<Aabb> boxes(scratch);
        boxes.reserve(points_.size());
        for (const RimPoint& point : points_) {
            boxes.push_back(Aabb{point.place, point.place}.grown(seam_tolerance));
        }
        tree_.emplace(boxes, scratch);
        choose_leaders();
    }

    Index count() const { return count_of(points_); }
    const RimPoint& operator[](Index id) const { return points_[id]; }
    Index leader_of(Index id) const { return leaders_[id]; }

    /// Finds the leaders that lie on the edge between two others, in order along it. The same ones are found whichever
    /// way the edge runs, so that both of its faces are split alike.
    void find_stops(Index from, Index to, Array<EdgeStop>& stops) const {
        stops.clear();
        if (from == to) return;
        const RimPoint& start = points_[std::min(from, to)];
        const Vec3 end = points_[std::max(from, to)].place;
        const Vec3 along = end - start.place;
        tree_->for_each_overlap({min(start.place, end), max(start.place, end)}, [&](Index id) {
            if (leaders_[id] != id || id == from || id == to || points_[id].shell != start.shell) return;
            const Vec3 offset = points_[id].place - start.place;
            const float fraction = dot(offset, along) / length_squared(along);
            const bool is_near = length_squared(offset - along * fraction) <= seam_tolerance * seam_tolerance;
            if (fraction > 0 && fraction < 1 && is_near) stops.emplace_back(fraction, id);
        });
        std::sort(stops.begin(), stops.end());
        if (from < to) return;
        std::reverse(stops.begin(), stops.end());
        for (auto& [fraction, id] : stops) {
            fraction = 1 - fraction;
        }
    }

private:
    void choose_leaders() {
        leaders_.resize(points_.size(), no_index);
        for (Index id = 0; id < points_.size(); ++id) {
            if (leaders_[id] != no_index) continue;
            tree_->for_each_overlap({points_[id].place, points_[id].place}, [&](Index other) {
                if (leaders_[other] == no_index && points_[other].shell == points_[id].shell) leaders_[other] = id;
            });
        }
    }

    Array<RimPoint> points_;
    Array<Index> leaders_;
    std::optional<Bvh> tree_;
};

/// Moves one fragment's rim points to their leaders, and adds the leaders that lie on its edges.
class JunctionFixer {
public:
    JunctionFixer(Exposed& fragment, const RimPoints& rim, Memory* scratch)
        : fragment_(fragment),
          solid_(fragment_.solid),
          rim_(rim),
          scratch_(scratch),
          leaders_(solid_.points.size(), no_index, scratch),
          own_points_(32, scratch),
          stops_(scratch),
          around_(scratch) {}

    /// Moves a rim point to its leader. Call it for each of the fragment's rim points before `fix_skin` and `fix_caps`.
    void snap(Index id) {
        const Index point = rim_[id].point;
        const Index leader = leaders_[point] = rim_.leader_of(id);
        solid_.points[point] = rim_[leader].place;
        Index& own = own_points_.at(leader, 0);
        own = std::min(own, point);
    }

    void fix_skin() {
        const PlainArray<Polygon> polygons = std::exchange(solid_.polygons, PlainArray<Polygon>(scratch_));
        for (const Polygon& polygon : polygons) {
            const auto corner = [&](Index i) { return solid_.corners[polygon.first + i]; };
            for (Index i = 2; i < polygon.count; ++i) {
                add_triangle({corner(0), corner(i - 1), corner(i)}, {i == 2, true, i + 1 == polygon.count},
                             polygon.source);
            }
        }

        std::size_t kept = 0;
        for (const Triangle& triangle : solid_.triangles) {
            if (has_stops(triangle.points)) {
                add_triangle(with_barycentrics(triangle), {true, true, true}, triangle.source);
            } else {
                solid_.triangles[kept++] = triangle;
            }
        }
        solid_.triangles.resize(kept);
    }

    void fix_caps() {
        Array<Edge> outline(scratch_);
        for (Cap& cap : std::span(solid_.caps).first(fragment_.open_cap_count)) {
            const auto is_on_rim = [&](Edge edge) { return leaders_[edge.from] != no_index; };
            if (std::ranges::none_of(solid_.edges_of(cap), is_on_rim)) continue;
            outline.clear();
            for (const Edge edge : solid_.edges_of(cap)) {
                add_cap_edge(edge, outline);
            }
            cancel_opposed(outline);
            cap.first = count_of(solid_.cap_edges);
            cap.count = count_of(outline);
            append(solid_.cap_edges, outline);
        }
        const auto empty_count = std::erase_if(solid_.caps, [](const Cap& cap) { return cap.count == 0; });
        fragment_.open_cap_count -= static_cast<Index>(empty_count);
    }

private:
    /// The result is valid until the next call.
    std::span<const EdgeStop> stops_between(Index from, Index to) {
        if (leaders_[from] == no_index || leaders_[to] == no_index) return {};
        rim_.find_stops(leaders_[from], leaders_[to], stops_);
        return stops_;
    }

    bool has_stops(const IndexTriple& corners) {
        const auto [a, b, c] = corners;
        return !stops_between(a, b).empty() || !stops_between(b, c).empty() || !stops_between(c, a).empty();
    }

    Index own_point(Index leader) {
        Index& own = own_points_.at(leader, 0);
        if (own != no_index) return own;
        own = count_of(solid_.points);
        const RimPoint& source = rim_[leader];
        solid_.points.push_back(source.place);
        if (!solid_.influences.empty()) solid_.influences.push_back(source.influence);
        return own;
    }

    /// Adds a triangle, split at the stops on its sides. Side i starts at corner i. A side that is only a diagonal of
    /// the polygon takes no stops.
    void add_triangle(const std::array<Corner, 3>& corners, const std::array<bool, 3>& is_edge, Index source) {
        around_.clear();
        std::array<std::size_t, 3> starts{};
        for (std::size_t side = 0; side < 3; ++side) {
            const Corner& from = corners[side];
            const Corner& to = corners[(side + 1) % 3];
            starts[side] = around_.size();
            around_.push_back(from);
            if (!is_edge[side]) continue;
            for (const auto& [fraction, leader] : stops_between(from.point, to.point)) {
                around_.push_back({own_point(leader), lerp(from.barycentric, to.barycentric, fraction)});
            }
        }
        around_.push_back(corners[0]);
        const TriangleSide all(around_);
        split_triangle(all.first(starts[1] + 1), all.subspan(starts[1], starts[2] - starts[1] + 1),
                       all.subspan(starts[2]), [&](const std::array<Corner, 3>& triangle) {
                           solid_.polygons.push_back({count_of(solid_.corners), 3, source});
                           append(solid_.corners, triangle);
                       });
    }

    /// The one point that stands for all those with this one's leader. A point of a hole's wall may be on no rim.
    Index merged_point(Index point) { return leaders_[point] == no_index ? point : own_point(leaders_[point]); }

    void add_cap_edge(Edge edge, Array<Edge>& outline) {
        Index last = merged_point(edge.from);
        const Index end = merged_point(edge.to);
        if (last == end) return;
        for (const auto& [fraction, leader] : stops_between(edge.from, edge.to)) {
            const Index next = own_point(leader);
            outline.push_back({std::exchange(last, next), next});
        }
        outline.push_back({last, end});
    }

    Exposed& fragment_;
    Solid& solid_;
    const RimPoints& rim_;
    Memory* scratch_;

    Array<Index> leaders_;  ///< Of each point that the solid started with; `no_index` off the rims.
    PairMap own_points_;    ///< Maps a leader to the one point of this solid that stands for it.
    Array<EdgeStop> stops_;
    Array<Corner> around_;
};

}  // namespace

Array<RimPoint> rim_points_of(const Exposed& fragment, const ShellTable& table, Memory* scratch) {
    const Solid& solid = fragment.solid;
    const Array<Index> shells = shells_of_rim_points(fragment, table, scratch);
    Array<RimPoint> rim(scratch);
    for (Index point = 0; point < shells.size(); ++point) {
        if (shells[point] == no_index) continue;
        rim.push_back({solid.points[point], shells[point], point,
                       solid.influences.empty() ? Influence{} : solid.influences[point]});
    }
    return rim;
}

void fix_t_junctions(Exposed& fragment, Array<RimPoint> rim, Memory* scratch) {
    const RimPoints points(std::move(rim), scratch);
    JunctionFixer fixer(fragment, points, scratch);
    for (Index id = 0; id < points.count(); ++id) {
        if (points[id].point != no_index) fixer.snap(id);
    }
    fixer.fix_skin();
    fixer.fix_caps();
}

}  // namespace sunder::detail
