#include "bullet/tunnelling.hpp"

#include "bullet/obstacle.hpp"

#include <algorithm>

namespace sunder::bullet::detail {
namespace {

/// Of the height at which a body would just touch.
constexpr btScalar touching_share = 0.95F;

}  // namespace

void undo_tunnelling(btCollisionWorld& world, btRigidBody& body, const Collider& collider, const btVector3& start) {
    const btVector3 end = body.getWorldTransform() * collider.core_middle();
    if (start == end) return;
    const std::optional<Obstacle> obstacle = first_obstacle(world, body, start, end);
    if (!obstacle) return;

    const btVector3 normal = obstacle->normal;
    const btScalar depth = normal.dot(obstacle->point - end);
    const btScalar height = normal.dot(start - obstacle->point);
    const btScalar reach =
        collider.core().reach(-normal * (body.getWorldTransform() * collider.core_frame()).getBasis());
    // A convex obstacle pushes out what is a little way in. A mesh has no inside, so a body must not straddle it.
    if (obstacle->is_convex && depth <= collider.core().inner_radius) return;
    const btScalar clearance = touching_share * (obstacle->is_convex ? std::min(reach, height) : reach);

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
