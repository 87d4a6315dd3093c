#include "tunnelling.hpp"

#include <BulletCollision/NarrowPhaseCollision/btRaycastCallback.h>

#include <algorithm>

namespace sunder::bullet::detail {
namespace {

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

void undo_tunnelling(btCollisionWorld& world, btRigidBody& body, const Collider& collider, btScalar duration) {
    const btVector3 travel = body.getLinearVelocity() * duration;
    const btScalar clearance = collider.core_radius;
    if (travel.length2() <= clearance * clearance) return;

    const btVector3 end = body.getWorldTransform() * collider.core;
    const btVector3 start = end - travel;
    FixedObstacle obstacle(body, start, end);
    world.rayTest(start, end, obstacle);
    if (!obstacle.hasHit()) return;

    const btVector3 normal = obstacle.m_hitNormalWorld;
    const btScalar depth = normal.dot(obstacle.m_hitPointWorld - end);
    const btScalar height = normal.dot(start - obstacle.m_hitPointWorld);
    if (depth <= 0) return;

    // It is left touching, with its velocity, so that the solver gives it its bounce, friction and tumble.
    btTransform frame = body.getWorldTransform();
    frame.getOrigin() += normal * (depth + std::min(height, clearance));
    body.setCenterOfMassTransform(frame);

    const bool solver_had_its_turn = height <= clearance / 2;
    if (solver_had_its_turn) {
        body.setLinearVelocity(body.getLinearVelocity() - normal * normal.dot(body.getLinearVelocity()));
    }
}

}  // namespace sunder::bullet::detail
