#include "body/resolve/burst.hpp"

#include "body/query/rays.hpp"
#include "geometry/probe.hpp"

#include <algorithm>
#include <cmath>
#include "body/query/nearest_skin.hpp"

namespace sunder::detail {
namespace {

/// Snaps a direction to a coarse grid. A second burst in the same place then gets the same planes as the first, even
/// though the skin's normal is now computed from other triangles.
Vec3 rounded(Vec3 direction) {
    const auto nearest = [](float value) { return std::floor(64 * value + 0.5F); };
    return unit(Vec3{nearest(direction.x), nearest(direction.y), nearest(direction.z)});
}

/// Sets the pattern's depths to the interval of solid matter along its axis that is nearest the impact. Sheets have no
/// thickness, and are ignored.
void find_depths(RadialPattern& pattern, const BodyData& body, std::span<const Index> fragments, Memory* scratch) {
    const WorkSpace& space = body.space();
    const Vec3 from = space.to_model(pattern.center - pattern.axis * pattern.radius);
    const Vec3 to = space.to_model(pattern.center + pattern.axis * pattern.radius);
    Array<SurfaceCrossing> crossings = cross_surface(body, fragments, from, to, scratch);
    std::erase_if(crossings, [](const SurfaceCrossing& crossing) { return crossing.enters && crossing.leaves; });
    const auto contains_center = [&](Index id) { return encloses(body, id, pattern.center); };
    if (crossings.empty() && std::none_of(fragments.begin(), fragments.end(), contains_center)) return;

    pattern.near_depth = -pattern.radius;
    pattern.far_depth = pattern.radius;
    if (crossings.empty()) return;

    const auto depth_of = [&](const SurfaceCrossing& crossing) {
        return static_cast<float>(crossing.distance / space.scale - pattern.radius);
    };
    const auto is_nearer = [&](const SurfaceCrossing& a, const SurfaceCrossing& b) {
        return std::abs(depth_of(a)) < std::abs(depth_of(b));
    };
    const SurfaceCrossing& nearest = *std::min_element(crossings.begin(), crossings.end(), is_nearer);
    const float inside = depth_of(nearest) + (nearest.enters ? rounding_noise : -rounding_noise);
    for (const SurfaceCrossing& crossing : crossings) {
        const float depth = depth_of(crossing);
        if (crossing.enters && depth < inside) pattern.near_depth = depth;
        if (crossing.leaves && depth > inside) pattern.far_depth = std::min(pattern.far_depth, depth);
    }
}

}  // namespace

RadialPattern aim_burst(const BodyData& body, std::span<const Index> fragments, const Burst& burst, Memory* scratch) {
    const WorkSpace& space = body.space();
    const auto limited = [](double value) { return std::clamp(value, -max_cut_distance, max_cut_distance); };
    const Vec3d at = space.to_precise_work(burst.at);
    RadialPattern pattern{.center = narrow({limited(at.x), limited(at.y), limited(at.z)}),
                          .axis = {},
                          .cell_count = burst.pieces,
                          .seed = seed_of_position(burst.at)};

    Nearest skin;
    float farthest = rounding_noise;
    for (const Index id : fragments) {
        find_nearest_skin(body, id, pattern.center, skin);
        const SpaceMap& to_whole = body.instance_of(id).to_whole;
        for (const Vec3 point : body.fragments.piece(id).solid.points) {
            farthest = std::max(farthest, length(to_whole(point) - pattern.center));
        }
    }
    // A pattern far larger than what it cuts would waste most of its cells on empty space.
    pattern.radius = static_cast<float>(std::min(burst.radius / space.scale, 2.0 * farthest));
    const Vec3d given = widen(burst.direction);
    pattern.axis = burst.direction == Vec3{} ? rounded(-skin.normal) : narrow(given / length(given));
    find_depths(pattern, body, fragments, scratch);
    return pattern;
}

}  // namespace sunder::detail
