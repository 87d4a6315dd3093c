// The segment is intersected with every face of every fragment, and the hits are sorted by distance. Many of those
// faces are hidden, between two fragments or inside an overlapping shell. To tell which, a probe is placed just before
// and just after each cluster of hits, and tested for being inside any fragment. A face is an entry if the probe before
// it is in empty space, and an exit if the one after it is.
#include "body/query/rays.hpp"

#include "body/query/hit_source.hpp"
#include "body/query/locate.hpp"
#include "geometry/probe.hpp"
#include "math/kernels.hpp"

#include <algorithm>
#include <cmath>
#include <optional>
#include <tuple>

namespace sunder::detail {
namespace {

struct FaceCrossing {
    Crossing crossing;
    Index fragment = 0;
    Index order = 0;  ///< Among its fragment's crossings, to break ties.
    Index probe = 0;  ///< The first probe after it.

    bool operator<(const FaceCrossing& other) const {
        return std::tie(crossing.distance, fragment, order) <
               std::tie(other.crossing.distance, other.fragment, other.order);
    }
};

/// Tests whether a point of work space is inside any of several fragments.
class FragmentUnion {
public:
    FragmentUnion(const BodyData& body, std::span<const Index> fragments, Memory* scratch)
        : body_(body), fragments_(fragments), boxes_(scratch) {
        for (const Index id : fragments) {
            boxes_.push_back(bounds(body.fragments.piece(id).solid.points));
        }
    }

    bool contains(Vec3 point) const {
        for (std::size_t i = 0; i < fragments_.size(); ++i) {
            if (is_in(i, point)) return true;
        }
        return false;
    }

    /// Appends the fragments that contain the point.
    void list_around(Vec3 point, Array<Index>& found) const {
        for (std::size_t i = 0; i < fragments_.size(); ++i) {
            if (is_in(i, point)) found.push_back(fragments_[i]);
        }
    }

private:
    bool is_in(std::size_t i, Vec3 point) const {
        return boxes_[i].contains(point) &&
               encloses(body_.fragments.piece(fragments_[i]).solid, body_.subject().table(), point);
    }

    const BodyData& body_;
    std::span<const Index> fragments_;
    Array<Aabb> boxes_;
};

/// The faces that a segment crosses. Testing a probe is costly, so each is tested only when it is first asked about.
class SegmentCast {
public:
    SegmentCast(const BodyData& body, std::span<const Index> fragments, Vec3 from, Vec3 to, Memory* scratch)
        : body_(body), space_(body.space()), matter_(body, fragments, scratch), found_(scratch), probes_(scratch) {
        if (!aim(from, to)) return;
        Array<Crossing> own(scratch);
        for (const Index fragment : fragments) {
            own.clear();
            find_crossings(body.fragments.piece(fragment).solid, body.subject().table(), ray_, own);
            for (Index i = 0; i < own.size(); ++i) {
                found_.push_back({own[i], fragment, i});
            }
        }
        std::sort(found_.begin(), found_.end());
        place_probes();
    }

    /// Faces are numbered in order along the segment.
    Index face_count() const { return count_of(found_); }

    bool enters(Index face) { return is_clear_at(found_[face].probe - 1); }
    bool leaves(Index face) { return is_clear_at(found_[face].probe); }

    SurfaceCrossing crossing_at(Index face) const {
        const FaceCrossing& found = found_[face];
        return {hit_on(found), (first_ + found.crossing.distance) * space_.scale};
    }

    /// Between one cluster of faces and the next, the segment stays in the same fragments. So one point tells which.
    void list_stretches(double whole_length, Array<Stretch>& stretches) const {
        if (ray_.max_distance <= 0) return;
        Array<Index> around(stretches.get_allocator());
        std::span<const FaceCrossing> before;
        for (std::span<const FaceCrossing> rest = found_;;) {
            const auto is_in_cluster = [&](const FaceCrossing& face) { return face.probe == rest[0].probe; };
            const std::span<const FaceCrossing> after(rest.begin(), std::ranges::find_if_not(rest, is_in_cluster));
            const float from = before.empty() ? 0 : before[0].crossing.distance;
            const float to = after.empty() ? ray_.max_distance : after[0].crossing.distance;
            const double start = std::clamp((first_ + from) * space_.scale, 0.0, whole_length);
            const double end = std::clamp((first_ + to) * space_.scale, 0.0, whole_length);
            if (end > start) list_around((from + to) / 2, around);
            for (const Index id : around) {
                stretches.push_back(
                    {id, start, end, end - start, end_of(id, before, start, -1), end_of(id, after, end, 1)});
            }
            around.clear();
            if (after.empty()) return;
            add_sheet(after, end, stretches);
            before = after;
            rest = rest.subspan(after.size());
        }
    }

private:
    /// A point on the ray, just clear of the faces. `is_clear` caches whether it is outside all matter.
    struct Probe {
        float distance = 0;
        std::optional<bool> is_clear{};
    };

    Hit hit_on(const FaceCrossing& found) const {
        const Vec3 point = space_.to_model(start_ + direction_ * (first_ + found.crossing.distance));
        Hit hit{FragmentId{found.fragment}, point, found.crossing.normal};
        describe_source(body_, found.crossing.shell, found.crossing.source, hit);
        return hit;
    }

    /// A ray that runs exactly along a crack may be in neither side of it, so a point just beside it is tried too.
    void list_around(float distance, Array<Index>& around) const {
        constexpr Vec3 aside{4 * rounding_noise, 5 * rounding_noise, 7 * rounding_noise};
        const Vec3 point = ray_.origin + ray_.direction * distance;
        matter_.list_around(point, around);
        if (around.empty()) matter_.list_around(point + aside, around);
    }

    /// Where the segment goes into a fragment, if `way` is -1, or comes out of it, if that is 1.
    Hit end_of(Index fragment, std::span<const FaceCrossing> cluster, double distance, float way) const {
        for (const FaceCrossing& face : cluster) {
            if (face.fragment == fragment && way * dot(face.crossing.normal, ray_.direction) > 0) return hit_on(face);
        }
        Hit hit{FragmentId{fragment}, space_.to_model(start_ + direction_ * (distance / space_.scale)),
                ray_.direction * way};
        describe_source(body_, body_.fragments.piece(fragment).bulk.main_shell, no_index, hit);
        return hit;
    }

    /// A ray through an edge crosses two faces of a sheet, so a cluster counts as one sheet at most.
    void add_sheet(std::span<const FaceCrossing> cluster, double distance, Array<Stretch>& stretches) const {
        for (const FaceCrossing& face : cluster) {
            const double thickness =
                thickness_met(body_, face.crossing.shell, dot(face.crossing.normal, ray_.direction));
            if (thickness == 0) continue;
            const Hit entry = hit_on(face);
            Hit exit = entry;
            exit.normal = -entry.normal;
            return stretches.push_back({face.fragment, distance, distance, thickness, entry, exit});
        }
    }

    /// Clips the segment to the stretch near the subject, so that a distant start costs no precision. It extends each
    /// end a little, to catch a surface that the segment starts or ends on. False if the segment misses the subject.
    bool aim(Vec3 from, Vec3 to) {
        if (from == to) return false;
        const Vec3d way = (widen(to) - widen(from)) / space_.scale;
        start_ = space_.to_precise_work(from);
        direction_ = way / length(way);
        const double middle = -dot(start_, direction_);
        first_ = std::max(-2.0 * space_.flatness(), middle - space_.size);
        const double last = std::min(length(way) + 2.0 * space_.flatness(), middle + space_.size);
        if (first_ > last || length(start_ + direction_ * middle) > space_.size) return false;
        ray_ = {narrow(start_ + direction_ * first_), narrow(direction_), static_cast<float>(last - first_)};
        return true;
    }

    /// Faces that are crossed at nearly the same distance share their probes. At a glancing angle, a rounding error
    /// moves a crossing far along the ray, so the probes are placed farther away.
    void place_probes() {
        for (FaceCrossing& found : found_) {
            const auto [distance, normal, shell, source] = found.crossing;
            const float step = 2 * space_.flatness() / std::max(std::abs(dot(normal, ray_.direction)), 1e-2F);
            if (probes_.empty()) probes_.push_back({distance - step});
            if (probes_.size() == 1 || distance > probes_.back().distance) probes_.push_back({distance + step});
            found.probe = count_of(probes_) - 1;
        }
    }

    bool is_clear_at(Index place) {
        Probe& probe = probes_[place];
        if (!probe.is_clear) probe.is_clear = !matter_.contains(ray_.origin + ray_.direction * probe.distance);
        return *probe.is_clear;
    }

    const BodyData& body_;
    const WorkSpace& space_;
    FragmentUnion matter_;
    Vec3d start_;
    Vec3d direction_;
    double first_ = 0;    ///< How far from the start the ray begins.
    Ray ray_{{}, {}, 0};  ///< It has no length if the segment misses the subject.
    Array<FaceCrossing> found_;
    Array<Probe> probes_;
};

}  // namespace

Array<SurfaceCrossing> cross_surface(const BodyData& body, std::span<const Index> fragments, Vec3 from, Vec3 to,
                                     Memory* scratch) {
    SegmentCast cast(body, fragments, from, to, scratch);
    Array<SurfaceCrossing> crossings(scratch);
    for (Index face = 0; face < cast.face_count(); ++face) {
        SurfaceCrossing crossing = cast.crossing_at(face);
        crossing.enters = cast.enters(face);
        crossing.leaves = cast.leaves(face);
        if (crossing.enters || crossing.leaves) crossings.push_back(crossing);
    }
    return crossings;
}

Openings find_openings(const BodyData& body, std::span<const Index> fragments, Vec3 from, Vec3 to, Memory* scratch) {
    SegmentCast cast(body, fragments, from, to, scratch);
    Openings openings;
    for (Index face = 0; face < cast.face_count() && !openings.entry; ++face) {
        if (cast.enters(face)) openings.entry = cast.crossing_at(face).hit;
    }
    for (Index face = cast.face_count(); face-- > 0 && !openings.exit;) {
        if (cast.leaves(face)) openings.exit = cast.crossing_at(face).hit;
    }
    return openings;
}

double thickness_met(const BodyData& body, Index shell, double cosine) {
    constexpr double min_cosine = 0.1;
    const Shell& sheet = body.subject().shells[shell];
    return sheet.sheet ? sheet.thickness * body.space().scale / std::max(std::abs(cosine), min_cosine) : 0;
}

Array<Stretch> find_stretches(const BodyData& body, std::span<const Index> fragments, Vec3 from, Vec3 to,
                              Memory* scratch) {
    Array<Stretch> stretches(scratch);
    SegmentCast(body, fragments, from, to, scratch).list_stretches(length(widen(to) - widen(from)), stretches);
    return stretches;
}

Array<Index> fragments_along(const BodyData& body, Index island, Vec3 from, Vec3 to, Memory* scratch) {
    Array<Index> found(scratch);
    for_each_near(
        body, island, [&](const Aabb& box) { return is_near_segment(box, from, to, 0); },
        [&](Index id) { found.push_back(id); });
    std::sort(found.begin(), found.end());
    return found;
}

std::optional<Hit> cast_ray(const BodyData& body, Index island, Vec3 from, Vec3 to) {
    const ScratchPool::Lease scratch(body.baked.scratch_pool);
    const Array<Index> fragments = fragments_along(body, island, from, to, scratch.memory());
    SegmentCast cast(body, fragments, from, to, scratch.memory());
    for (Index face = 0; face < cast.face_count(); ++face) {
        if (cast.enters(face) || cast.leaves(face)) return cast.crossing_at(face).hit;
    }
    return std::nullopt;
}

}  // namespace sunder::detail
