// The initial velocity of a piece that has just broken off.
#pragma once

#include <sunder/vector.hpp>

namespace sunder {

/// All in one frame of the game's choosing, usually the world's.
struct Launch {
    // The parent's motion just before the blow.
    Vec3 center{};            ///< Its centre of mass.
    Vec3 velocity{};          ///< Of that centre.
    Vec3 angular_velocity{};  ///< In radians per unit of time. Give each piece the same.

    Vec3 throw_velocity{};  ///< What the blow adds to a piece of `reference_mass`.
    /// Lighter pieces get up to 2.2 times the throw, and heavier ones down to 0.45 times. With 0, all get the same.
    float reference_mass = 0;
};

/// For a piece with its centre of mass at `center`: the parent's velocity at that point, plus the throw times the cube
/// root of `reference_mass` over `mass`, within its limits. So chips fly and limbs flop.
/// If either mass is not a number above 0, the throw is not scaled.
Vec3 launch_velocity(const Launch& launch, Vec3 center, float mass);

}  // namespace sunder
