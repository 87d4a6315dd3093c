#include "bullet/scene_world.hpp"

#include <algorithm>
#include <utility>

namespace sunder::bullet::detail {
namespace {

/// Where the point is on one of the two bodies, now that the step has moved that.
btVector3 place_of(const btPersistentManifold& manifold, const btManifoldPoint& point, bool is_on_second) {
    const btCollisionObject& first = *manifold.getBody0();
    // The contact that a swept sphere foresees is at the sphere's centre.
    const bool is_foreseen = first.getCcdMotionThreshold() > 0 && point.m_localPointA.isZero();
    if (!is_on_second && !is_foreseen) return first.getWorldTransform() * point.m_localPointA;
    const btVector3 on_second = manifold.getBody1()->getWorldTransform() * point.m_localPointB;
    return is_foreseen ? on_second - point.m_normalWorldOnB * first.getCcdSweptSphereRadius() : on_second;
}

}  // namespace

SceneWorld::SceneWorld(btDynamicsWorld& world, Scene& scene, const Options& options)
    : engine_{world, options},
      props_(world),
      driver_(scene, engine_, *this),
      hook_(world, [this](btScalar duration) { after_step(duration); }) {}

template <class Predicate>
void SceneWorld::end_passing_if(const Predicate& ends) {
    std::erase_if(passing_, [&](const Passing& pair) {
        if (!ends(pair)) return false;
        pair.island->setIgnoreCollisionCheck(pair.address, false);
        return true;
    });
}

Status SceneWorld::step() {
    // Another body may be given the address of one that is gone.
    end_passing_if([&](const Passing& pair) { return props_.find(pair.prop) != pair.address; });
    return driver_.step({&touches_, 1}, std::exchange(has_stepped_, false));
}

void SceneWorld::after_step(btScalar duration) {
    has_stepped_ = true;
    props_.start_step();
    btDispatcher& dispatcher = *engine_.world.getDispatcher();
    for (int i = 0; i < dispatcher.getNumManifolds(); ++i) {
        const btPersistentManifold& manifold = *dispatcher.getManifoldByIndexInternal(i);
        if (manifold.getNumContacts() > 0) note_contacts(manifold);
    }
    for (IslandBody* body : driver_.bodies().awake()) {
        body->actor->after_step(duration);
    }
}

void SceneWorld::note_contacts(const btPersistentManifold& manifold) {
    const btCollisionObject& a = *manifold.getBody0();
    const btCollisionObject& b = *manifold.getBody1();
    IslandBody* own = find(&a);
    IslandBody* other = find(&b);
    if (own == nullptr && other == nullptr) return;
    // An island is still listed in the tick in which it falls asleep.
    const auto is_moving = [](const btCollisionObject& object, const IslandBody* body) {
        return !object.isStaticOrKinematicObject() && (object.isActive() || (body != nullptr && body->is_listed));
    };
    if (!is_moving(a, own) && !is_moving(b, other)) return;
    if (!a.hasContactResponse() || !b.hasContactResponse()) return;
    const bool is_swapped = own == nullptr || (other != nullptr && other->island < own->island);
    if (is_swapped) std::swap(own, other);

    driver::Touches::Pair pair{.island = own->island};
    if (other != nullptr) pair.other = other->island;
    for (int i = 0; i < manifold.getNumContacts(); ++i) {
        const btManifoldPoint& point = manifold.getContactPoint(i);
        if (point.getDistance() > driver::touching_gap && point.getAppliedImpulse() <= 0) continue;
        if (other == nullptr) {
            pair.prop = is_swapped ? props_.before_solver(a, point.m_localPointA)
                                   : props_.before_solver(b, point.m_localPointB);
        }
        const btVector3& normal = point.m_normalWorldOnB;
        touches_.add(pair,
                     {to_sunder(place_of(manifold, point, is_swapped)), to_sunder(is_swapped ? -normal : normal)});
    }
}

SceneWorld::IslandBody* SceneWorld::find(const btCollisionObject* object) const {
    const auto found = islands_.find(object);
    return found == islands_.end() ? nullptr : found->second;
}

void SceneWorld::enrol(IslandBody& body) {
    islands_.emplace(body.actor->key(), &body);
    body.actor->call_while_awake([this, &body] { driver_.bodies().note_awake(body); });
}

void SceneWorld::forget(const IslandBody& body) {
    islands_.erase(body.actor->key());
    end_passing_if([&](const Passing& pair) { return pair.island == body.actor->key(); });
}

bool SceneWorld::is_asleep(std::uint64_t prop) {
    const btRigidBody* body = props_.find(prop);
    return body != nullptr && !body->isStaticOrKinematicObject() && body->getActivationState() == ISLAND_SLEEPING;
}

void SceneWorld::set_passing(const IslandBody& body, std::uint64_t prop, bool passes) {
    btRigidBody& island = body.actor->body();
    end_passing_if([&](const Passing& pair) { return pair.island == &island && pair.prop == prop; });
    btRigidBody* other = passes ? props_.find(prop) : nullptr;
    if (other == nullptr) return;
    island.setIgnoreCollisionCheck(other, true);
    drop_contacts(engine_.world, island, *other);
    passing_.push_back({&island, prop, other});
}

void SceneWorld::set_velocity(std::uint64_t prop, Vec3 velocity) {
    btRigidBody* body = props_.find(prop);
    if (body == nullptr) return;
    body->setLinearVelocity(to_bullet(velocity));
    body->activate();
}

}  // namespace sunder::bullet::detail
