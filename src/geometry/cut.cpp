#include "geometry/cut.hpp"

#include "geometry/outline.hpp"
#include "math/pair_map.hpp"

#include <algorithm>
#include <utility>

namespace sunder::detail {
namespace {

// A point's new index carries its side in the top bits, so that one look-up both tests and renames it.
constexpr Index beyond = 1U << 31U;
constexpr Index on_plane = beyond >> 1U;

/// Builds the half of a solid that lies behind `outward`.
class HalfBuilder {
public:
    HalfBuilder(const Solid& whole, const ShellTable& table, const Plane& outward, bool is_front, Memory* scratch)
        : whole_(whole),
          table_(table),
          outward_(outward),
          is_front_(is_front),
          scratch_(scratch),
          half_(scratch),
          renamed_(whole.points.size(), scratch),
          crossings_(32, scratch),
          rim_(scratch),
          arrivals_(scratch),
          departures_(scratch) {}

    Solid build(std::span<const Sides> sides, bool some_on_plane) {
        make_room();
        keep_points(sides);
        keep_triangles();
        for (const Polygon& polygon : whole_.polygons) {
            keep_polygon(polygon);
        }
        for (const Cap& cap : whole_.caps) {
            keep_cap(cap);
        }
        for (const Seam& seam : whole_.seams) {
            keep_seam(seam);
        }
        close_rim(some_on_plane);
        return std::move(half_);
    }

private:
    /// An edge of the new cap.
    struct RimEdge {
        Index shell = 0;
        Edge edge;

        friend auto operator<=>(const RimEdge&, const RimEdge&) = default;
    };

    /// A point where an old cap's outline meets the plane, and how far along that line it is.
    using Meeting = std::pair<double, Index>;

    bool is_inside(Index point) const { return renamed_[point] < on_plane; }
    bool is_beyond(Index point) const { return renamed_[point] == beyond; }
    /// For points of the half. Those on the plane come last.
    bool is_on_rim(Index new_point) const { return new_point >= inside_count_; }

    /// Enough for most cuts, so that the arrays seldom grow.
    void make_room() {
        constexpr std::size_t usual_rim = 32;
        half_.points.reserve(whole_.points.size() + usual_rim);
        half_.caps.reserve(whole_.caps.size() + 1);
        half_.cap_edges.reserve(whole_.cap_edges.size() + 2 * usual_rim);
        rim_.reserve(usual_rim);
        if (whole_.triangles.empty() && whole_.polygons.empty()) return;
        half_.polygons.reserve(whole_.polygons.size() + usual_rim);
        half_.corners.reserve(whole_.corners.size() + 4 * usual_rim);
    }

    void keep_points(std::span<const Sides> sides) {
        const Sides kept = is_front_ ? side_front : side_back;
        half_.points.resize(whole_.points.size());
        Index count = 0;
        for (Index point = 0; point < sides.size(); ++point) {
            const Index is_kept = sides[point] == kept ? 1 : 0;
            const Index otherwise = beyond >> (sides[point] / side_on);
            renamed_[point] = otherwise + is_kept * (count - otherwise);
            half_.points[count] = whole_.points[point];
            count += is_kept;
        }
        inside_count_ = count;
        half_.points.resize(count);
        for (Index point = 0; point < whole_.influences.size(); ++point) {
            if (is_inside(point)) half_.influences.push_back(whole_.influences[point]);
        }
    }

    /// The new index of a point that is not beyond. One on the plane is copied when a face first needs it.
    Index take(Index point) {
        if (renamed_[point] == on_plane) {
            renamed_[point] |= count_of(half_.points);
            half_.points.push_back(whole_.points[point]);
            if (!whole_.influences.empty()) half_.influences.push_back(whole_.influences[point]);
        }
        return renamed_[point] & ~on_plane;
    }

    /// The one new point of a crossed edge. It is always found from the front end to the back end, so that both
    /// halves get the same bits.
    Corner crossing(const Corner& inside, const Corner& outside) {
        const Corner& front = is_front_ ? inside : outside;
        const Corner& back = is_front_ ? outside : inside;
        const double height = precise_distance(outward_, whole_.points[front.point]);
        const double t = height / (height - precise_distance(outward_, whole_.points[back.point]));

        Index& made = crossings_.at(inside.point, outside.point);
        if (made == no_index) {
            made = count_of(half_.points);
            half_.points.push_back(
                narrow(lerp(widen(whole_.points[front.point]), widen(whole_.points[back.point]), t)));
            if (!whole_.influences.empty()) {
                const auto& influences = whole_.influences;
                half_.influences.push_back(
                    blend(influences[front.point], influences[back.point], static_cast<float>(t)));
            }
        }
        return {made, lerp(front.weights, back.weights, static_cast<float>(t))};
    }

    /// A face in the plane bounds the half that it faces away from. The front half wins a tie.
    bool keeps_flat_face(Vec3d normal) const {
        const double facing = dot(normal, widen(outward_.normal));
        return is_front_ ? facing >= 0 : facing > 0;
    }

    void keep_triangles() {
        half_.triangles.resize(whole_.triangles.size());
        std::size_t kept = 0;
        for (const Triangle& triangle : whole_.triangles) {
            // Which side a triangle is on cannot be predicted, so each is written, and only those inside are counted.
            const auto [a, b, c] = triangle.points;
            const IndexTriple renamed{renamed_[a], renamed_[b], renamed_[c]};
            const Index any = (renamed[0] | renamed[1] | renamed[2]) & (beyond | on_plane);
            const Index all = renamed[0] & renamed[1] & renamed[2] & beyond;
            half_.triangles[kept] = {renamed, triangle.source};
            kept += any == 0 ? 1 : 0;
            if (any != all) clip_face(with_weights(triangle), triangle.source);
        }
        half_.triangles.resize(kept);
    }

    void keep_polygon(const Polygon& polygon) {
        const auto corners = whole_.corners_of(polygon);
        Index any = 0;
        Index all = beyond;
        for (const Corner& corner : corners) {
            any |= renamed_[corner.point];
            all &= renamed_[corner.point];
        }
        if (any < on_plane) {
            half_.polygons.push_back({count_of(half_.corners), polygon.count, polygon.source});
            for (const Corner& corner : corners) {
                half_.corners.push_back({renamed_[corner.point], corner.weights});
            }
        } else if (all != beyond) {
            clip_face(corners, polygon.source);
        }
    }

    bool keeps_face(std::span<const Corner> corners) const {
        bool reaches_beyond = false;
        for (const Corner& corner : corners) {
            if (is_inside(corner.point)) return true;
            reaches_beyond = reaches_beyond || is_beyond(corner.point);
        }
        if (reaches_beyond) return false;

        const auto at = [&](std::size_t i) { return widen(whole_.points[corners[i].point]); };
        Vec3d normal;
        for (std::size_t i = 2; i < corners.size(); ++i) {
            normal += area_vector(at(0), at(i - 1), at(i));
        }
        return keeps_flat_face(normal);
    }

    void clip_face(std::span<const Corner> corners, Index source) {
        if (!keeps_face(corners)) return;

        const Index first = count_of(half_.corners);
        const Corner* last = &corners.back();
        for (const Corner& corner : corners) {
            if (is_inside(last->point) && is_beyond(corner.point)) half_.corners.push_back(crossing(*last, corner));
            if (is_beyond(last->point) && is_inside(corner.point)) half_.corners.push_back(crossing(corner, *last));
            if (!is_beyond(corner.point)) half_.corners.push_back({take(corner.point), corner.weights});
            last = &corner;
        }
        half_.polygons.push_back({first, count_of(half_.corners) - first, source});

        const Index shell = table_.shell_of_source[source];
        Index from = half_.corners.back().point;
        for (const Corner& corner : half_.corners_of(half_.polygons.back())) {
            if (is_on_rim(from) && is_on_rim(corner.point)) {
                if (table_.shells[shell].sheet) {
                    half_.seams.push_back({outward_, {from, corner.point}, source});
                } else {
                    rim_.push_back({shell, {corner.point, from}});
                }
            }
            from = corner.point;
        }
    }

    /// An edge with at least one end inside, cut short where it must be.
    Edge clip_edge(Edge edge) {
        if (is_beyond(edge.from)) return {crossing({edge.to}, {edge.from}).point, take(edge.to)};
        if (is_beyond(edge.to)) return {take(edge.from), crossing({edge.from}, {edge.to}).point};
        const Index from = take(edge.from);
        return {from, take(edge.to)};
    }

    void add_cap_edge(Edge edge, Index shell) {
        half_.cap_edges.push_back(edge);
        if (is_on_rim(edge.from) && is_on_rim(edge.to)) rim_.push_back({shell, {edge.to, edge.from}});
    }

    void keep_cap(const Cap& cap) {
        const auto edges = whole_.edges_of(cap);
        bool reaches_inside = false;
        bool reaches_beyond = false;
        for (const Edge edge : edges) {
            reaches_inside |= is_inside(edge.from);
            reaches_beyond |= is_beyond(edge.from);
        }
        if (!reaches_inside && (reaches_beyond || !keeps_flat_face(widen(cap.plane.normal)))) return;

        const Index first = count_of(half_.cap_edges);
        if (reaches_beyond) {
            clip_cap(cap);
        } else {
            for (const Edge edge : edges) {
                add_cap_edge(clip_edge(edge), cap.shell);
            }
        }
        half_.caps.push_back({cap.plane, cap.shell, first, count_of(half_.cap_edges) - first, cap.smooth});
    }

    /// The outline arrives at the plane as often as it departs. Any pairing of the two closes it; pairing them in
    /// order along the line gives the true region, holes and all.
    void clip_cap(const Cap& cap) {
        const Vec3d line = cross(widen(cap.plane.normal), widen(outward_.normal));
        const auto meeting = [&](Index point) { return Meeting{dot(line, widen(half_.points[point])), point}; };
        arrivals_.clear();
        departures_.clear();
        for (const Edge edge : whole_.edges_of(cap)) {
            if (!is_inside(edge.from) && !is_inside(edge.to)) continue;
            const Edge kept = clip_edge(edge);
            half_.cap_edges.push_back(kept);
            if (is_on_rim(kept.to)) arrivals_.push_back(meeting(kept.to));
            if (is_on_rim(kept.from)) departures_.push_back(meeting(kept.from));
        }
        std::sort(arrivals_.begin(), arrivals_.end());
        std::sort(departures_.begin(), departures_.end());
        for (std::size_t i = 0; i < arrivals_.size(); ++i) {
            const Edge chord{arrivals_[i].second, departures_[i].second};
            if (chord.from != chord.to) add_cap_edge(chord, cap.shell);
        }
    }

    void keep_seam(const Seam& seam) {
        if (!is_inside(seam.edge.from) && !is_inside(seam.edge.to)) return;
        half_.seams.push_back({seam.plane, clip_edge(seam.edge), seam.source});
    }

    /// Makes one cap for each shell that the plane crossed.
    void close_rim(bool some_on_plane) {
        const auto by_shell = [](const RimEdge& a, const RimEdge& b) { return a.shell < b.shell; };
        if (!std::is_sorted(rim_.begin(), rim_.end(), by_shell)) std::sort(rim_.begin(), rim_.end());

        Array<Edge> outline(scratch_);
        outline.reserve(rim_.size());
        for (std::size_t next = 0; next < rim_.size();) {
            const Index shell = rim_[next].shell;
            outline.clear();
            for (; next < rim_.size() && rim_[next].shell == shell; ++next) {
                outline.push_back(rim_[next].edge);
            }
            // An edge that lies in the plane between two kept faces is not open, and neither is a doubled wall.
            const bool tangled = !table_.shells.empty() && table_.shells[shell].tangled;
            if (some_on_plane || tangled) cancel_opposed(outline);
            if (outline.empty()) continue;
            half_.caps.push_back({outward_, shell, count_of(half_.cap_edges), count_of(outline)});
            append(half_.cap_edges, outline);
        }
    }

    const Solid& whole_;
    const ShellTable& table_;
    Plane outward_;
    bool is_front_;
    Memory* scratch_;

    Solid half_;
    Array<Index> renamed_;
    Index inside_count_ = 0;
    PairMap crossings_;
    Array<RimEdge> rim_;
    Array<Meeting> arrivals_;
    Array<Meeting> departures_;
};

}  // namespace

PlaneCut::PlaneCut(const Solid& solid, const ShellTable& table, const Plane& plane, Memory* scratch, float tolerance)
    : solid_(solid), table_(table), plane_(plane), sides_(solid.points.size(), scratch) {
    seen_ = classify(solid.points, plane, tolerance, sides_);
}

Solid PlaneCut::half(Sides kept, Memory* memory) const {
    const bool is_front = kept == side_front;
    HalfBuilder builder(solid_, table_, is_front ? flipped(plane_) : plane_, is_front, memory);
    return builder.build(sides_, (seen_ & side_on) != 0);
}

Solid clip_behind(const Solid& solid, const ShellTable& table, std::span<const Plane> planes, Memory* scratch) {
    Solid clipped(scratch);
    const Solid* current = &solid;
    for (const Plane& plane : planes) {
        const PlaneCut cut(*current, table, plane, scratch);
        if (!cut.reaches_front()) continue;
        if (!cut.reaches_back()) return Solid(scratch);
        clipped = cut.back(scratch);
        current = &clipped;
    }
    return current == &solid ? Solid(solid, scratch) : std::move(clipped);
}

}  // namespace sunder::detail
