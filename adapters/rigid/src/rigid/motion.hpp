// How the parts of an island move once it has parted.
#pragma once

#include <sunder/rigid.hpp>

namespace sunder::rigid {

/// In world space.
struct Motion {
    Vec3 center{};  ///< Of mass.
    Vec3 velocity{};
    Vec3 angular_velocity{};
};

/// For a part of the parent with the given centre and mass.
Motion launched(const Motion& parent, const Throw& thrown, IslandId island, Vec3 center, float mass);

/// Whether a piece, thrown at this speed relative to a neighbour, travels its own width before it has fallen its
/// radius. If so it can pass through the neighbour unnoticed, where it might otherwise jam in its socket.
bool flies_clear(double speed, double radius, double gravity);

}  // namespace sunder::rigid
