// The pistol, the rifle, the shotgun and the grenade, which are the scene's attacks and reach all that is in their way.
#pragma once

#include "view/demos/weapons.hpp"
#include "view/stage/stage.hpp"

namespace sunder::app::view {

/// In metres and joules. A model's units are taken for metres, whatever size it is shown at.
struct Gun {
    Weapon weapon;
    float radius;
    float energy;  ///< Of each bullet.
    int bullets;
};

/// Null if the weapon is no gun.
const Gun* gun_of(Weapon weapon);

/// Fires at a point of the stage.
void fire(const Gun& gun, Stage& stage, vec3 muzzle, vec3 target);
/// Sets one off there. `scale` multiplies its radius, and its energy by the cube of that.
void throw_grenade(Stage& stage, vec3 target, float scale);

}  // namespace sunder::app::view
