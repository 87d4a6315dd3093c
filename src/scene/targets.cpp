#include "scene/targets.hpp"

#include "body/pose/posed_bounds.hpp"

#include <algorithm>

namespace sunder::detail {
namespace {

/// From a point of the world to the nearest box of the island's fragments, or to its own box if it has a pose.
double distance_to_matter(const SceneBody& body, const RigidBody& island, Vec3 point) {
    const auto id = static_cast<Index>(island.id().island);
    if (!body.data().islands.pose(id).empty()) return gap_between(island.box(), {point, point});
    const Vec3 at = rest_point(island.transform(), point);
    float nearest = Aabb::far;
    for (const SceneShape& shape : island.collider().shapes().shapes) {
        nearest = std::min(nearest, gap_between(shape.box, {at, at}));
    }
    return nearest;
}

}  // namespace

bool may_reach(const AttackOptions& options, BodyId body) {
    return body != options.ignored && (options.only == BodyId::none || options.only == body);
}

bool is_for_nearest(const Attack& attack) {
    return attack_as<Collision>(attack) != nullptr || attack_as<Projectile>(attack) != nullptr ||
           attack_as<Impact>(attack) != nullptr;
}

float min_radius_for(const SceneBody& body) {
    return static_cast<float>(1.01e-5 * body.data().space().size * body.data().space().scale);
}

RankedIslands islands_along(const SceneData& scene, Vec3 from, Vec3 to, const AttackOptions& options) {
    const Aabb around{min(from, to), max(from, to)};
    RankedIslands found;
    std::optional<double> entry;
    scene.world.search([&](const Aabb& box) { return box.overlaps(around) && (entry = segment_entry(box, from, to)); },
                       [&](const RigidBody& island) {
                           if (may_reach(options, island.id().body)) found.emplace_back(*entry, island.id());
                       });
    std::sort(found.begin(), found.end());
    return found;
}

RankedIslands islands_reached(const SceneData& scene, const Attack& attack, const AttackOptions& options) {
    const std::optional<Aabb> reach = reach_of(attack);
    const auto* bore = attack_as<Bore>(attack);
    const auto is_reached = [&](const Aabb& box) {
        if (reach && !box.overlaps(*reach)) return false;
        return bore == nullptr ||
               segment_entry(box.grown(bore->radius * (1 + bore->flare)), bore->from, bore->to).has_value();
    };
    RankedIslands found;
    scene.world.search(is_reached, [&](const RigidBody& island) {
        if (!may_reach(options, island.id().body)) return;
        const SceneBody& body = *scene.find(island.id().body);
        found.emplace_back(distance_to_matter(body, island, origin_of(attack)), island.id());
    });
    std::sort(found.begin(), found.end());
    if (is_for_nearest(attack) && !found.empty()) found.resize(1);
    return found;
}

std::optional<SceneHit> cast_ray_on(const SceneData& scene, SceneIsland id, Vec3 from, Vec3 to) {
    const Matrix& transform = scene.find(id)->transform();
    std::optional<Hit> hit;
    const Status status =
        scene.find(id.body)->body.cast_ray(id.island, rest_point(transform, from), rest_point(transform, to), hit);
    if (!status || !hit) return std::nullopt;
    const Vec3 point = world_point(transform, hit->point);
    return SceneHit{id, point, world_direction(transform, hit->normal), saturated(length(widen(point) - widen(from))),
                    *hit};
}

std::optional<SceneHit> cast_scene_ray(const SceneData& scene, Vec3 from, Vec3 to, BodyId ignored) {
    const double whole = length(widen(to) - widen(from));
    std::optional<SceneHit> nearest;
    for (const auto& [entry, id] : islands_along(scene, from, to, {.ignored = ignored})) {
        if (nearest && nearest->distance < entry * whole) break;
        const std::optional<SceneHit> hit = cast_ray_on(scene, id, from, to);
        if (hit && (!nearest || hit->distance < nearest->distance)) nearest = hit;
    }
    return nearest;
}

}  // namespace sunder::detail
