#include "bullet/props.hpp"

#include "bullet/convert.hpp"

namespace sunder::bullet::detail {
namespace {

std::uint64_t id_of_prop(const btCollisionObject& object) {
    const btBroadphaseProxy* proxy = object.getBroadphaseHandle();
    return proxy == nullptr ? 0 : static_cast<std::uint64_t>(proxy->getUid());
}

bool is_moved_by_contacts(const btCollisionObject& object) {
    return !object.isStaticOrKinematicObject() && object.isActive();
}

}  // namespace

btRigidBody* Props::find(std::uint64_t id) {
    const btCollisionObjectArray& objects = world_.getCollisionObjectArray();
    if (const auto seen = indices_.find(id); seen != indices_.end()) {
        const int index = seen->second;
        if (index < objects.size() && id_of_prop(*objects[index]) == id) return btRigidBody::upcast(objects[index]);
    }
    if (indices_.size() > static_cast<std::size_t>(objects.size())) indices_.clear();
    for (int index = 0; index < objects.size(); ++index) {
        if (id_of_prop(*objects[index]) != id) continue;
        indices_[id] = index;
        return btRigidBody::upcast(objects[index]);
    }
    return nullptr;
}

Prop Props::before_solver(const btCollisionObject& object, const btVector3& local_point) {
    Prop prop{.id = id_of_prop(object)};
    const btRigidBody* body = btRigidBody::upcast(&object);
    if (body == nullptr) return prop;
    const bool has_mass = !body->isStaticOrKinematicObject() && body->getInvMass() > 0;
    if (has_mass) prop.mass = static_cast<float>(1 / body->getInvMass());
    if (!body->isActive()) return prop;

    btVector3 velocity = body->getLinearVelocity();
    btVector3 spin = body->getAngularVelocity();
    if (has_mass) {
        if (!has_impulses_) sum_impulses();
        const Impulse& impulse = impulses_[body];
        velocity -= impulse.linear * body->getLinearFactor() * body->getInvMass();
        spin -= body->getInvInertiaTensorWorld() * impulse.angular * body->getAngularFactor();
    }
    prop.velocity = to_sunder(velocity + spin.cross(body->getWorldTransform().getBasis() * local_point));
    return prop;
}

void Props::sum_impulses() {
    has_impulses_ = true;
    impulses_.clear();
    const auto add = [&](const btCollisionObject& object, const btVector3& local_point, const btVector3& impulse) {
        if (!is_moved_by_contacts(object)) return;
        Impulse& sum = impulses_[&object];
        sum.linear += impulse;
        sum.angular += (object.getWorldTransform().getBasis() * local_point).cross(impulse);
    };
    btDispatcher& dispatcher = *world_.getDispatcher();
    for (int i = 0; i < dispatcher.getNumManifolds(); ++i) {
        const btPersistentManifold& manifold = *dispatcher.getManifoldByIndexInternal(i);
        for (int k = 0; k < manifold.getNumContacts(); ++k) {
            const btManifoldPoint& point = manifold.getContactPoint(k);
            if (point.m_appliedImpulse == 0) continue;
            btVector3 impulse = point.m_normalWorldOnB * point.m_appliedImpulse;
            // A direction that the solver has not used is not set.
            if (point.m_appliedImpulseLateral1 != 0)
                impulse += point.m_lateralFrictionDir1 * point.m_appliedImpulseLateral1;
            if (point.m_appliedImpulseLateral2 != 0)
                impulse += point.m_lateralFrictionDir2 * point.m_appliedImpulseLateral2;
            add(*manifold.getBody0(), point.m_localPointA, impulse);
            add(*manifold.getBody1(), point.m_localPointB, -impulse);
        }
    }
}

}  // namespace sunder::bullet::detail
