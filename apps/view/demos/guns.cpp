#include "view/demos/guns.hpp"

#include "view/stage/scatter.hpp"

#include <glm/matrix.hpp>

namespace sunder::app::view {
namespace {

constexpr std::array<Gun, 3> guns{{
    {Weapon::pistol, 0.0045F, 500, 1},
    {Weapon::rifle, 0.00285F, 1800, 1},
    {Weapon::shotgun, 0.004F, 250, 9},
}};

// In metres of the stage.
constexpr float farthest_flight = 30;
constexpr float hair = 1e-4F;

/// It bounds the work of one bullet in a heap of rubble.
constexpr int most_surfaces = 32;

/// Just short of where the line, after a hit, first meets another island; or else its end.
vec3 end_of_leg(const Stage& stage, const StageHit& hit, vec3 heading, vec3 end) {
    vec3 reached = hit.point;
    for (int surface = 0; surface < most_surfaces; ++surface) {
        const std::optional<StageHit> next = stage.cast_ray(reached + heading * hair, end);
        if (!next) break;
        if (next->actor != hit.actor || next->island != hit.island) return next->point - heading * (hair / 2);
        reached = next->point;
    }
    return end;
}

/// Flies one bullet, a leg for each island in its way, and adds what it did to `all`.
void fly(const Gun& gun, Stage& stage, vec3 muzzle, vec3 heading, Struck& all) {
    const vec3 end = muzzle + heading * farthest_flight;
    vec3 from = muzzle;
    vec3 last_hit = end;
    float energy = gun.energy;
    float depth = 0;
    for (int leg = 0; leg < most_surfaces && energy > 0 && from != end; ++leg) {
        const std::optional<StageHit> hit = stage.cast_ray(from, end);
        if (!hit) break;
        const vec3 to = end_of_leg(stage, *hit, heading, end);
        const mat4 to_rest = glm::inverse(stage.actors()[hit->actor]->transform_of(hit->island));
        const Bullet bullet{to_sunder(point_through(to_rest, from)), to_sunder(point_through(to_rest, to)), gun.radius,
                            energy};
        const Struck struck = stage.play(hit->actor, hit->island, {.kind = "bullet", .action = bullet}, heading);
        stage.knock(*hit, heading / static_cast<float>(gun.bullets));
        if (!struck.report.refused.empty()) all.report.refused = struck.report.refused;
        all.loosened += struck.loosened;
        depth += *struck.report.depth;
        energy = *struck.report.energy_left;
        last_hit = hit->point;
        from = to;
    }
    stage.add_tracer(muzzle, last_hit);
    if (depth == 0) return;
    all.report.depth = std::max(all.report.depth.value_or(0), depth);
    all.report.energy_left = std::max(all.report.energy_left.value_or(0), energy);
}

}  // namespace

const Gun* gun_of(Weapon weapon) {
    const auto* const found = std::ranges::find(guns, weapon, &Gun::weapon);
    return found == guns.end() ? nullptr : &*found;
}

Struck fire(const Gun& gun, Stage& stage, vec3 muzzle, vec3 target) {
    // From close by the cone is wider than a real one, so that each pellet has a hole of its own.
    const float spread = std::max(0.055F, 0.03F * glm::distance(muzzle, target));
    const vec3 across = unit_or(glm::cross(target - muzzle, skyward), {1, 0, 0});
    const vec3 up = unit_or(glm::cross(across, target - muzzle), skyward);
    Struck all{{.kind = weapon_names.at(static_cast<std::size_t>(gun.weapon))}};
    for (int i = 0; i < gun.bullets; ++i) {
        const vec2 place = spiral_point(i, gun.bullets) * spread;
        fly(gun, stage, muzzle, unit_or(target + across * place.x + up * place.y - muzzle, -skyward), all);
    }
    return all;
}

}  // namespace sunder::app::view
