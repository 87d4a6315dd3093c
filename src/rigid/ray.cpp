#include "rigid/ray.hpp"

#include <algorithm>

namespace sunder::rigid {
namespace {

/// Of the subject's diagonal: how far skin may stand out of its collider.
constexpr double collider_slack = 0.01;

}  // namespace

bool may_hit(const Segment& segment, const Bounds& bounds, const Asset& asset) {
    const double slack = collider_slack * length(widen(asset.report().bounds_max) - widen(asset.report().bounds_min));
    const Vec3d from = widen(segment.from);
    const Vec3d step = widen(segment.to) - from;
    double entry = 0;
    double exit = 1;
    for (const auto axis : {&Vec3d::x, &Vec3d::y, &Vec3d::z}) {
        const double low = bounds.low.*axis - slack - from.*axis;
        const double high = bounds.high.*axis + slack - from.*axis;
        if (step.*axis == 0) {
            if (low > 0 || high < 0) return false;
            continue;
        }
        entry = std::max(entry, std::min(low / step.*axis, high / step.*axis));
        exit = std::min(exit, std::max(low / step.*axis, high / step.*axis));
    }
    return entry <= exit;
}

Status keep_nearer_hit(const Segment& segment, const Body& body, IslandId island, const Matrix& rest_to_world,
                       std::optional<WorldHit>& nearest) {
    const Vec3 from = rest_point(rest_to_world, segment.from);
    const Vec3 to = rest_point(rest_to_world, segment.to);
    std::optional<Hit> hit;
    if (Status status = body.cast_ray(island, from, to, hit); !status || !hit) return status;

    const Vec3d point = turned(rest_to_world, widen(hit->point)) + column(rest_to_world, 3);
    const auto distance = static_cast<float>(length(point - widen(segment.from)));
    if (!nearest || distance < nearest->distance) {
        nearest = {island, *hit, narrow(point), world_direction(rest_to_world, hit->normal), distance};
    }
    return {};
}

}  // namespace sunder::rigid
