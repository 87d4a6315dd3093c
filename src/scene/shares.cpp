#include "scene/shares.hpp"

#include "scene/scene_bytes.hpp"
#include "scene/targets.hpp"

#include <algorithm>

namespace sunder::detail {
namespace {

/// An explosion pushes loose things within this many radii.
constexpr float push_radii = 4;
/// They get this fraction of the energy that reaches them.
constexpr double push_energy_fraction = 0.2;
// In metres a second.
constexpr double min_push_speed = 0.3;
constexpr double max_push_speed = 12;

void push_loose(SceneData& scene, const Explosion& explosion, const AttackOptions& options) {
    const float range = std::min(push_radii * explosion.radius, max_scene_value);
    const Aabb around = Aabb{explosion.at, explosion.at}.grown(range);
    scene.world.search([&](const Aabb& box) { return box.overlaps(around); },
                       [&](RigidBody& island) {
                           if (island.is_held() || !may_reach(options, island.id().body)) return;
                           const double gap = gap_between(island.box(), {explosion.at, explosion.at});
                           const double radius = island.collider().radius() / 2;
                           const double arriving = radius * radius / (4 * gap * gap + 2 * radius * radius + 1e-30);
                           const double energy = push_energy_fraction * arriving * explosion.energy;
                           const double speed =
                               std::min(std::sqrt(2 * energy / island.mass()), max_push_speed) * (1 - gap / range);
                           if (speed < min_push_speed) return;
                           const Vec3 way = direction_of(island.center() - explosion.at, scene.up);
                           island.throw_with({island.velocities().linear + way * static_cast<float>(speed),
                                              island.velocities().angular});
                       });
}

/// Craters all through a pile would cost as many explosions, so only one large piece of debris gets one. Returns
/// whether the share can do anything.
bool fit_to_debris(const SceneBody& body, const RigidBody& island, bool has_crater, WaitingAttack& share) {
    const auto* explosion = attack_as<Explosion>(share.attack);
    if (explosion == nullptr || !island.is_debris()) return true;
    share.only_cracks = has_crater || island.collider().radius() < explosion->radius;
    return !share.only_cracks || (island.collider().count() > 1 && !body.asset.is_skinned());
}

}  // namespace

void share_out(SceneData& scene, const WaitingAttack& whole) {
    const auto* explosion = attack_as<Explosion>(whole.attack);
    bool has_crater = false;
    for (const auto& [distance, id] : islands_reached(scene, whole.attack, whole.options)) {
        if (explosion != nullptr && distance > explosion->radius) break;
        const SceneBody& body = *scene.find(id.body);
        const RigidBody& island = *body.rigid.find(id.island);
        WaitingAttack share{in_rest_frame(whole.attack, island.transform(), min_radius_for(body)), whole.options, id};
        if (!fit_to_debris(body, island, has_crater, share) || !validate(share.attack, share.options)) continue;
        has_crater = has_crater || !share.only_cracks;
        scene.shares.push_back(std::move(share));
    }
    if (explosion != nullptr) push_loose(scene, *explosion, whole.options);
}

void pass_shares_on(SceneData& scene, const SceneBody& body, std::span<const Island> made) {
    for (const Island& part : made) {
        const RigidBody* island = body.rigid.find(part.id);
        if (island == nullptr) continue;
        for (std::size_t i = 0; i < scene.shares.size() && scene.shares.size() < Scene::max_waiting_attacks; ++i) {
            if (scene.shares[i].target != SceneIsland{body.terms.id, part.parent}) continue;
            // A bullet's holes follow their fragments by themselves.
            if (!scene.shares[i].holes.bytes.empty() || is_for_nearest(scene.shares[i].attack)) continue;
            WaitingAttack share = scene.shares[i];
            share.target = island->id();
            const std::optional<Aabb> reach = reach_of(share.attack);
            if (reach && !reach->overlaps(island->collider().box())) continue;
            if (!fit_to_debris(body, *island, true, share)) continue;
            scene.shares.insert(scene.shares.begin() + static_cast<std::ptrdiff_t>(++i), std::move(share));
        }
    }
}

}  // namespace sunder::detail
