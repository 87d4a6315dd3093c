// How a cut works. Each point is classified once as in front of the plane, behind it or on it, and every later decision
// uses that side, so neighbouring faces cannot disagree. Faces that are clear of the plane are copied to their half.
// The others are clipped as in Sutherland-Hodgman, with one new point for each crossed edge, shared through a hash map.
//
// The "rim" is the list of points in the plane, old and new. Both halves get all of it, in the same order. Each `Half`
// collects the edges that its faces leave open along the rim, and makes them its new caps.
#include "geometry/cut.hpp"

#include "base/compiler.hpp"
#include "geometry/half.hpp"
#include "math/pair_map.hpp"

#include <cassert>
#include <utility>

namespace sunder::detail {
namespace {

constexpr Sides both_sides = side_front | side_back;

/// Whether a face whose points have these sides lies in one half, clear of the plane.
bool is_clear(Sides sides) {
    return sides < both_sides;
}

/// A point's side, packed with its new index: in its half or, if it is on the plane, in the rim. They share one word
/// because most of a cut's time goes to looking them up.
class SidedIndex {
public:
    SidedIndex(Sides side, Index index) : bits_(side << index_bits | index) {}

    Index index() const { return bits_ & ((1U << index_bits) - 1); }
    static Sides sides_of(SidedIndex a, SidedIndex b, SidedIndex c) {
        return (a.bits_ | b.bits_ | c.bits_) >> index_bits;
    }

private:
    static constexpr unsigned index_bits = 29;

    std::uint32_t bits_;
};

/// Few polygons have more corners than this.
constexpr std::size_t usual_corners = 5;

/// Calls `visit(place, corner)` for each corner, and at least `usual_corners` times, by repeating the last corner. The
/// count of corners is unpredictable, so the extra calls cost less than a mispredicted loop exit.
template <class Visit>
SUNDER_FORCE_INLINE void for_each_corner(std::span<const Corner> corners, Visit visit) {
    for (std::size_t place = 0; place < usual_corners; ++place) {
        visit(place, corners[place < 3 ? place : std::min(place, corners.size() - 1)]);
    }
    for (std::size_t place = usual_corners; place < corners.size(); ++place) {
        visit(place, corners[place]);
    }
}

/// Distributes the points and faces of a solid between the two halves, and splits the faces that the plane crosses.
class Splitter {
public:
    Splitter(const Solid& whole, const ShellTable& table, const Plane& plane, std::span<const Sides> sides, Halves& out,
             Memory* scratch)
        : whole_(whole),
          plane_(plane),
          scratch_(scratch),
          sides_(sides),
          halves_{Half(out.front, flipped(plane), table, scratch), Half(out.back, plane, table, scratch)},
          sided_indices_(whole.points.size(), scratch),
          touched_(whole.triangles.size() + whole.polygons.size(), scratch),
          crossings_(usual_rim / 2, scratch),
          fractions_(scratch) {}

    /// `trace`, unless it is null, gets the origins of the back half's points and caps. The front half is then left
    /// unfinished.
    void split(bool some_on_plane, TracedHalf* trace) {
        trace_ = trace;
        distribute_points(some_on_plane);
        if (touched_.size() > 0) distribute_skin();
        for (Half& half : halves_) {
            half.solid.caps.reserve(whole_.caps.size() + 1);
            half.start_caps(2 * whole_.cap_edges.size());
        }
        for (const Cap& cap : whole_.caps) {
            distribute_cap(cap);
            if (trace_ == nullptr) continue;
            trace_->cap_origins.resize(halves_[1].solid.caps.size(), static_cast<Index>(&cap - whole_.caps.data()));
        }
        for (const Seam& seam : whole_.seams) {
            distribute_seam(seam);
        }
        if (trace_ == nullptr) halves_[0].close(some_on_plane);
        halves_[1].close(some_on_plane);
    }

private:
    Half& half_of(Sides side) { return halves_[side - side_front]; }

    /// Whether a face with these sides can be passed over.
    bool is_unwanted(Sides sides) const { return trace_ != nullptr && sides == side_front; }

    Index new_index(Index point) const { return sided_indices_[point].index(); }

    /// What lies in the plane bounds the half that it faces away from. The front half wins a tie.
    Sides side_of_flat_face(Vec3d normal) const {
        return dot(normal, widen(plane_.normal)) <= 0 ? side_front : side_back;
    }

    Index new_point(Index point, const Half& half) const {
        return sides_[point] == side_on ? half.rim_point(new_index(point)) : new_index(point);
    }

    void distribute_points(bool some_on_plane) {
        for (Half& half : halves_) {
            half.solid.points.reserve(whole_.points.size() + usual_rim);
            half.solid.points.resize(whole_.points.size());
        }
        const std::array<Index, 2> counts = distribute_points_off_plane();
        for (std::size_t point = 0; point < whole_.influences.size(); ++point) {
            if (sides_[point] != side_on) half_of(sides_[point]).solid.influences.push_back(whole_.influences[point]);
        }
        for (std::size_t half = 0; half < 2; ++half) {
            halves_[half].solid.points.resize(counts[half]);
            halves_[half].start_rim();
        }

        for (Index point = 0; trace_ != nullptr && point < sides_.size(); ++point) {
            if (sides_[point] == side_back) trace_->point_origins.push_back({{point, point}});
        }
        fractions_.reserve(usual_rim);
        for (Index point = 0; some_on_plane && point < sides_.size(); ++point) {
            if (sides_[point] != side_on) continue;
            sided_indices_[point] = SidedIndex(side_on, add_rim_point(whole_.points[point], {{point, point}}));
            if (!whole_.influences.empty()) add_rim_influence(whole_.influences[point]);
        }
    }

    /// Branchless: each point is written to both halves, but only its own half's count advances. Returns the counts.
    std::array<Index, 2> distribute_points_off_plane() {
        Vec3* fronts = halves_[0].solid.points.data();
        Vec3* backs = halves_[1].solid.points.data();
        const Vec3* point = whole_.points.data();
        SidedIndex* sided_index = sided_indices_.data();
        Index front_count = 0;
        Index back_count = 0;
        for (const Sides side : sides_) {
            const Index in_front = side & side_front;
            const Index in_back = (side & side_back) / side_back;
            *sided_index++ = SidedIndex(side, std::array{back_count, front_count}[in_front]);
            const Vec3 place = *point++;
            fronts[front_count] = place;
            backs[back_count] = place;
            front_count += in_front;
            back_count += in_back;
        }
        return {front_count, back_count};
    }

    /// Adds the point to both halves, and returns its index in the rim.
    Index add_rim_point(Vec3 point, const PointOrigin& origin) {
        for (Half& half : halves_) {
            half.solid.points.push_back(point);
        }
        if (trace_ != nullptr) trace_->point_origins.push_back(origin);
        fractions_.push_back(origin.fraction);
        return count_of(fractions_) - 1;
    }

    void add_rim_influence(const Influence& influence) {
        for (Half& half : halves_) {
            half.solid.influences.push_back(influence);
        }
    }

    /// The rim index of the point where an edge crosses the plane. It is made once, for all faces that share the edge.
    Index crossing(Index front, Index back) {
        assert(sides_[front] == side_front && sides_[back] == side_back);
        Index& place = crossings_.at(front, back);
        if (place != no_index) return place;

        const double height = precise_distance(plane_, whole_.points[front]);
        const double t = height / (height - precise_distance(plane_, whole_.points[back]));
        const auto fraction = static_cast<float>(t);
        place = add_rim_point(narrow(lerp(widen(whole_.points[front]), widen(whole_.points[back]), t)),
                              {{front, back}, fraction});
        if (!whole_.influences.empty()) {
            add_rim_influence(blend(whole_.influences[front], whole_.influences[back], fraction));
        }
        return place;
    }

    /// The rim index of the point where an edge meets the plane. The edge must touch or cross the plane without lying
    /// in it.
    Index rim_index_of(Edge edge) {
        assert(!is_clear(sides_[edge.from] | sides_[edge.to]));
        assert(sides_[edge.from] != side_on || sides_[edge.to] != side_on);
        if (sides_[edge.from] == side_on) return new_index(edge.from);
        if (sides_[edge.to] == side_on) return new_index(edge.to);
        return sides_[edge.from] == side_front ? crossing(edge.from, edge.to) : crossing(edge.to, edge.from);
    }

    /// The faces that are clear of the plane go first, in loops that do nothing else.
    void distribute_skin() {
        const std::size_t triangle_count = copy_clear_triangles();
        const std::size_t count = copy_clear_polygons(triangle_count);
        crossings_.reserve(count + whole_.caps.size());
        fractions_.reserve(fractions_.size() + count + 2 * whole_.caps.size());
        for (Half& half : halves_) {
            half.expect_rim(count + 2 * whole_.caps.size());
        }
        for (const Index touched : touched_.first(triangle_count)) {
            split_face(with_barycentrics(whole_.triangles[touched]), whole_.triangles[touched].source);
        }
        for (const Index touched : touched_.first(count).subspan(triangle_count)) {
            split_face(whole_.corners_of(whole_.polygons[touched]), whole_.polygons[touched].source);
        }
    }

    /// Copies the triangles that are clear of the plane. Lists the others in `touched_`, and returns how many those
    /// are.
    std::size_t copy_clear_triangles() {
        PlainArray<Triangle>& fronts = halves_[0].solid.triangles;
        PlainArray<Triangle>& backs = halves_[1].solid.triangles;
        fronts.resize(whole_.triangles.size());
        backs.resize(whole_.triangles.size());
        Triangle* next_front = fronts.data();
        Triangle* next_back = backs.data();
        Index* next_touched = touched_.data();
        const SidedIndex* sided_indices = sided_indices_.data();
        Index place = 0;
        for (const auto [points, source] : whole_.triangles) {
            const SidedIndex a = sided_indices[points[0]];
            const SidedIndex b = sided_indices[points[1]];
            const SidedIndex c = sided_indices[points[2]];
            const Sides sides = SidedIndex::sides_of(a, b, c);
            *next_front = {{a.index(), b.index(), c.index()}, source};
            *next_back = {{a.index(), b.index(), c.index()}, source};
            *next_touched = place++;
            next_front += sides == side_front ? 1 : 0;
            next_back += sides == side_back ? 1 : 0;
            next_touched += is_clear(sides) ? 0 : 1;
        }
        fronts.resize(static_cast<std::size_t>(next_front - fronts.data()));
        backs.resize(static_cast<std::size_t>(next_back - backs.data()));
        return static_cast<std::size_t>(next_touched - touched_.data());
    }

    /// Copies the polygons that are clear of the plane. Appends the others to `touched_`, and returns its new count.
    std::size_t copy_clear_polygons(std::size_t touched_count) {
        std::array<Corner*, 2> next{};
        Buffer<Sides> sides(whole_.polygons.size(), scratch_);
        std::array<Index, 2 * side_on> corner_counts{};
        for (Index i = 0; i < sides.size(); ++i) {
            sides[i] = sides_of(whole_.corners_of(whole_.polygons[i]));
            corner_counts[sides[i]] += whole_.polygons[i].count;
            touched_[touched_count] = i;
            touched_count += is_clear(sides[i]) ? 0 : 1;
        }
        for (const Sides side : {side_front, side_back}) {
            Solid& solid = half_of(side).solid;
            solid.polygons.reserve(corner_counts[side] / 3 + touched_count);
            solid.corners.reserve(corner_counts[side] + 5 * touched_count + usual_corners);
            solid.corners.resize(corner_counts[side] + usual_corners);
            next[side - side_front] = solid.corners.data();
        }
        for (Index i = 0; i < sides.size(); ++i) {
            if (!is_clear(sides[i]) || is_unwanted(sides[i])) continue;
            const Polygon& polygon = whole_.polygons[i];
            Solid& solid = half_of(sides[i]).solid;
            Corner* copy = next[sides[i] - side_front];
            solid.polygons.push_back({static_cast<Index>(copy - solid.corners.data()), polygon.count, polygon.source});
            for_each_corner(whole_.corners_of(polygon), [&](std::size_t place, const Corner& corner) {
                copy[place] = corner;
                copy[place].point = new_index(corner.point);
            });
            next[sides[i] - side_front] = copy + polygon.count;
        }
        for (const Sides side : {side_front, side_back}) {
            half_of(side).solid.corners.resize(corner_counts[side]);
        }
        return touched_count;
    }

    Sides sides_of(std::span<const Corner> corners) const {
        Sides sides = 0;
        for_each_corner(corners, [&](std::size_t /*place*/, const Corner& corner) { sides |= sides_[corner.point]; });
        return sides;
    }

    Vec3d normal_of(std::span<const Corner> corners) const {
        const auto at = [&](std::size_t i) { return widen(whole_.points[corners[i].point]); };
        Vec3d normal;
        for (std::size_t i = 2; i < corners.size(); ++i) {
            normal += area_vector(at(0), at(i - 1), at(i));
        }
        return normal;
    }

    void split_face(std::span<const Corner> corners, Index source) {
        assert(corners.size() >= 3);
        const Sides off_plane = sides_of(corners) & both_sides;
        if (off_plane != both_sides) {
            Half& half = half_of(off_plane != 0 ? off_plane : side_of_flat_face(normal_of(corners)));
            const Index first = count_of(half.solid.corners);
            for (const Corner& corner : corners) {
                half.solid.corners.push_back({new_point(corner.point, half), corner.barycentric});
            }
            return half.finish_polygon(first, source);
        }

        const std::array firsts{count_of(halves_[0].solid.corners), count_of(halves_[1].solid.corners)};
        const Corner* last = &corners.back();
        for (const Corner& corner : corners) {
            const Sides side = sides_[corner.point];
            if ((side | sides_[last->point]) == both_sides) {
                const Corner& front = side == side_front ? corner : *last;
                const Corner& back = side == side_front ? *last : corner;
                const Index place = crossing(front.point, back.point);
                add_rim_corner(place, lerp(front.barycentric, back.barycentric, fractions_[place]));
            }
            if (side == side_on) {
                add_rim_corner(new_index(corner.point), corner.barycentric);
            } else {
                half_of(side).solid.corners.push_back({new_index(corner.point), corner.barycentric});
            }
            last = &corner;
        }
        for (std::size_t half = 0; half < 2; ++half) {
            halves_[half].finish_polygon(firsts[half], source);
        }
    }

    void add_rim_corner(Index place, Vec3 barycentric) {
        for (Half& half : halves_) {
            half.solid.corners.push_back({half.rim_point(place), barycentric});
        }
    }

    void distribute_cap(const Cap& cap) {
        const auto edges = whole_.edges_of(cap);
        Sides sides = 0;
        for (const Edge edge : edges) {
            sides |= sides_[edge.from];
        }
        if (is_unwanted(sides)) return;
        const Sides off_plane = sides & both_sides;
        if (off_plane == both_sides) return split_cap(cap);

        Half& half = half_of(off_plane != 0 ? off_plane : side_of_flat_face(widen(cap.plane.normal)));
        if (is_clear(sides)) {
            for (const Edge edge : edges) {
                *half.next_cap_edge++ = {new_index(edge.from), new_index(edge.to)};
            }
        } else {
            for (const Edge edge : edges) {
                half.add_cap_edge({new_point(edge.from, half), new_point(edge.to, half)}, cap.shell);
            }
        }
        half.finish_cap(cap);
    }

    /// Gives each half its part of the outline, and notes where that meets the plane so that the half can close it.
    void split_cap(const Cap& cap) {
        for (const Edge edge : whole_.edges_of(cap)) {
            const Sides from = sides_[edge.from];
            const Sides to = sides_[edge.to];
            if (is_clear(from | to)) {
                *half_of(from).next_cap_edge++ = {new_index(edge.from), new_index(edge.to)};
                continue;
            }
            if (from == side_on) {
                halves_[0].pass(new_index(edge.from));
                halves_[1].pass(new_index(edge.from));
                if (to == side_on) continue;
            }
            const Index place = rim_index_of(edge);
            if (from != side_on) {
                Half& half = half_of(from);
                *half.next_cap_edge++ = {new_index(edge.from), half.rim_point(place)};
                half.arrive(place);
            }
            if (to != side_on) {
                Half& half = half_of(to);
                *half.next_cap_edge++ = {half.rim_point(place), new_index(edge.to)};
                half.depart(place);
            }
        }
        for (Half& half : halves_) {
            half.finish_cap(cap);
        }
    }

    void distribute_seam(const Seam& seam) {
        const auto [from, to] = seam.edge;
        for (const Sides side : {side_front, side_back}) {
            if (sides_[from] != side && sides_[to] != side) continue;
            Half& half = half_of(side);
            const auto end_at = [&](Index point) {
                return sides_[point] == side ? new_index(point) : half.rim_point(rim_index_of(seam.edge));
            };
            const Index start = end_at(from);
            half.solid.seams.push_back({seam.plane, {start, end_at(to)}, seam.source});
        }
    }

    const Solid& whole_;
    Plane plane_;
    Memory* scratch_;
    std::span<const Sides> sides_;
    std::array<Half, 2> halves_;        ///< The front one first.
    Buffer<SidedIndex> sided_indices_;  ///< Of each point.
    Buffer<Index> touched_;             ///< The triangles and then the polygons that are not clear of the plane.
    PairMap crossings_;
    Array<float> fractions_;  ///< For each rim point, how far along its edge it is, from the end in front.
    TracedHalf* trace_ = nullptr;
};

}  // namespace

PlaneCut::PlaneCut(const Solid& solid, const ShellTable& table, const Plane& plane, Memory* scratch, float tolerance)
    : solid_(solid),
      table_(table),
      plane_(plane),
      scratch_(scratch),
      sides_(solid.points.size(), scratch),
      seen_(classify(solid.points, plane, tolerance, sides_)) {}

Halves PlaneCut::halves(Memory* memory) const {
    assert(splits());
    assert(solid_.influences.empty() || solid_.influences.size() == solid_.points.size());
    Halves halves{Solid(memory), Solid(memory)};
    Splitter(solid_, table_, plane_, sides_, halves, scratch_).split(has_points_on_plane(), nullptr);
    if (has_points_on_plane()) {
        // Each of those was given to both halves, but all its faces may have gone to the other one.
        drop_unused_points(halves.front, scratch_);
        drop_unused_points(halves.back, scratch_);
    }
    return halves;
}

TracedHalf PlaneCut::traced_back() const {
    assert(splits());
    TracedHalf traced{Solid(scratch_), Array<PointOrigin>(scratch_), Array<Index>(scratch_)};
    traced.point_origins.reserve(solid_.points.size() + usual_rim);
    traced.cap_origins.reserve(solid_.caps.size());
    Halves halves{Solid(scratch_), Solid(scratch_)};
    Splitter(solid_, table_, plane_, sides_, halves, scratch_).split(has_points_on_plane(), &traced);
    traced.solid = std::move(halves.back);
    return traced;
}

Solid clip_behind(const Solid& solid, const ShellTable& table, std::span<const Plane> planes, Memory* scratch) {
    Solid clipped(scratch);
    const Solid* current = &solid;
    for (const Plane& plane : planes) {
        const PlaneCut cut(*current, table, plane, scratch);
        if (!cut.has_front()) continue;
        if (!cut.has_back()) return Solid(scratch);
        clipped = cut.halves(scratch).back;
        current = &clipped;
    }
    return current == &solid ? Solid(solid, scratch) : std::move(clipped);
}

}  // namespace sunder::detail
