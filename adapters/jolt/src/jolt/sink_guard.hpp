#pragma once

#include "jolt/collider.hpp"

#include <Jolt/Physics/PhysicsSystem.h>

#include <optional>

namespace sunder::jolt::detail {

/// Lifts one dynamic body out of static and kinematic ones, when the middle of its thickest hull has gone into them.
///
/// Jolt's casts ignore spin, so a shard that lands on an edge swings into the floor. Jolt then leaves it there, as deep
/// as its penetration slop, or lets it fall if the floor is a mesh. A step listener may not move a body, so the lift is
/// a velocity that lasts for one step.
class SinkGuard {
public:
    /// For a step listener: it takes no locks.
    void before_step(const JPH::PhysicsSystem& system, JPH::Body& body, const Collider& collider, float duration);

private:
    void end_lift(JPH::Body& body);

    std::optional<JPH::RVec3> free_point_;  ///< Where the middle last was, outside everything.
    JPH::Vec3 lift_direction_ = JPH::Vec3::sZero();
    float lift_speed_ = 0;
};

}  // namespace sunder::jolt::detail
