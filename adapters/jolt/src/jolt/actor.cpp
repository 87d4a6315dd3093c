#include "jolt/actor.hpp"

#include <Jolt/Physics/Body/BodyLock.h>
#include <Jolt/Physics/Collision/CollideShape.h>
#include <Jolt/Physics/Collision/CollisionCollectorImpl.h>

#include <utility>

namespace sunder::jolt::detail {
namespace {

/// Bodies that rest on each other may be this far apart.
constexpr float touching_distance = 0.002F;

/// The casts of two shards that graze can hold both still in the air. Jolt judges sleep by position alone, so a body
/// with this velocity is kept awake.
constexpr float stalled_speed = 1;

/// A cast stops at the first chip in the way, however heavy the body, and costs a sweep of every hull. So a falling
/// wall would hang in the air, gathering speed. One with more kilograms and metres than these is not cast.
constexpr float max_cast_mass = 150;
constexpr float max_cast_radius = 0.5F;

class SolidNeighbours final : public JPH::BodyFilter {
public:
    SolidNeighbours(const JPH::Body& body, const std::function<bool(JPH::BodyID)>& counts)
        : body_(body), counts_(counts) {}

    bool ShouldCollide(const JPH::BodyID& other) const override { return other != body_.GetID() && counts_(other); }

    bool ShouldCollideLocked(const JPH::Body& other) const override {
        return !other.IsSensor() && body_.GetCollisionGroup().CanCollide(other.GetCollisionGroup());
    }

private:
    const JPH::Body& body_;
    const std::function<bool(JPH::BodyID)>& counts_;
};

}  // namespace

Actor::Actor(JPH::PhysicsSystem& system, const Options& options, JPH::Body& blank, Collider collider,
             const Frame& rest_to_world, bool held)
    : system_(system), options_(options), body_(blank), collider_(std::move(collider)) {
    take_collider(held);
    system_.GetBodyInterface().SetPositionAndRotation(key(), rest_to_world.position, rest_to_world.rotation,
                                                      JPH::EActivation::DontActivate);
}

Actor::~Actor() {
    const JPH::BodyID id = key();
    if (body_.IsInBroadPhase()) {
        wake_around();
        system_.GetBodyInterface().RemoveBody(id);
    }
    system_.GetBodyInterface().DestroyBody(id);
}

void Actor::reshape(const rigid::HullChanges<HullShape>& changes, const MassProperties& mass, bool held) {
    const JPH::AABox changed = collider_.change(changes, mass);
    if (held && is_held()) {
        if (changed.IsValid()) wake_dynamic_in(changed.Transformed(body_.GetWorldTransform()));
    } else if (held != is_held() || collider_.shape() != body_.GetShape()) {
        wake_around();
        guard_ = {};
    }
    take_collider(held);
    if (!held) goal_.reset();
}

void Actor::place(const Frame& rest_to_world) {
    JPH::BodyInterface& bodies = system_.GetBodyInterface();
    if (is_held()) {
        // A game may place a character in every frame, and one that stands still should sleep.
        if (goal_ == rest_to_world) return;
        goal_ = rest_to_world;
        is_on_its_way_ = true;
        wake();
    } else {
        wake_around();
        guard_ = {};
        bodies.SetPositionAndRotation(key(), rest_to_world.position, rest_to_world.rotation,
                                      JPH::EActivation::Activate);
    }
}

void Actor::set_motion(const rigid::Motion& motion) {
    // The body interface would activate a body that is not in the system yet.
    const JPH::BodyLockWrite lock(system_.GetBodyLockInterface(), key());
    body_.SetLinearVelocityClamped(to_jolt(motion.velocity));
    body_.SetAngularVelocityClamped(to_jolt(motion.angular_velocity));
}

void Actor::wake() {
    if (is_awake()) {
        body_.ResetSleepTimer();
    } else {
        system_.GetBodyInterface().ActivateBody(key());
    }
}

void Actor::before_step(const Step& step) {
    if (!is_awake()) return;
    if (is_held()) {
        steer(step);
    } else if (options_.motion_quality == JPH::EMotionQuality::LinearCast) {
        guard_.before_step(system_, body_, collider_, step.duration);
        if (body_.GetLinearVelocity().Length() > stalled_speed) body_.ResetSleepTimer();
    }
}

void Actor::steer(const Step& step) {
    if (goal_ && is_on_its_way_) {
        body_.MoveKinematic(goal_->position, goal_->rotation, step.time_left);
        is_on_its_way_ = !step.is_last;
    } else {
        body_.SetLinearVelocity(JPH::Vec3::sZero());
        body_.SetAngularVelocity(JPH::Vec3::sZero());
    }
}

bool Actor::touches(const std::function<bool(JPH::BodyID)>& counts) const {
    JPH::CollideShapeSettings settings;
    settings.mMaxSeparationDistance = touching_distance;
    JPH::AnyHitCollisionCollector<JPH::CollideShapeCollector> collector;
    const JPH::ObjectLayer layer = body_.GetObjectLayer();
    system_.GetNarrowPhaseQuery().CollideShape(
        body_.GetShape(), JPH::Vec3::sReplicate(1), body_.GetCenterOfMassTransform(), settings,
        body_.GetCenterOfMassPosition(), collector, system_.GetDefaultBroadPhaseLayerFilter(layer),
        system_.GetDefaultLayerFilter(layer), SolidNeighbours(body_, counts));
    return collector.HadHit();
}

rigid::Motion Actor::motion() const {
    return {to_sunder(JPH::Vec3(body_.GetCenterOfMassPosition())), to_sunder(body_.GetLinearVelocity()),
            to_sunder(body_.GetAngularVelocity())};
}

rigid::Bounds Actor::bounds() const {
    const JPH::AABox& box = body_.GetWorldSpaceBounds();
    return {rigid::widen(to_sunder(box.mMin)), rigid::widen(to_sunder(box.mMax))};
}

void Actor::take_collider(bool held) {
    JPH::BodyInterface& bodies = system_.GetBodyInterface();
    const JPH::EMotionType type = held ? JPH::EMotionType::Kinematic : JPH::EMotionType::Dynamic;
    const bool has_held_layer = held && options_.held_layer != JPH::cObjectLayerInvalid;
    bodies.SetShape(key(), collider_.shape(), false, JPH::EActivation::DontActivate);
    bodies.SetMotionType(key(), type, JPH::EActivation::DontActivate);
    bodies.SetObjectLayer(key(), has_held_layer ? options_.held_layer : options_.layer);
    const bool is_too_large_to_cast = collider_.mass() > max_cast_mass && collider_.radius() > max_cast_radius;
    bodies.SetMotionQuality(key(), is_too_large_to_cast ? JPH::EMotionQuality::Discrete : options_.motion_quality);
    // With its manifolds merged, a compound on a mesh is far more often given a contact whose normal points down, which
    // drags it through.
    bodies.SetUseManifoldReduction(key(), held || collider_.hull_count() == 1);

    // `SetMassProperties` would take a chip's inertia for none, and give it that of a ball two metres wide.
    const JPH::BodyLockWrite lock(system_.GetBodyLockInterface(), key());
    body_.GetMotionProperties()->SetInverseMass(1 / collider_.mass());
    body_.GetMotionProperties()->SetInverseInertia(collider_.moments().Reciprocal(), collider_.principal_axes());
}

/// That includes itself. Jolt wakes nothing when what it lay on goes.
void Actor::wake_around() {
    wake_dynamic_in(body_.GetWorldSpaceBounds());
    wake();
}

/// A kinematic body that is awake would wake all that touches it, so those are left asleep.
void Actor::wake_dynamic_in(JPH::AABox box) {
    box.ExpandBy(JPH::Vec3::sReplicate(system_.GetPhysicsSettings().mSpeculativeContactDistance));
    JPH::AllHitCollisionCollector<JPH::CollideShapeBodyCollector> found;
    system_.GetBroadPhaseQuery().CollideAABox(box, found);
    JPH::BodyInterface& bodies = system_.GetBodyInterface();
    for (const JPH::BodyID id : found.mHits) {
        if (bodies.GetMotionType(id) == JPH::EMotionType::Dynamic) bodies.ActivateBody(id);
    }
}

}  // namespace sunder::jolt::detail
