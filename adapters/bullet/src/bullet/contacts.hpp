// Questions about what a body is near or touches.
#pragma once

#include <btBulletDynamicsCommon.h>

#include <functional>

namespace sunder::bullet::detail {

// AABBs in world space.
btDbvtVolume world_bounds(const btCollisionObject& object);
btDbvtVolume world_bounds(const btDbvtVolume& box, const btTransform& to_world);

/// Wakes the dynamic bodies whose AABBs meet the box.
void wake_within(btCollisionWorld& world, const btDbvtVolume& box);

/// For a pair that no longer collides. Bullet would go on solving the contacts that it had.
void drop_contacts(btCollisionWorld& world, btCollisionObject& a, btCollisionObject& b);

/// How far the two reach into each other, as the world's own narrow phase would find it. 0 if they do not.
btScalar overlap_depth(btCollisionWorld& world, btCollisionObject& a, btCollisionObject& b);

/// Whether the last step left the object touching a solid one that `counts`.
bool has_contact(btCollisionWorld& world, const btCollisionObject& object,
                 const std::function<bool(const btCollisionObject&)>& counts);

}  // namespace sunder::bullet::detail
