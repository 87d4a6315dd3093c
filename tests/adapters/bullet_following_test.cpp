// The tests of `following.hpp` and `structures.hpp`, in Bullet.
#include "adapters/bullet_world.hpp"
#include "adapters/following.hpp"
#include "adapters/structures.hpp"

namespace sunder::test {
namespace {

struct InBullet {
    using World = test::World;
    using Prop = test::Prop;

    static constexpr Floor no_floor = Floor::none;
    static constexpr Floor plane_floor = Floor::plane;

    static Vec3 point_of(const btVector3& v) { return {v.x(), v.y(), v.z()}; }

    static Leaf leaf_of(const btCollisionShape* shape, const btTransform& frame) {
        const auto& hull = *static_cast<const btConvexHullShape*>(shape);
        btVector3 sum(0, 0, 0);
        for (int i = 0; i < hull.getNumPoints(); ++i) {
            sum += hull.getUnscaledPoints()[i];
        }
        return {shape, point_of(frame * (sum / static_cast<btScalar>(hull.getNumPoints())))};
    }

    static std::vector<Leaf> leaves(const Prop& prop, IslandId island) {
        const btTransform& frame = prop.rigid.rigid_body(island)->getWorldTransform();
        if (!shape(prop, island)->isCompound()) return {leaf_of(shape(prop, island), frame)};
        const auto& compound = *static_cast<const btCompoundShape*>(shape(prop, island));
        std::vector<Leaf> all;
        all.reserve(static_cast<std::size_t>(compound.getNumChildShapes()));
        for (int i = 0; i < compound.getNumChildShapes(); ++i) {
            all.push_back(leaf_of(compound.getChildShape(i), frame * compound.getChildTransform(i)));
        }
        return all;
    }

    static const btCollisionShape* shape(const Prop& prop, IslandId island) {
        return prop.rigid.rigid_body(island)->getCollisionShape();
    }

    static bool is_awake(const Prop& prop, IslandId island) { return prop.rigid.rigid_body(island)->isActive(); }
    static float mass(const Prop& prop, IslandId island) { return prop.rigid.rigid_body(island)->getMass(); }

    static Vec3 velocity(const Prop& prop, IslandId island) {
        return point_of(prop.rigid.rigid_body(island)->getLinearVelocity());
    }

    static std::optional<float> probe(World& world, Vec3 from, Vec3 to) {
        btCollisionWorld::ClosestRayResultCallback ray(vector_of(from), vector_of(to));
        world.dynamics.rayTest(vector_of(from), vector_of(to), ray);
        return ray.hasHit() ? std::optional(ray.m_closestHitFraction * apart(from, to)) : std::nullopt;
    }
};

}  // namespace

INSTANTIATE_TYPED_TEST_SUITE_P(Bullet, Following, InBullet);
INSTANTIATE_TYPED_TEST_SUITE_P(Bullet, Structures, InBullet);

}  // namespace sunder::test
