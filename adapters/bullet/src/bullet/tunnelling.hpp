#pragma once

#include "bullet/collider.hpp"

#include <btBulletDynamicsCommon.h>

namespace sunder::bullet::detail {

/// If the step just taken carried the body's core from `start` into or through something fixed, puts it back on the
/// near side. Bullet's own sweep passes over compounds and steps of under 0.04, and stalls pieces that fall side by
/// side.
void undo_tunnelling(btCollisionWorld& world, btRigidBody& body, const Collider& collider, const btVector3& start);

}  // namespace sunder::bullet::detail
