#include "bullet/actor.hpp"

#include "bullet/contacts.hpp"
#include "bullet/convert.hpp"
#include "bullet/tunnelling.hpp"
#include "rigid/checks.hpp"

namespace sunder::bullet::detail {
namespace {

/// Speed is measured over this long. Bullet's own test, of each step's, lets one trembling chip keep a pile awake.
constexpr btScalar sleep_window = 0.5F;

/// A kinematic body keeps all that it touches awake, so a held one sleeps when it has not been moved for this long.
constexpr btScalar held_wake_time = 0.25F;

/// Bullet's gyroscopic term multiplies the three moments, which past this overflows and loses the body.
constexpr btScalar most_gyroscopic_moment = 1e11F;

btRigidBody::btRigidBodyConstructionInfo construction_info(const Options& options, const Collider& collider) {
    btRigidBody::btRigidBodyConstructionInfo info(collider.mass(), nullptr, collider.shape(), collider.moments());
    info.m_friction = options.friction;
    info.m_restitution = options.restitution;
    info.m_linearDamping = options.linear_damping;
    info.m_angularDamping = options.angular_damping;
    info.m_linearSleepingThreshold = BT_LARGE_FLOAT;
    info.m_angularSleepingThreshold = BT_LARGE_FLOAT;
    return info;
}

void set_velocities(btRigidBody& body, const btVector3& linear, const btVector3& angular) {
    body.setLinearVelocity(linear);
    body.setAngularVelocity(angular);
    body.setInterpolationLinearVelocity(linear);
    body.setInterpolationAngularVelocity(angular);
}

/// No point within `radius` of the frame's origin is further from where it was.
btScalar distance_moved(const btTransform& from, const btTransform& to, btScalar radius) {
    const btMatrix3x3 turn = to.getBasis() - from.getBasis();
    const btScalar chord = btSqrt((turn[0].length2() + turn[1].length2() + turn[2].length2()) / 2);
    return from.getOrigin().distance(to.getOrigin()) + chord * radius;
}

}  // namespace

Status check_options(const Options& options) {
    if (Status status = rigid::check_common_options(options); !status) return status;
    return rigid::check_option("sleep_speed", options.sleep_speed, 1000000);
}

Actor::Actor(btDynamicsWorld& world, const Options& options, Collider collider, const btTransform& rest_to_world,
             bool held)
    : world_(world), options_(options), collider_(std::move(collider)), body_(construction_info(options, collider_)) {
    body_.setMotionState(&shown_frame_);
    enter_world(rest_to_world, held);
}

Actor::~Actor() {
    wake_within(world_, world_bounds(body_));
    world_.removeRigidBody(&body_);
}

void Actor::reshape(const rigid::HullChanges<PlacedHull>& changes, const MassProperties& mass, bool held) {
    const btTransform placement = rest_to_world();
    // Where a held body was at the last step, from which Bullet works out its velocity.
    const btTransform earlier = body_.getInterpolationWorldTransform() * collider_.to_rest().inverse();
    const bool stays_held = held && is_held();
    const bool is_on_its_way = stays_held && body_.isActive();
    const bool was_compound = collider_.is_compound();
    // This is taken now, as the change may free the shape.
    const btDbvtVolume disturbed =
        stays_held && !changes.empty() ? world_bounds(collider_.bounds_of(changes), placement) : world_bounds(body_);

    const bool has_new_frame = collider_.change(changes, mass);
    const bool has_new_hulls = has_new_frame || !changes.empty();
    // Bullet chooses how to collide a pair by the kinds of its bodies and shapes, and so must forget those pairs.
    if (held != is_held() || (has_new_hulls && !(was_compound && collider_.is_compound()))) {
        wake_within(world_, disturbed);
        body_.setCollisionShape(collider_.shape());
        world_.removeRigidBody(&body_);
        enter_world(placement, held);
    } else {
        take_mass(held);
        if (!has_new_hulls) return;
        if (has_new_frame) move_frame(placement);
        if (!held || !changes.empty()) wake_within(world_, disturbed);
        last_core_ = body_.getWorldTransform() * collider_.core_middle();
        world_.updateSingleAabb(&body_);
    }
    if (is_on_its_way) {
        body_.setInterpolationWorldTransform(earlier * collider_.to_rest());
        body_.forceActivationState(ACTIVE_TAG);
    }
}

void Actor::place(const btTransform& rest_to_world) {
    const btTransform frame = rest_to_world * collider_.to_rest();
    if (frame == body_.getWorldTransform()) return;
    // A held body that is awake has kept all that it touches awake.
    if (!is_held() || !is_awake()) wake_within(world_, world_bounds(body_));
    if (is_held()) {
        body_.setWorldTransform(frame);
        time_since_placed_ = 0;
    } else {
        put_at(frame);
    }
    body_.activate(true);
    world_.updateSingleAabb(&body_);
}

void Actor::set_motion(const rigid::Motion& motion) {
    if (is_held() && !body_.isActive()) return;
    set_velocities(body_, to_bullet(motion.velocity), to_bullet(motion.angular_velocity));
}

void Actor::carry_on_from(const btTransform& shown, const rigid::Motion& motion) {
    if (is_held()) return;
    shown_frame_.setWorldTransform(shown * collider_.to_rest());
    body_.setInterpolationLinearVelocity(to_bullet(motion.velocity));
    body_.setInterpolationAngularVelocity(to_bullet(motion.angular_velocity));
}

void Actor::after_step(btScalar duration) {
    if (!body_.isActive()) return;
    if (is_held()) {
        rest_if_left_alone(duration);
        return;
    }

    // A leap that the velocity does not account for is the game's doing.
    const btVector3 core = body_.getWorldTransform() * collider_.core_middle();
    const btScalar reach = body_.getLinearVelocity().length() * duration + 2 * collider_.radius();
    if (core.distance(last_core_) <= reach) undo_tunnelling(world_, body_, collider_, last_core_);
    last_core_ = body_.getWorldTransform() * collider_.core_middle();

    stay_awake_if_moving(duration);
}

void Actor::stay_awake_if_moving(btScalar duration) {
    window_time_ += duration;
    const btScalar moved = distance_moved(window_start_, body_.getWorldTransform(), collider_.radius());
    const bool is_moving = moved >= options_.sleep_speed * sleep_window;
    if (is_moving) body_.activate();
    if (is_moving || window_time_ >= sleep_window) {
        window_start_ = body_.getWorldTransform();
        window_time_ = 0;
    }
}

void Actor::put_at(const btTransform& frame) {
    body_.setCenterOfMassTransform(frame);
    body_.setInterpolationWorldTransform(frame);
    window_start_ = frame;
    window_time_ = 0;
    last_core_ = frame * collider_.core_middle();
}

void Actor::rest_if_left_alone(btScalar duration) {
    time_since_placed_ += duration;
    if (time_since_placed_ > held_wake_time + duration) put_to_sleep();
}

void Actor::put_to_sleep() {
    set_velocities(body_, {0, 0, 0}, {0, 0, 0});
    body_.setActivationState(ISLAND_SLEEPING);
}

btTransform Actor::rest_to_world() const {
    return body_.getWorldTransform() * collider_.to_rest().inverse();
}

rigid::Motion Actor::motion() const {
    return {to_sunder(body_.getCenterOfMassPosition()), to_sunder(body_.getLinearVelocity()),
            to_sunder(body_.getAngularVelocity())};
}

rigid::Bounds Actor::bounds_at(const btTransform& frame) const {
    btVector3 low;
    btVector3 high;
    body_.getCollisionShape()->getAabb(frame, low, high);
    return {{low.x(), low.y(), low.z()}, {high.x(), high.y(), high.z()}};
}

void Actor::enter_world(const btTransform& rest_to_world, bool held) {
    const int flags = body_.getCollisionFlags() & ~btCollisionObject::CF_KINEMATIC_OBJECT;
    body_.setCollisionFlags(held ? flags | btCollisionObject::CF_KINEMATIC_OBJECT : flags);
    take_mass(held);
    move_frame(rest_to_world);
    set_velocities(body_, {0, 0, 0}, {0, 0, 0});

    body_.activate(true);
    world_.addRigidBody(&body_, held ? options_.held_group : options_.group, held ? options_.held_mask : options_.mask);
}

void Actor::take_mass(bool held) {
    const btVector3& moments = collider_.moments();
    body_.setMassProps(held ? 0 : collider_.mass(), held ? btVector3(0, 0, 0) : moments);
    body_.updateInertiaTensor();
    const int gyroscopic = BT_ENABLE_GYROSCOPIC_FORCE_IMPLICIT_BODY;
    const bool is_vast = moments[moments.maxAxis()] > most_gyroscopic_moment;
    body_.setFlags(is_vast ? body_.getFlags() & ~gyroscopic : body_.getFlags() | gyroscopic);
}

/// Puts the body at its collider's frame.
void Actor::move_frame(const btTransform& rest_to_world) {
    // Each change to an island multiplies its frame by two more rotations, whose rounding must not add up to a scale.
    btTransform frame = rest_to_world * collider_.to_rest();
    frame.setRotation(frame.getRotation().normalized());
    put_at(frame);
}

}  // namespace sunder::bullet::detail
