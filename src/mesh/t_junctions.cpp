// The rim points are sorted along one direction. Those that coincide are snapped to one of them, their "leader". Each
// edge of the fragment's rim is then split at every leader that lies on it, and those are called its "stops".
#include "mesh/t_junctions.hpp"

#include "geometry/outline.hpp"
#include "math/order.hpp"
#include "math/pair_map.hpp"
#include "mesh/split_triangle.hpp"

#include <algorithm>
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

/// The leaders of some rim points, in order along a direction to which no crack is likely to be square. Every fragment
/// sees those that it shares in the same order. Where several points of one shell coincide, the first is their leader.
class Leaders {
public:
    Leaders(std::span<const RimPoint> points, Memory* scratch) : leaders_(scratch), leader_of_(points.size(), scratch) {
        Array<float> heights(points.size(), scratch);
        std::ranges::transform(points, heights.begin(), [](const RimPoint& point) { return height_of(point.place); });
        Array<Index> order(points.size(), scratch);
        find_order(heights, order, scratch);
        const auto rank = [&](Index id) {
            const auto& [place, shell, point, influence] = points[id];
            return std::tie(heights[id], place.x, place.y, place.z, shell, influence.joints, influence.weights);
        };
        // An insertion sort, which has only ties to settle.
        for (std::size_t next = 1; next < order.size(); ++next) {
            for (std::size_t i = next; i > 0 && rank(order[i]) < rank(order[i - 1]); --i) {
                std::swap(order[i], order[i - 1]);
            }
        }
        leaders_.reserve(points.size());
        for (const Index id : order) {
            leader_of_[id] = find_leader(points[id], heights[id]);
            if (leader_of_[id] == leaders_.size()) leaders_.push_back({heights[id], points[id].place, &points[id]});
        }
    }

    Index count() const { return count_of(leaders_); }
    const RimPoint& operator[](Index leader) const { return *leaders_[leader].point; }
    /// For a point's place among those that were given.
    Index leader_of(std::size_t id) const { return leader_of_[id]; }

    /// Appends the leaders that lie on the edge from one leader to a higher one, in order along it.
    void find_stops(Index from, Index to, Array<EdgeStop>& stops) const {
        const Leader& start = leaders_[from];
        const Vec3 along = leaders_[to].place - start.place;
        const float square = length_squared(along);
        Index first = from;
        while (first > 0 && leaders_[first - 1].height >= start.height - window) {
            --first;
        }
        const std::ptrdiff_t first_stop = std::ssize(stops);
        for (Index id = first; id < leaders_.size() && leaders_[id].height <= leaders_[to].height + window; ++id) {
            const Vec3 offset = leaders_[id].place - start.place;
            if (length_squared(cross(offset, along)) > seam_tolerance * seam_tolerance * square) continue;
            if (id == from || id == to || leaders_[id].point->shell != start.point->shell) continue;
            const float fraction = dot(offset, along) / square;
            if (fraction > 0 && fraction < 1) stops.emplace_back(fraction, id);
        }
        std::sort(stops.begin() + first_stop, stops.end());
    }

private:
    /// Points within the tolerance on each axis are within this in height.
    static constexpr float window = 2 * seam_tolerance;

    struct Leader {
        float height = 0;
        Vec3 place;
        const RimPoint* point = nullptr;
    };

    static float height_of(Vec3 place) { return dot(place, Vec3{0.6532F, 0.5867F, 0.4786F}) + 0.0F; }

    /// The first leader that the point coincides with, or else the number that it would have as one.
    Index find_leader(const RimPoint& point, float height) const {
        Index found = count();
        for (Index end = count(); end > 0 && leaders_[end - 1].height >= height - window; --end) {
            const Index id = end - 1;
            const bool coincides = Aabb{point.place, point.place}.grown(seam_tolerance).contains(leaders_[id].place);
            if (coincides && leaders_[id].point->shell == point.shell) found = id;
        }
        return found;
    }

    Array<Leader> leaders_;
    Array<Index> leader_of_;
};

/// Moves one fragment's rim points to their leaders, and adds the leaders that lie on its rim.
class JunctionFixer {
public:
    JunctionFixer(Exposed& fragment, std::span<const RimPoint> rim, Memory* scratch)
        : fragment_(fragment),
          solid_(fragment_.solid),
          scratch_(scratch),
          leaders_(rim, scratch),
          leader_of_(solid_.points.size(), no_index, scratch),
          own_points_(leaders_.count(), no_index, scratch),
          starts_split_(leaders_.count(), 0, scratch),
          splits_(16, scratch),
          split_starts_(1, 0, scratch),
          all_stops_(scratch),
          stops_(scratch),
          around_(scratch) {
        for (std::size_t id = 0; id < rim.size(); ++id) {
            if (rim[id].point != no_index) snap(rim[id].point, leaders_.leader_of(id));
        }
        for (const Cap& cap : solid_.caps) {
            if (cap.kind == CapKind::hole) continue;
            for (const Edge edge : solid_.edges_of(cap)) {
                split(edge);
            }
        }
        for (const Seam& seam : solid_.seams) {
            split(seam.edge);
        }
    }

    void fix_skin() {
        if (all_stops_.empty()) return;
        const PlainArray<Polygon> polygons = std::exchange(solid_.polygons, PlainArray<Polygon>(scratch_));
        solid_.polygons.reserve(polygons.size() + 2 * all_stops_.size());
        for (const Polygon& polygon : polygons) {
            if (!has_stops(solid_.corners_of(polygon))) {
                solid_.polygons.push_back(polygon);
                continue;
            }
            const auto corner = [&](Index i) { return solid_.corners[polygon.first + i]; };
            for (Index i = 2; i < polygon.count; ++i) {
                add_triangle({corner(0), corner(i - 1), corner(i)}, {i == 2, true, i + 1 == polygon.count},
                             polygon.source);
            }
        }
        std::size_t kept = 0;
        for (const Triangle& triangle : solid_.triangles) {
            if (has_stops(with_barycentrics(triangle))) {
                add_triangle(with_barycentrics(triangle), {true, true, true}, triangle.source);
            } else {
                solid_.triangles[kept++] = triangle;
            }
        }
        solid_.triangles.resize(kept);
    }

    void fix_caps() {
        Array<Edge> outline(scratch_);
        const auto stays = [&](Edge edge) {
            return merged_point(edge.from) == edge.from && split_of(edge.from, edge.to) == no_index;
        };
        for (Cap& cap : std::span(solid_.caps).first(fragment_.open_cap_count)) {
            // The plates of a cap that is partly covered have edges to cancel in any case.
            if (cap.kind == CapKind::hole && std::ranges::all_of(solid_.edges_of(cap), stays)) continue;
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
    void snap(Index point, Index leader) {
        leader_of_[point] = leader;
        solid_.points[point] = leaders_[leader].place;
        own_points_[leader] = std::min(own_points_[leader], point);
    }

    /// Finds the stops of an edge of the rim. They are the same whichever way it runs, so both of its faces are split
    /// alike.
    void split(Edge edge) {
        const auto [low, high] = std::minmax(leader_of_[edge.from], leader_of_[edge.to]);
        if (high == no_index || low == high || split_of(edge.from, edge.to) != no_index) return;
        leaders_.find_stops(low, high, all_stops_);
        if (all_stops_.size() == split_starts_.back()) return;
        starts_split_[low] = 1;
        splits_.at(low, high) = count_of(split_starts_) - 1;
        split_starts_.push_back(count_of(all_stops_));
    }

    /// The edge's place in `split_starts_`, or `no_index` if it has no stops.
    Index split_of(Index from, Index to) {
        const auto [low, high] = std::minmax(leader_of_[from], leader_of_[to]);
        return high == no_index || starts_split_[low] == 0 ? no_index : splits_.at(low, high);
    }

    /// The result is valid until the next call.
    std::span<const EdgeStop> stops_between(Index from, Index to) {
        const Index place = split_of(from, to);
        if (place == no_index) return {};
        stops_.assign(all_stops_.begin() + split_starts_[place], all_stops_.begin() + split_starts_[place + 1]);
        if (leader_of_[from] < leader_of_[to]) return stops_;
        std::reverse(stops_.begin(), stops_.end());
        for (auto& [fraction, leader] : stops_) {
            fraction = 1 - fraction;
        }
        return stops_;
    }

    bool has_stops(std::span<const Corner> corners) {
        Index last = corners.back().point;
        return std::ranges::any_of(corners, [&](const Corner& corner) {
            return split_of(std::exchange(last, corner.point), corner.point) != no_index;
        });
    }

    Index own_point(Index leader) {
        if (own_points_[leader] != no_index) return own_points_[leader];
        solid_.points.push_back(leaders_[leader].place);
        if (!solid_.influences.empty()) solid_.influences.push_back(leaders_[leader].influence);
        return own_points_[leader] = count_of(solid_.points) - 1;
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
    Index merged_point(Index point) const {
        return leader_of_[point] == no_index ? point : own_points_[leader_of_[point]];
    }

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
    Memory* scratch_;
    Leaders leaders_;
    Array<Index> leader_of_;            ///< Of each point that the solid started with; `no_index` off the rims.
    Array<Index> own_points_;           ///< For each leader, the one point of this solid that stands for it, if any.
    Array<std::uint8_t> starts_split_;  ///< For each leader, whether it is the lower end of an edge with stops.
    PairMap splits_;
    Array<Index> split_starts_;  ///< In `all_stops_`.
    Array<EdgeStop> all_stops_;
    Array<EdgeStop> stops_;
    Array<Corner> around_;
};

}  // namespace

Array<RimPoint> rim_points_of(const Exposed& fragment, const ShellTable& table, Memory* scratch) {
    const Solid& solid = fragment.solid;
    const Array<Index> shells = shells_of_rim_points(fragment, table, scratch);
    Array<RimPoint> rim(scratch);
    rim.reserve(shells.size());
    for (Index point = 0; point < shells.size(); ++point) {
        if (shells[point] == no_index) continue;
        const Influence influence = solid.influences.empty() ? Influence{} : solid.influences[point];
        rim.push_back({solid.points[point], shells[point], point, influence});
    }
    return rim;
}

void fix_t_junctions(Exposed& fragment, std::span<const RimPoint> rim, Memory* scratch) {
    JunctionFixer fixer(fragment, rim, scratch);
    fixer.fix_skin();
    fixer.fix_caps();
}

}  // namespace sunder::detail
