#include "damage/rays.hpp"

#include "damage/locate.hpp"
#include "geometry/probe.hpp"

#include <algorithm>
#include <tuple>

namespace sunder::detail {
namespace {

struct Found {
    Crossing crossing;
    Index fragment = 0;
    Index order = 0;

    bool operator<(const Found& other) const {
        return std::tie(crossing.distance, fragment, order) <
               std::tie(other.crossing.distance, other.fragment, other.order);
    }
};

bool is_hidden(std::span<const Found> sorted, std::size_t place, Vec3 direction, float flatness) {
    const Found& own = sorted[place];
    if (own.crossing.on_sheet) return false;
    // At a glancing angle, faces that are a rounding error apart are met far apart.
    const float tolerance = 2 * flatness / std::max(std::abs(dot(own.crossing.normal, direction)), 1e-3F);
    const auto is_near = [&](std::size_t i) {
        return std::abs(sorted[i].crossing.distance - own.crossing.distance) <= tolerance;
    };
    while (place > 0 && is_near(place - 1)) {
        --place;
    }
    for (; place < sorted.size() && is_near(place); ++place) {
        const Found& other = sorted[place];
        const bool is_opposed = dot(other.crossing.normal, own.crossing.normal) < -0.9999F;
        if (other.fragment != own.fragment && !other.crossing.on_sheet && is_opposed) return true;
    }
    return false;
}

}  // namespace

Array<SurfaceCrossing> cross_surface(const BodyData& body, std::span<const Index> fragments, Vec3 from, Vec3 to,
                                     Memory* scratch) {
    Array<SurfaceCrossing> crossings(scratch);
    if (from == to) return crossings;

    // Only the stretch near the subject is cast, so a far start costs no precision. It overshoots each end a little,
    // to meet a surface that the segment starts or ends on.
    const WorkSpace& space = body.baked.subject.space;
    const Vec3d start = (widen(from) - space.center) / space.scale;
    const Vec3d way = (widen(to) - widen(from)) / space.scale;
    const Vec3d direction = way / length(way);
    const double middle = -dot(start, direction);
    const double first = std::max(-2.0 * space.flatness(), middle - space.size);
    const double last = std::min(length(way) + 2.0 * space.flatness(), middle + space.size);
    if (first > last || length(start + direction * middle) > space.size) return crossings;
    const Ray ray{narrow(start + direction * first), narrow(direction), static_cast<float>(last - first)};

    Array<Found> found(scratch);
    Array<Crossing> own(scratch);
    for (const Index fragment : fragments) {
        own.clear();
        find_crossings(body.piece(fragment).solid, body.baked.subject.table(), ray, own);
        for (Index i = 0; i < own.size(); ++i) {
            found.push_back({own[i], fragment, i});
        }
    }
    std::sort(found.begin(), found.end());

    for (std::size_t i = 0; i < found.size(); ++i) {
        if (is_hidden(found, i, ray.direction, space.flatness())) continue;
        const Crossing& crossing = found[i].crossing;
        const double along = first + crossing.distance;
        const bool faces_ray = dot(crossing.normal, ray.direction) < 0;
        const Hit hit{FragmentId{found[i].fragment}, space.to_model(start + direction * along), crossing.normal};
        crossings.push_back(
            {hit, along * space.scale, faces_ray || crossing.on_sheet, !faces_ray || crossing.on_sheet});
    }
    return crossings;
}

std::optional<Hit> cast_ray(const BodyData& body, Index island, Vec3 from, Vec3 to) {
    const ScratchPool::Lease scratch(body.baked.scratch_pool);
    Array<Index> near(scratch.memory());
    for_each_near(
        body, island, [&](const Box& box) { return is_near_segment(box, from, to, 0); },
        [&](Index id) { near.push_back(id); });
    const Array<SurfaceCrossing> crossings = cross_surface(body, near, from, to, scratch.memory());
    if (crossings.empty()) return std::nullopt;
    return crossings[0].hit;
}

}  // namespace sunder::detail
