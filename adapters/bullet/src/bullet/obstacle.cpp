// Bullet's own ray finds a convex shape at its margin, where a polyhedron has no contacts yet, and now and then misses
// a thin one. So the segment is clipped by the faces of a shape that has them.
#include "bullet/obstacle.hpp"

#include <BulletCollision/CollisionShapes/btConvexPolyhedron.h>
#include <BulletCollision/NarrowPhaseCollision/btRaycastCallback.h>

#include <algorithm>
#include <array>

namespace sunder::bullet::detail {
namespace {

btDbvtVolume box_around(const btVector3& from, const btVector3& to) {
    const std::array ends{from, to};
    return btDbvtVolume::FromPoints(ends.data(), 2);
}

class ObstacleFinder final : public btBroadphaseAabbCallback {
public:
    ObstacleFinder(const btRigidBody& body, const btVector3& from, const btVector3& to) : body_(body), ray_(from, to) {
        ray_.m_collisionFilterGroup = body.getBroadphaseHandle()->m_collisionFilterGroup;
        ray_.m_collisionFilterMask = body.getBroadphaseHandle()->m_collisionFilterMask;
        // The default test of a convex shape is only good to 0.01.
        ray_.m_flags = btTriangleRaycastCallback::kF_UseGjkConvexCastRaytest;
    }

    bool process(const btBroadphaseProxy* proxy) override {
        auto& other = *static_cast<btCollisionObject*>(proxy->m_clientObject);
        const bool counts = other.isStaticOrKinematicObject() && other.hasContactResponse() &&
                            ray_.needsCollision(other.getBroadphaseHandle()) && body_.checkCollideWith(&other);
        if (counts) test(other, *other.getCollisionShape(), other.getWorldTransform());
        return true;
    }

    std::optional<Obstacle> nearest() const {
        if (!ray_.hasHit()) return std::nullopt;
        return Obstacle{ray_.m_hitPointWorld, ray_.m_hitNormalWorld,
                        ray_.m_collisionObject->getCollisionShape()->isConvex()};
    }

private:
    struct ChildTester final : btDbvt::ICollide {
        ChildTester(ObstacleFinder& its_finder, btCollisionObject& its_object, const btCompoundShape& its_compound,
                    const btTransform& its_frame)
            : finder(its_finder), object(its_object), compound(its_compound), frame(its_frame) {}

        using btDbvt::ICollide::Process;
        void Process(const btDbvtNode* leaf) override {
            const int child = leaf->dataAsInt;
            finder.test(object, *compound.getChildShape(child), frame * compound.getChildTransform(child));
        }

        ObstacleFinder& finder;
        btCollisionObject& object;
        const btCompoundShape& compound;
        const btTransform& frame;
    };

    void test(btCollisionObject& object, const btCollisionShape& shape, const btTransform& frame) {
        const btVector3 from = frame.invXform(ray_.m_rayFromWorld);
        const btVector3 to = frame.invXform(ray_.m_rayToWorld);
        if (shape.isCompound()) {
            const auto& compound = static_cast<const btCompoundShape&>(shape);
            if (const btDbvt* tree = compound.getDynamicAabbTree()) {
                ChildTester tester(*this, object, compound, frame);
                tree->collideTV(tree->m_root, box_around(from, to), tester);
                return;
            }
        } else if (shape.isPolyhedral()) {
            if (const auto* solid = static_cast<const btPolyhedralConvexShape&>(shape).getConvexPolyhedron()) {
                clip(object, *solid, frame, from, to);
                return;
            }
        }
        const btQuaternion& unturned = btQuaternion::getIdentity();
        btCollisionWorld::rayTestSingle(btTransform(unturned, ray_.m_rayFromWorld),
                                        btTransform(unturned, ray_.m_rayToWorld), &object, &shape, frame, ray_);
    }

    /// The segment is in the solid's frame. One that starts inside does not enter.
    void clip(const btCollisionObject& object, const btConvexPolyhedron& solid, const btTransform& frame,
              const btVector3& from, const btVector3& to) {
        btScalar entry = -1;
        btScalar exit = ray_.m_closestHitFraction;
        btVector3 entry_normal(0, 0, 0);
        for (int face = 0; face < solid.m_faces.size(); ++face) {
            const btScalar* plane = solid.m_faces[face].m_plane;
            const btVector3 normal(plane[0], plane[1], plane[2]);
            const btScalar before = normal.dot(from) + plane[3];
            const btScalar after = normal.dot(to) + plane[3];
            if (before > 0 && after > 0) return;
            if (before <= 0 && after <= 0) continue;
            const btScalar crossing = before / (before - after);
            if (after > 0) {
                exit = std::min(exit, crossing);
            } else if (crossing > entry) {
                entry = crossing;
                entry_normal = normal;
            }
        }
        if (entry < 0 || entry > exit) return;
        btCollisionWorld::LocalRayResult hit(&object, nullptr, frame.getBasis() * entry_normal, entry);
        ray_.addSingleResult(hit, true);
    }

    const btRigidBody& body_;
    btCollisionWorld::ClosestRayResultCallback ray_;
};

}  // namespace

std::optional<Obstacle> first_obstacle(btCollisionWorld& world, const btRigidBody& body, const btVector3& from,
                                       const btVector3& to) {
    const btDbvtVolume box = box_around(from, to);
    ObstacleFinder finder(body, from, to);
    world.getBroadphase()->aabbTest(box.Mins(), box.Maxs(), finder);
    return finder.nearest();
}

}  // namespace sunder::bullet::detail
