// Where a rigid body is drawn. Bullet takes fixed steps, and interpolates between them for a game's frames.
#pragma once

#include <btBulletDynamicsCommon.h>

#include <functional>

namespace sunder::bullet::detail {

/// Receives Bullet's interpolated frame at the end of each `stepSimulation`.
class ShownFrame : public btMotionState {
public:
    explicit ShownFrame(const btRigidBody& body) : body_(body) {}

    /// The body's own frame if it is held or asleep, or if it has been moved since.
    const btTransform& get() const {
        const bool is_current = body_.isActive() && !body_.isKinematicObject() && actual_ == body_.getWorldTransform();
        return is_current ? shown_ : body_.getWorldTransform();
    }

    void setWorldTransform(const btTransform& frame) override {
        shown_ = frame;
        actual_ = body_.getWorldTransform();
        if (on_use) on_use();
    }

    /// Bullet asks this of a kinematic body, which the adapter moves directly.
    void getWorldTransform(btTransform& frame) const override {
        frame = body_.getWorldTransform();
        if (on_use) on_use();
    }

    /// Bullet keeps no list of the bodies that are awake, but it uses the motion states of those alone.
    std::function<void()> on_use;

private:
    const btRigidBody& body_;
    btTransform shown_ = btTransform::getIdentity();
    btTransform actual_ = btTransform::getIdentity();  ///< Where the body was when `shown_` was given.
};

}  // namespace sunder::bullet::detail
