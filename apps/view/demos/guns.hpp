// The pistol, the rifle and the shotgun, whose bullets go on from island to island until their energy is spent.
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

/// Fires at a point of the stage. Of several bullets, it reports the most depth and the most energy left.
Struck fire(const Gun& gun, Stage& stage, vec3 muzzle, vec3 target);

}  // namespace sunder::app::view
