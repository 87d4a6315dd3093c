// Islands in a world: throws, hits, and the way between a rest frame and world space.
#pragma once

#include <sunder/island.hpp>
#include <sunder/vector.hpp>

namespace sunder {

/// What a blow adds to the motion of the islands that it detaches, in world space. The default adds nothing.
struct Throw {
    Vec3 velocity{};         ///< The same for every piece.
    Vec3 at{};               ///< Where the blow is, for `radial_speed`.
    float radial_speed = 0;  ///< Along the line from `at` to a piece's centre of mass.
    /// The mass that gets just that throw, as in `Launch::reference_mass`. With 0, every piece does.
    float reference_mass = 0;
    /// In radians per unit of time. Each piece gets half to all of it, about an axis that is a hash of its id.
    float spin = 0;
};

/// Where a segment in world space first meets a body.
struct WorldHit {
    IslandId island = IslandId::none;
    Hit rest{};          ///< In the island's rest frame, where blows and cuts are given.
    Vec3 point{};        ///< In world space.
    Vec3 normal{};       ///< Likewise. A unit vector.
    float distance = 0;  ///< From the segment's start.
};

/// Takes a point in world space into a rest frame. `rest_to_world` is a rotation and a translation.
Vec3 rest_point(const Matrix& rest_to_world, Vec3 point);

/// The same for a direction, which keeps its length.
Vec3 rest_direction(const Matrix& rest_to_world, Vec3 direction);

// The other way, as for a plug's direction.
Vec3 world_point(const Matrix& rest_to_world, Vec3 point);
Vec3 world_direction(const Matrix& rest_to_world, Vec3 direction);

}  // namespace sunder
