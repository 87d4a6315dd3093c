// A ray against what a body cannot push aside.
#pragma once

#include <btBulletDynamicsCommon.h>

#include <optional>

namespace sunder::bullet::detail {

/// In world space.
struct Obstacle {
    btVector3 point;
    btVector3 normal;
    bool is_convex = false;  ///< The whole object is.
};

/// Where the segment first enters a static or kinematic object that the body collides with.
std::optional<Obstacle> first_obstacle(btCollisionWorld& world, const btRigidBody& body, const btVector3& from,
                                       const btVector3& to);

}  // namespace sunder::bullet::detail
