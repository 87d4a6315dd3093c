// One Bullet rigid body that the adapter owns.
#pragma once

#include "bullet/collider.hpp"
#include "bullet/shown_frame.hpp"
#include "rigid/bounds.hpp"
#include "rigid/motion.hpp"

#include <sunder/bullet.hpp>

#include <btBulletDynamicsCommon.h>

#include <functional>
#include <utility>

namespace sunder::bullet::detail {

Status check_options(const Options& options);

/// A rigid body with its collider, which is in the world for as long as it lives.
class Actor {
public:
    Actor(btDynamicsWorld& world, const Options& options, Collider collider, const btTransform& rest_to_world,
          bool held);
    Actor(const Actor&) = delete;
    Actor& operator=(const Actor&) = delete;
    ~Actor();

    /// Its rest frame stays where it is. Set its motion afterward, since its centre of mass may have moved.
    void reshape(const rigid::HullChanges<PlacedHull>& changes, const MassProperties& mass, bool held);
    void place(const btTransform& rest_to_world);
    /// A held one stays still.
    void set_motion(const rigid::Motion& motion);
    void wake() { body_.activate(); }
    void put_to_sleep();
    /// The world calls it at least once for each `stepSimulation` in which the body is awake.
    void call_while_awake(std::function<void()> call) { shown_frame_.on_use = std::move(call); }
    /// Until the next step it is shown as a part of its parent, so that a break makes nothing jump.
    void carry_on_from(const btTransform& shown, const rigid::Motion& motion);
    /// For the end of each of the world's steps.
    void after_step(btScalar duration);

    btTransform rest_to_world() const;
    btTransform shown() const { return shown_frame_.get() * collider_.to_rest().inverse(); }
    rigid::Motion motion() const;
    rigid::Bounds bounds() const { return bounds_at(body_.getWorldTransform()); }
    rigid::Bounds shown_bounds() const { return bounds_at(shown_frame_.get()); }
    bool is_awake() const { return body_.isActive(); }
    bool is_held() const { return body_.isKinematicObject(); }
    const Collider& collider() const { return collider_; }
    const btCollisionObject* key() const { return &body_; }
    btRigidBody& body() { return body_; }
    const btRigidBody& body() const { return body_; }

private:
    rigid::Bounds bounds_at(const btTransform& frame) const;
    void enter_world(const btTransform& rest_to_world, bool held);
    void take_mass(bool held);
    void move_frame(const btTransform& rest_to_world);
    void put_at(const btTransform& frame);
    void stay_awake_if_moving(btScalar duration);
    void rest_if_left_alone(btScalar duration);

    btDynamicsWorld& world_;
    Options options_;
    Collider collider_;
    btRigidBody body_;
    ShownFrame shown_frame_{body_};
    btScalar time_since_placed_ = 0;
    btTransform window_start_;  ///< Where it was `window_time_` ago.
    btScalar window_time_ = 0;
    btVector3 last_core_;  ///< In world space, before this step.
};

}  // namespace sunder::bullet::detail
