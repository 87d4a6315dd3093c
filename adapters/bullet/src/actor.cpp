#include "actor.hpp"

#include "contacts.hpp"
#include "convert.hpp"
#include "rigid/checks.hpp"
#include "tunnelling.hpp"

namespace sunder::bullet::detail {
namespace {

// Bullet's own thresholds, 0.8 and 1, would freeze a column that has only begun to topple.
constexpr btScalar sleeping_speed = 0.15F;
constexpr btScalar sleeping_spin = 1.0F;

/// A kinematic body keeps all that it touches awake, so a held one sleeps when it has not been moved for this long.
constexpr btScalar held_wake_time = 0.25F;

btRigidBody::btRigidBodyConstructionInfo construction_info(const Options& options, const Collider& collider) {
    btRigidBody::btRigidBodyConstructionInfo info(collider.mass, nullptr, collider.shape(), collider.moments);
    info.m_friction = options.friction;
    info.m_restitution = options.restitution;
    info.m_linearDamping = options.linear_damping;
    info.m_angularDamping = options.angular_damping;
    info.m_linearSleepingThreshold = sleeping_speed;
    info.m_angularSleepingThreshold = sleeping_spin;
    return info;
}

void set_velocities(btRigidBody& body, const btVector3& linear, const btVector3& angular) {
    body.setLinearVelocity(linear);
    body.setAngularVelocity(angular);
    body.setInterpolationLinearVelocity(linear);
    body.setInterpolationAngularVelocity(angular);
}

}  // namespace

Status check_options(const Options& options) {
    if (Status status = rigid::check_dial("friction", options.friction, 10); !status) return status;
    if (Status status = rigid::check_dial("restitution", options.restitution, 1); !status) return status;
    if (Status status = rigid::check_dial("linear_damping", options.linear_damping, 1); !status) return status;
    return rigid::check_dial("angular_damping", options.angular_damping, 1);
}

Actor::Actor(btDynamicsWorld& world, const Options& options, Collider collider, const btTransform& rest_to_world,
             bool held)
    : world_(world), options_(options), collider_(std::move(collider)), body_(construction_info(options, collider_)) {
    enter_world(rest_to_world, held);
}

Actor::~Actor() {
    leave_world();
}

void Actor::reshape(Collider collider, bool held) {
    const btTransform placement = rest_to_world();
    // Where a held body was at the last step, from which Bullet works out its velocity.
    const btTransform earlier = body_.getInterpolationWorldTransform() * collider_.to_rest.inverse();
    const bool is_on_its_way = held && is_held() && body_.isActive();

    leave_world();
    collider_ = std::move(collider);
    body_.setCollisionShape(collider_.shape());
    enter_world(placement, held);
    if (is_on_its_way) {
        body_.setInterpolationWorldTransform(earlier * collider_.to_rest);
        body_.forceActivationState(ACTIVE_TAG);
    }
}

void Actor::place(const btTransform& rest_to_world) {
    const btTransform frame = rest_to_world * collider_.to_rest;
    if (frame == body_.getWorldTransform()) return;
    wake_around(world_, body_);
    if (is_held()) {
        body_.setWorldTransform(frame);
        time_since_placed_ = 0;
    } else {
        body_.setCenterOfMassTransform(frame);
    }
    body_.activate(true);
    world_.updateSingleAabb(&body_);
}

void Actor::set_motion(const rigid::Motion& motion) {
    if (is_held() && !body_.isActive()) return;
    set_velocities(body_, to_bullet(motion.velocity), to_bullet(motion.angular_velocity));
}

void Actor::after_step(btScalar duration) {
    if (!body_.isActive()) return;
    if (!is_held()) return undo_tunnelling(world_, body_, collider_, duration);

    time_since_placed_ += duration;
    if (time_since_placed_ > held_wake_time + duration) {
        set_velocities(body_, {0, 0, 0}, {0, 0, 0});
        body_.setActivationState(ISLAND_SLEEPING);
    }
}

btTransform Actor::rest_to_world() const {
    return body_.getWorldTransform() * collider_.to_rest.inverse();
}

rigid::Motion Actor::motion() const {
    return {to_sunder(body_.getCenterOfMassPosition()), to_sunder(body_.getLinearVelocity()),
            to_sunder(body_.getAngularVelocity())};
}

void Actor::enter_world(const btTransform& rest_to_world, bool held) {
    const int flags = body_.getCollisionFlags() & ~btCollisionObject::CF_KINEMATIC_OBJECT;
    body_.setCollisionFlags(held ? flags | btCollisionObject::CF_KINEMATIC_OBJECT : flags);
    body_.setMassProps(held ? 0 : collider_.mass, held ? btVector3(0, 0, 0) : collider_.moments);

    // Each change to an island multiplies its frame by two more rotations, whose rounding must not add up to a scale.
    btTransform frame = rest_to_world * collider_.to_rest;
    frame.setRotation(frame.getRotation().normalized());
    body_.setCenterOfMassTransform(frame);
    body_.setInterpolationWorldTransform(frame);
    set_velocities(body_, {0, 0, 0}, {0, 0, 0});

    body_.activate(true);
    world_.addRigidBody(&body_, held ? options_.held_group : options_.group, held ? options_.held_mask : options_.mask);
}

void Actor::leave_world() {
    wake_around(world_, body_);
    world_.removeRigidBody(&body_);
}

}  // namespace sunder::bullet::detail
