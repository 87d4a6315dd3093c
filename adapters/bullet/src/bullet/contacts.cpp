#include "bullet/contacts.hpp"

#include <algorithm>

namespace sunder::bullet::detail {
namespace {

struct Waker : btBroadphaseAabbCallback {
    bool process(const btBroadphaseProxy* proxy) override {
        static_cast<const btCollisionObject*>(proxy->m_clientObject)->activate();
        return true;
    }
};

struct DeepestContact : btCollisionWorld::ContactResultCallback {
    btScalar addSingleResult(btManifoldPoint& point, const btCollisionObjectWrapper* /*a*/, int /*a_part*/,
                             int /*a_index*/, const btCollisionObjectWrapper* /*b*/, int /*b_part*/,
                             int /*b_index*/) override {
        depth = std::max(depth, -point.getDistance());
        return 0;
    }

    btScalar depth = 0;
};

/// A manifold also keeps points that are only near.
bool is_touching(const btPersistentManifold& manifold) {
    for (int i = 0; i < manifold.getNumContacts(); ++i) {
        const btManifoldPoint& point = manifold.getContactPoint(i);
        if (point.getDistance() <= 0 || point.getAppliedImpulse() > 0) return true;
    }
    return false;
}

}  // namespace

btDbvtVolume world_bounds(const btCollisionObject& object) {
    btVector3 low;
    btVector3 high;
    object.getCollisionShape()->getAabb(object.getWorldTransform(), low, high);
    return btDbvtVolume::FromMM(low, high);
}

btDbvtVolume world_bounds(const btDbvtVolume& box, const btTransform& to_world) {
    btVector3 low;
    btVector3 high;
    btTransformAabb(box.Mins(), box.Maxs(), 0, to_world, low, high);
    return btDbvtVolume::FromMM(low, high);
}

void wake_within(btCollisionWorld& world, const btDbvtVolume& box) {
    Waker waker;
    world.getBroadphase()->aabbTest(box.Mins(), box.Maxs(), waker);
}

void drop_contacts(btCollisionWorld& world, btCollisionObject& a, btCollisionObject& b) {
    btOverlappingPairCache& pairs = *world.getPairCache();
    btBroadphasePair* pair = pairs.findPair(a.getBroadphaseHandle(), b.getBroadphaseHandle());
    if (pair != nullptr) pairs.cleanOverlappingPair(*pair, world.getDispatcher());
}

btScalar overlap_depth(btCollisionWorld& world, btCollisionObject& a, btCollisionObject& b) {
    DeepestContact deepest;
    world.contactPairTest(&a, &b, deepest);
    return deepest.depth;
}

bool has_contact(btCollisionWorld& world, const btCollisionObject& object,
                 const std::function<bool(const btCollisionObject&)>& counts) {
    btDispatcher& dispatcher = *world.getDispatcher();
    for (int i = 0; i < dispatcher.getNumManifolds(); ++i) {
        const btPersistentManifold& manifold = *dispatcher.getManifoldByIndexInternal(i);
        if (manifold.getBody0() != &object && manifold.getBody1() != &object) continue;
        const btCollisionObject& other = manifold.getBody0() == &object ? *manifold.getBody1() : *manifold.getBody0();
        if (other.hasContactResponse() && is_touching(manifold) && counts(other)) return true;
    }
    return false;
}

}  // namespace sunder::bullet::detail
