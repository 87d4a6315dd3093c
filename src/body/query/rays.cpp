// The segment is intersected with every face of every fragment, and the hits are sorted by distance. Many of those
// faces are hidden, between two fragments or inside an overlapping shell. To tell which, a probe is placed just before
// and just after each cluster of hits, and tested for being inside any fragment. A face is an entry if the probe before
// it is in empty space, and an exit if the one after it is.
//
// Each fragment is tested in its own work space. Distances along the segment are compared in that of the whole asset.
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
    double distance = 0;  ///< Along the ray of the whole asset.
    Index fragment = 0;
    Index order = 0;  ///< Among its fragment's crossings, to break ties.
    Index probe = 0;  ///< The first probe after it.

    bool operator<(const FaceCrossing& other) const {
        return std::tie(distance, fragment, order) < std::tie(other.distance, other.fragment, other.order);
    }
};

/// A segment in one work space. It is clipped to the stretch near the subject, so that a distant start costs no
/// precision. Each end is extended a little, to catch a surface that the segment starts or ends on.
struct ClippedSegment {
    ClippedSegment(Vec3 from, Vec3 to, const WorkSpace& space) {
        if (from == to) return;
        const Vec3d way = (widen(to) - widen(from)) / space.scale;
        start = space.to_precise_work(from);
        direction = way / length(way);
        const double middle = -dot(start, direction);
        first = std::max(-2.0 * space.flatness(), middle - space.extent());
        const double last = std::min(length(way) + 2.0 * space.flatness(), middle + space.extent());
        misses = first > last || length(start + direction * middle) > space.extent();
        if (!misses) ray = {narrow(start + direction * first), narrow(direction), static_cast<float>(last - first)};
    }

    Vec3d start;
    Vec3d direction;
    double first = 0;  ///< How far from the start the ray begins.
    bool misses = true;
    Ray ray{{}, {}, 0};
};

/// A fragment that the segment may meet, with the ray in its own space.
struct RayTarget {
    /// A distance along its own ray, as one along that of the whole asset.
    double whole_distance(float distance) const { return head_start + distance * unit_length; }

    /// Whether it contains the point of the ray at such a distance, moved aside a little.
    bool contains(double distance, Vec3 aside) const {
        const Vec3 point = ray.origin + ray.direction * saturated((distance - head_start) / unit_length) + aside;
        return box.contains(point) && encloses(*solid, table, point);
    }

    Index fragment = 0;
    const Solid* solid = nullptr;
    ShellTable table;
    Aabb box;
    Ray ray;
    double head_start = 0;
    double unit_length = 1;
};

/// The faces that a segment crosses. Testing a probe is costly, so each is tested only when it is first asked about.
class SegmentCast {
public:
    SegmentCast(const BodyData& body, std::span<const Index> fragments, Vec3 from, Vec3 to, Memory* scratch)
        : body_(body),
          space_(body.space()),
          segment_(from, to, space_),
          targets_(scratch),
          found_(scratch),
          probes_(scratch) {
        if (segment_.misses) return;
        Array<Crossing> own(scratch);
        targets_.reserve(fragments.size());
        for (const Index fragment : fragments) {
            const Instance& instance = body.instance_of(fragment);
            const ClippedSegment local(from, to, instance.subject.space);
            if (local.misses) continue;
            const Solid& solid = body.fragments.piece(fragment).solid;
            const double unit_length = instance.to_whole.ratio();
            targets_.push_back({fragment, &solid, instance.subject.table(), bounds(solid.points), local.ray,
                                local.first * unit_length - segment_.first, unit_length});
            own.clear();
            find_crossings(solid, instance.subject.table(), local.ray, own);
            for (Index i = 0; i < own.size(); ++i) {
                found_.push_back({own[i], targets_.back().whole_distance(own[i].distance), fragment, i});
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
        return {hit_on(found), (segment_.first + found.distance) * space_.scale};
    }

    /// Between one cluster of faces and the next, the segment stays in the same fragments. So one point tells which.
    void list_stretches(double whole_length, Array<Stretch>& stretches) const {
        if (segment_.ray.max_distance <= 0) return;
        Array<Index> around(stretches.get_allocator());
        std::span<const FaceCrossing> before;
        for (std::span<const FaceCrossing> rest = found_;;) {
            const auto is_in_cluster = [&](const FaceCrossing& face) { return face.probe == rest[0].probe; };
            const std::span<const FaceCrossing> after(rest.begin(), std::ranges::find_if_not(rest, is_in_cluster));
            const double from = before.empty() ? 0 : before[0].distance;
            const double to = after.empty() ? segment_.ray.max_distance : after[0].distance;
            const double start = std::clamp((segment_.first + from) * space_.scale, 0.0, whole_length);
            const double end = std::clamp((segment_.first + to) * space_.scale, 0.0, whole_length);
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
        double distance = 0;
        std::optional<bool> is_clear{};
    };

    Hit hit_on(const FaceCrossing& found) const {
        const Vec3 point = space_.to_model(segment_.start + segment_.direction * (segment_.first + found.distance));
        Hit hit{FragmentId{found.fragment}, point, found.crossing.normal};
        describe_source(body_, found.fragment, found.crossing.shell, found.crossing.source, hit);
        return hit;
    }

    /// A ray that runs exactly along a crack may be in neither side of it, so a point just beside it is tried too.
    void list_around(double distance, Array<Index>& around) const {
        for (const Vec3 aside : {Vec3{}, Vec3{4 * rounding_noise, 5 * rounding_noise, 7 * rounding_noise}}) {
            for (const RayTarget& target : targets_) {
                if (target.contains(distance, aside)) around.push_back(target.fragment);
            }
            if (!around.empty()) return;
        }
    }

    /// Where the segment goes into a fragment, if `way` is -1, or comes out of it, if that is 1.
    Hit end_of(Index fragment, std::span<const FaceCrossing> cluster, double distance, float way) const {
        for (const FaceCrossing& face : cluster) {
            if (face.fragment == fragment && way * dot(face.crossing.normal, segment_.ray.direction) > 0)
                return hit_on(face);
        }
        Hit hit{FragmentId{fragment}, space_.to_model(segment_.start + segment_.direction * (distance / space_.scale)),
                segment_.ray.direction * way};
        describe_source(body_, fragment, body_.fragments.piece(fragment).bulk.main_shell, no_index, hit);
        return hit;
    }

    /// A ray through an edge crosses two faces of a sheet, so a cluster counts as one sheet at most.
    void add_sheet(std::span<const FaceCrossing> cluster, double distance, Array<Stretch>& stretches) const {
        for (const FaceCrossing& face : cluster) {
            const double thickness = thickness_met(body_.subject_of(face.fragment), face.crossing.shell,
                                                   dot(face.crossing.normal, segment_.ray.direction));
            if (thickness == 0) continue;
            const Hit entry = hit_on(face);
            Hit exit = entry;
            exit.normal = -entry.normal;
            return stretches.push_back({face.fragment, distance, distance, thickness, entry, exit});
        }
    }

    /// Faces that are crossed at nearly the same distance share their probes. At a glancing angle, a rounding error
    /// moves a crossing far along the ray, so the probes are placed farther away.
    void place_probes() {
        for (FaceCrossing& found : found_) {
            const double distance = found.distance;
            const Instance& instance = body_.instance_of(found.fragment);
            const float cosine = std::abs(dot(found.crossing.normal, segment_.ray.direction));
            const float step = 2 * instance.to_whole(instance.subject.space.flatness()) / std::max(cosine, 1e-2F);
            if (probes_.empty()) probes_.push_back({distance - step});
            if (probes_.size() == 1 || distance > probes_.back().distance) probes_.push_back({distance + step});
            found.probe = count_of(probes_) - 1;
        }
    }

    bool is_clear_at(Index place) {
        Probe& probe = probes_[place];
        const auto is_in = [&](const RayTarget& target) { return target.contains(probe.distance, {}); };
        if (!probe.is_clear) probe.is_clear = std::ranges::none_of(targets_, is_in);
        return *probe.is_clear;
    }

    const BodyData& body_;
    const WorkSpace& space_;
    ClippedSegment segment_;
    Array<RayTarget> targets_;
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

double thickness_met(const Subject& subject, Index shell, double cosine) {
    constexpr double min_cosine = 0.1;
    const Shell& sheet = subject.shells[shell];
    return sheet.sheet ? sheet.thickness * subject.space.scale / std::max(std::abs(cosine), min_cosine) : 0;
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
