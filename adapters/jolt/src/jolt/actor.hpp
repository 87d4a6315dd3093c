// One Jolt body that the adapter owns.
#pragma once

#include "jolt/collider.hpp"
#include "jolt/sink_guard.hpp"
#include "jolt/step_hook.hpp"
#include "rigid/bounds.hpp"
#include "rigid/motion.hpp"

#include <sunder/jolt.hpp>

#include <Jolt/Physics/PhysicsSystem.h>

#include <functional>
#include <optional>

namespace sunder::jolt::detail {

/// A rigid body with its collider. The body's own frame is the rest frame.
class Actor {
public:
    /// Takes over a body that has motion properties and is not in the system yet. The options must outlive it.
    Actor(JPH::PhysicsSystem& system, const Options& options, JPH::Body& blank, Collider collider,
          const Frame& rest_to_world, bool held);
    Actor(const Actor&) = delete;
    Actor& operator=(const Actor&) = delete;
    ~Actor();

    void reshape(const rigid::HullChanges<HullShape>& changes, const MassProperties& mass, bool held);
    void place(const Frame& rest_to_world);
    /// A held one keeps it until the next step, only to pass it on.
    void set_motion(const rigid::Motion& motion);
    // Both are for a body that is in the system.
    void wake();
    void put_to_sleep() { system_.GetBodyInterface().DeactivateBody(key()); }
    /// For a step listener: it takes no locks.
    void before_step(const Step& step);

    /// Whether it touches a solid body that it collides with, and that `counts`.
    bool touches(const std::function<bool(JPH::BodyID)>& counts) const;

    Frame rest_to_world() const { return {body_.GetPosition(), body_.GetRotation()}; }
    rigid::Motion motion() const;
    rigid::Bounds bounds() const;

    // Jolt has no time between its updates, so a body is shown where it is.
    Frame shown() const { return rest_to_world(); }
    rigid::Bounds shown_bounds() const { return bounds(); }
    static void carry_on_from(const Frame& /*shown*/, const rigid::Motion& /*motion*/) {}

    bool is_held() const { return body_.IsKinematic(); }
    bool is_awake() const { return body_.IsActive(); }
    const Collider& collider() const { return collider_; }
    JPH::BodyID key() const { return body_.GetID(); }
    const JPH::Body& body() const { return body_; }

private:
    void steer(const Step& step);
    void take_collider(bool held);
    void wake_around();
    void wake_dynamic_in(JPH::AABox box);

    JPH::PhysicsSystem& system_;
    const Options& options_;
    JPH::Body& body_;
    Collider collider_;
    std::optional<Frame> goal_;  ///< Where a held one was last placed.
    bool is_on_its_way_ = false;
    SinkGuard guard_;
};

}  // namespace sunder::jolt::detail
