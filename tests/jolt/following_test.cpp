// The tests of `following.hpp` and `structures.hpp`, in Jolt.
#include "adapters/following.hpp"

#include "adapters/structures.hpp"
#include "jolt/jolt_world.hpp"

#include <Jolt/Physics/Collision/CastResult.h>
#include <Jolt/Physics/Collision/CollisionCollectorImpl.h>
#include <Jolt/Physics/Collision/RayCast.h>

namespace sunder::test {
namespace {

struct InJolt {
    using World = test::World;
    using Prop = test::Prop;

    static constexpr Floor no_floor = Floor::none;
    static constexpr Floor plane_floor = Floor::plane;

    static Vec3 point_of(JPH::Vec3Arg v) { return {v.GetX(), v.GetY(), v.GetZ()}; }

    static std::vector<Leaf> leaves(const Prop& prop, IslandId island) {
        const JPH::Body& piece = prop.piece(island);
        JPH::AllHitCollisionCollector<JPH::TransformedShapeCollector> found;
        piece.GetTransformedShape().CollectTransformedShapes(piece.GetWorldSpaceBounds(), found);
        std::vector<Leaf> all;
        for (const JPH::TransformedShape& leaf : found.mHits) {
            all.push_back({leaf.mShape.GetPtr(), point_of(JPH::Vec3(leaf.mShapePositionCOM))});
        }
        return all;
    }

    static const JPH::Shape* shape(const Prop& prop, IslandId island) { return prop.piece(island).GetShape(); }
    static bool is_awake(const Prop& prop, IslandId island) { return prop.piece(island).IsActive(); }
    static Vec3 velocity(const Prop& prop, IslandId island) { return point_of(prop.piece(island).GetLinearVelocity()); }

    static float mass(const Prop& prop, IslandId island) {
        const JPH::Body& piece = prop.piece(island);
        return piece.IsDynamic() ? 1 / piece.GetMotionProperties()->GetInverseMass() : 0;
    }

    static std::optional<float> probe(World& world, Vec3 from, Vec3 to) {
        JPH::RayCastResult hit;
        const JPH::RRayCast ray(JPH::RVec3(vector_of(from)), vector_of(to) - vector_of(from));
        if (!world.system().GetNarrowPhaseQuery().CastRay(ray, hit)) return std::nullopt;
        return hit.mFraction * apart(from, to);
    }
};

}  // namespace

INSTANTIATE_TYPED_TEST_SUITE_P(Jolt, Following, InJolt);
INSTANTIATE_TYPED_TEST_SUITE_P(Jolt, Structures, InJolt);

}  // namespace sunder::test
