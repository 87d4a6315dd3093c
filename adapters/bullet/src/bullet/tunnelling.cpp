#include "bullet/tunnelling.hpp"

#include <BulletCollision/NarrowPhaseCollision/btRaycastCallback.h>

#include <algorithm>

namespace sunder::bullet::detail {
namespace {

/// Of the height at which a body would just touch.
constexpr btScalar touching_share = 0.95F;

/// Finds the first static or kinematic object in the way that the body collides with.
class FixedObstacle : public btCollisionWorld::ClosestRayResultCallback {
public:
    FixedObstacle(const btRigidBody& body, const btVector3& from, const btVector3& to)
        : ClosestRayResultCallback(from, to), body_(body) {
        m_collisionFilterGroup = body.getBroadphaseHandle()->m_collisionFilterGroup;
        m_collisionFilterMask = body.getBroadphaseHandle()->m_collisionFilterMask;
        // The default test of a convex shape is only good to 0.01.
        m_flags = btTriangleRaycastCallback::kF_UseGjkConvexCastRaytest;
    }

    bool needsCollision(btBroadphaseProxy* proxy) const override {
        const auto& other = *static_cast<const btCollisionObject*>(proxy->m_clientObject);
        return other.isStaticOrKinematicObject() && other.hasContactResponse() &&
               ClosestRayResultCallback::needsCollision(proxy) && body_.checkCollideWith(&other);
    }

private:
    const btRigidBody& body_;
};

}  // namespace

void undo_tunnelling(btCollisionWorld& world, btRigidBody& body, const Collider& collider, const btVector3& start) {
    const btVector3 end = body.getWorldTransform() * collider.core_middle();
    if (start == end) return;
    FixedObstacle obstacle(body, start, end);
    world.rayTest(start, end, obstacle);
    if (!obstacle.hasHit()) return;

    const btVector3 normal = obstacle.m_hitNormalWorld;
    const btScalar depth = normal.dot(obstacle.m_hitPointWorld - end);
    const btScalar height = normal.dot(start - obstacle.m_hitPointWorld);
    const btScalar reach =
        collider.core().reach(-normal * (body.getWorldTransform() * collider.core_frame()).getBasis());
    // A convex obstacle pushes out what is a little way in. A mesh has no inside, so a body must not straddle it.
    const bool is_convex = obstacle.m_collisionObject->getCollisionShape()->isConvex();
    if (is_convex && depth <= collider.core().inner_radius) return;
    const btScalar clearance = touching_share * (is_convex ? std::min(reach, height) : reach);

    // It is left touching, with its velocity, so that the solver gives it its bounce, friction and tumble.
    btTransform frame = body.getWorldTransform();
    frame.getOrigin() += normal * (depth + clearance);
    body.setCenterOfMassTransform(frame);

    const bool solver_had_its_turn = height <= reach;
    if (solver_had_its_turn) {
        body.setLinearVelocity(body.getLinearVelocity() - normal * normal.dot(body.getLinearVelocity()));
    }
}

}  // namespace sunder::bullet::detail
