#include "view/demos/guns.hpp"

#include "view/stage/scatter.hpp"

namespace sunder::app::view {
namespace {

constexpr std::array<Gun, 3> guns{{
    {Weapon::pistol, 0.0045F, 500, 1},
    {Weapon::rifle, 0.00285F, 1800, 1},
    {Weapon::shotgun, 0.004F, 250, 9},
}};

constexpr float farthest_flight = 30;  ///< In metres of the stage.

}  // namespace

const Gun* gun_of(Weapon weapon) {
    const auto* const found = std::ranges::find(guns, weapon, &Gun::weapon);
    return found == guns.end() ? nullptr : &*found;
}

void fire(const Gun& gun, Stage& stage, vec3 muzzle, vec3 target) {
    // From close by the cone is wider than a real one, so that each pellet has a hole of its own.
    const float spread = std::max(0.055F, 0.03F * glm::distance(muzzle, target));
    const vec3 across = unit_or(glm::cross(target - muzzle, skyward), {1, 0, 0});
    const vec3 up = unit_or(glm::cross(across, target - muzzle), skyward);
    std::vector<Bullet> bullets;
    for (int i = 0; i < gun.bullets; ++i) {
        const vec2 place = spiral_point(i, gun.bullets) * spread;
        const vec3 heading = unit_or(target + across * place.x + up * place.y - muzzle, -skyward);
        bullets.push_back({to_sunder(muzzle), to_sunder(muzzle + heading * farthest_flight), gun.radius, gun.energy});
    }
    stage.shoot(weapon_names.at(static_cast<std::size_t>(gun.weapon)), bullets);
}

void throw_grenade(Stage& stage, vec3 target, float scale) {
    stage.set_off("grenade", {to_sunder(target), 0.4F * scale, 50e3F * scale * scale * scale});
}

}  // namespace sunder::app::view
