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

/// How long a piece, thrown at this speed relative to a neighbour, may pass through it unnoticed rather than jam in its
/// socket: the time in which it falls its own radius. It is 0 unless the piece travels its own width in that time.
double passing_time(double speed, double radius, double gravity);

}  // namespace sunder::rigid
