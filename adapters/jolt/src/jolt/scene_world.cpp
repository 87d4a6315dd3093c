#include "jolt/scene_world.hpp"

#include <Jolt/Physics/Body/BodyLock.h>

namespace sunder::jolt::detail {
namespace {

JPH::BodyID id_of_prop(std::uint64_t prop) {
    return JPH::BodyID(static_cast<JPH::uint32>(prop));
}

Prop prop_of(const JPH::Body& body, JPH::RVec3Arg at) {
    const float inverse_mass = body.IsDynamic() ? body.GetMotionProperties()->GetInverseMass() : 0;
    return {body.GetID().GetIndexAndSequenceNumber(), inverse_mass > 0 ? 1 / inverse_mass : 0,
            to_sunder(body.GetPointVelocity(at))};
}

/// Jolt also lists points that are only near. Those count if the step would close their gap.
bool will_touch(const JPH::Body& a, const JPH::Body& b, const JPH::ContactManifold& manifold, JPH::uint index,
                float duration) {
    const JPH::Vec3 normal = manifold.mWorldSpaceNormal;
    const float gap = normal.Dot(manifold.mRelativeContactPointsOn2[index] - manifold.mRelativeContactPointsOn1[index]);
    if (gap <= driver::touching_gap) return true;
    const JPH::RVec3 at = manifold.GetWorldSpaceContactPointOn1(index);
    return gap <= driver::touching_gap + duration * normal.Dot(a.GetPointVelocity(at) - b.GetPointVelocity(at));
}

}  // namespace

SceneWorld::SceneWorld(JPH::PhysicsSystem& system, Scene& scene, const Options& options)
    : ChainedListener(system),
      system_(system),
      engine_(system, options, PassingPairs::Owner::islands),
      driver_(scene, engine_, *this),
      hook_(system, [this](const Step& step) { before_step(step); }) {}

template <class Visit>
void SceneWorld::for_each_active(const Visit& visit) {
    const JPH::BodyID* active = system_.GetActiveBodiesUnsafe(JPH::EBodyType::RigidBody);
    for (const JPH::BodyID id : std::span(active, system_.GetNumActiveBodies(JPH::EBodyType::RigidBody))) {
        if (IslandBody* body = find(id)) visit(*body);
    }
}

Status SceneWorld::step() {
    for_each_active([&](IslandBody& body) {
        if (!body.is_held) driver_.bodies().note_awake(body);
    });
    // With nothing awake, an update may take no step, and what the game has put to sleep must still be reported.
    const bool is_still = system_.GetNumActiveBodies(JPH::EBodyType::RigidBody) == 0;
    return driver_.step(touches_, std::exchange(has_stepped_, false) || is_still);
}

void SceneWorld::before_step(const Step& step) {
    has_stepped_ = true;
    step_duration_ = step.duration;
    for_each_active([&](IslandBody& body) {
        body.actor->before_step(step);
        if (!body.is_held) driver_.bodies().note_awake(body);
    });
}

SceneWorld::IslandBody* SceneWorld::find(JPH::BodyID id) const {
    return id.GetIndex() < slots_.size() && slots_[id.GetIndex()].id == id ? slots_[id.GetIndex()].body : nullptr;
}

void SceneWorld::enrol(IslandBody& body) {
    const JPH::BodyID id = body.actor->key();
    if (id.GetIndex() >= slots_.size()) slots_.resize(id.GetIndex() + 1);
    slots_[id.GetIndex()] = {id, &body};
}

void SceneWorld::forget(const IslandBody& body) {
    const JPH::BodyID id = body.actor->key();
    slots_[id.GetIndex()] = {};
    passing_.erase(passing_.lower_bound({id, JPH::BodyID(0)}), passing_.upper_bound({id, JPH::BodyID()}));
}

bool SceneWorld::is_asleep(std::uint64_t prop) const {
    const JPH::BodyLockRead lock(system_.GetBodyLockInterface(), id_of_prop(prop));
    return lock.SucceededAndIsInBroadPhase() && lock.GetBody().IsDynamic() && !lock.GetBody().IsActive();
}

void SceneWorld::set_passing(const IslandBody& body, std::uint64_t prop, bool passes) {
    const std::pair pair(body.actor->key(), id_of_prop(prop));
    if (passes) {
        passing_.insert(pair);
    } else {
        passing_.erase(pair);
    }
    // Jolt does not ask again about a pair that has barely moved.
    system_.GetBodyInterface().InvalidateContactCache(pair.first);
}

void SceneWorld::set_velocity(std::uint64_t prop, Vec3 velocity) {
    JPH::BodyInterface& bodies = system_.GetBodyInterface();
    if (bodies.IsAdded(id_of_prop(prop))) bodies.SetLinearVelocity(id_of_prop(prop), to_jolt(velocity));
}

bool SceneWorld::passes_through(JPH::BodyID a, JPH::BodyID b) const {
    return passing_.contains({a, b}) || passing_.contains({b, a});
}

void SceneWorld::note_contact(const JPH::Body& a, const JPH::Body& b, const JPH::ContactManifold& manifold) {
    if (!a.IsDynamic() && !b.IsDynamic()) return;
    const IslandBody* own = find(a.GetID());
    const IslandBody* other = find(b.GetID());
    if (own == nullptr && other == nullptr) return;
    const bool is_swapped = own == nullptr || (other != nullptr && other->island < own->island);
    if (is_swapped) std::swap(own, other);

    driver::Touches::Pair pair{.island = own->island};
    if (other != nullptr) pair.other = other->island;
    const Vec3 normal = to_sunder(is_swapped ? manifold.mWorldSpaceNormal : -manifold.mWorldSpaceNormal);
    const JPH::ContactPoints& points =
        is_swapped ? manifold.mRelativeContactPointsOn2 : manifold.mRelativeContactPointsOn1;

    const std::size_t list = (a.GetID().GetIndex() + b.GetID().GetIndex()) % list_count;
    const std::scoped_lock lock(touch_locks_[list]);
    for (JPH::uint i = 0; i < points.size(); ++i) {
        if (!will_touch(a, b, manifold, i, step_duration_)) continue;
        const JPH::RVec3 at = manifold.mBaseOffset + points[i];
        if (other == nullptr) pair.prop = prop_of(is_swapped ? a : b, at);
        touches_[list].add(pair, {to_sunder(JPH::Vec3(at)), normal});
    }
}

}  // namespace sunder::jolt::detail
