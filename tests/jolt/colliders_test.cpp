// That Jolt takes the colliders, and makes the same solids of them.
#include "jolt/jolt_world.hpp"
#include "script/subjects.hpp"

#ifdef SUNDER_READS_MODELS
#include "adapters/shared_models.hpp"
#endif

#include <Jolt/Physics/Collision/CollisionCollectorImpl.h>
#include <Jolt/Physics/Collision/Shape/ConvexHullShape.h>
#include <Jolt/Physics/Collision/Shape/SphereShape.h>

namespace sunder::test {
namespace {

float diagonal_of(const Asset& asset) {
    return distance(vector_of(asset.report().bounds_max), vector_of(asset.report().bounds_min));
}

float distance_to_nearest_corner(JPH::Vec3Arg point, const Hull& hull) {
    float nearest = FLT_MAX;
    for (const Vec3 corner : hull.points) {
        nearest = std::min(nearest, distance(point, vector_of(hull.origin) + vector_of(corner)));
    }
    return nearest;
}

/// It must be a hull, not the box that stands in for one that Jolt refuses, with the collider's volume and corners.
void expect_same_solid(const JPH::Body& piece, const Hull& hull) {
    JPH::AllHitCollisionCollector<JPH::TransformedShapeCollector> leaves;
    piece.GetTransformedShape().CollectTransformedShapes(piece.GetWorldSpaceBounds(), leaves);
    ASSERT_EQ(leaves.mHits.size(), 1);
    const JPH::TransformedShape& leaf = leaves.mHits[0];
    ASSERT_EQ(leaf.mShape->GetSubType(), JPH::EShapeSubType::ConvexHull);
    const double volume = Shape{hull.points, hull.indices}.volume();
    EXPECT_NEAR(piece.GetShape()->GetVolume() / volume, 1, 0.02);

    const auto& solid = static_cast<const JPH::ConvexHullShape&>(*leaf.mShape);
    const float size = piece.GetWorldSpaceBounds().GetSize().Length();
    for (JPH::uint i = 0; i < solid.GetNumPoints(); ++i) {
        const JPH::Vec3 corner(leaf.GetCenterOfMassTransform() * (leaf.GetShapeScale() * solid.GetPoint(i)));
        ASSERT_LT(distance_to_nearest_corner(corner, hull), 1e-3F * size);
    }
}

void expect_accepted_and_quiet(const Asset& asset) {
    World world(Floor::none);
    Prop prop(world, asset);
    prop.break_all_bonds();
    ASSERT_EQ(prop.body.island_count(), prop.body.fragment_count());
    for (const Island& island : islands_of(prop.body)) {
        expect_same_solid(prop.piece(island.id), must(prop.body.hulls(island.id))[0]);
    }

    world.step();
    const float size = diagonal_of(asset);
    for (const Island& island : islands_of(prop.body)) {
        const JPH::Body& piece = prop.piece(island.id);
        EXPECT_LT(piece.GetLinearVelocity().Length(), 0.01F * size);
        EXPECT_LT(distance(center_of(piece), vector_of(must(prop.body.mass(island.id)).center)), 2e-4F * size);
    }
}

TEST(JoltColliders, OfBuiltInSubjectsAreAcceptedAndDoNotPopApart) {
    for (const std::string_view name : script::builtin_names()) {
        const script::Subject subject = must(script::builtin_subject(name));
        SCOPED_TRACE(name);
        expect_accepted_and_quiet(must(bake(subject.parts, subject.options)));
    }
}

TEST(JoltColliders, OfAnySizeOrThinnessAreAccepted) {
    for (const float size : {0.001F, 1.0F, 1000.0F}) {
        SCOPED_TRACE(size);
        for (const Shape& shape : {ball(), square(), box({}, {0.5F, 0.5F, 0.0005F})}) {
            expect_accepted_and_quiet(bake_shape(shape.turned(1).scaled({size, size, size}), flat(12)));
        }
    }
}

TEST(JoltColliders, OneTooFlatForAHullStillGetsASolid) {
    World world(Floor::plane);
    const Shape foil = box({}, {0.5F, 1e-12F, 0.5F});
    const MassProperties mass{.mass = 1, .inertia = {0.1F, 0, 0, 0, 0.2F, 0, 0, 0, 0.1F}};
    const auto hull = must(jolt::RigidHull::create(world.system(), {{}, foil.positions, foil.indices}, mass,
                                                   placed_at({0, 1, 0}), in_layers()));
    EXPECT_GT(world.body(hull.rigid_body()).GetShape()->GetInnerRadius(), 0);
    EXPECT_TRUE(world.settle(10));
    EXPECT_NEAR(center_of(world.body(hull.rigid_body())).GetY(), 0, 0.001F);
}

#ifdef SUNDER_READS_MODELS

using JoltModels = SharedModels;

TEST_F(JoltModels, EveryColliderIsAcceptedAndNonePopsApart) {
    for (const std::string& file : files()) {
        SCOPED_TRACE(file);
        expect_accepted_and_quiet(bake_model(file));
    }
}

TEST_F(JoltModels, ComeToRestOnAMeshFloorIntactAndThenInPieces) {
    for (const std::string& file : files()) {
        SCOPED_TRACE(file);
        const Asset asset = bake_to_size(file, 2);
        World world(Floor::mesh);
        Prop prop(world, asset, placed_at({0, -asset.report().bounds_min.y, 0}));
        EXPECT_TRUE(world.settle(60));
        prop.break_all_bonds({.radial_speed = 1, .spin = 3});
        EXPECT_TRUE(world.settle(30));
        for (const JPH::Body* piece : prop.pieces()) {
            EXPECT_GT(center_of(*piece).GetY(), -world.system().GetPhysicsSettings().mPenetrationSlop);
        }
    }
}

TEST_F(JoltModels, AFigureThatTopplesOnAMeshFloorStaysAboveIt) {
    const Asset knight = bake_to_size("characters/kaykit_knight.glb", 2);
    for (int turn = 0; turn < 12; ++turn) {
        SCOPED_TRACE(turn);
        World world(Floor::mesh);
        const JPH::Vec3 place(0, -knight.report().bounds_min.y, 0);
        Prop prop(world, knight, placed_at(place, JPH::Vec3::sAxisY(), 0.5F * static_cast<float>(turn)));
        EXPECT_TRUE(world.settle(60));
        prop.break_all_bonds();
        for (const JPH::Body* piece : prop.pieces()) {
            EXPECT_GT(center_of(*piece).GetY(), -world.system().GetPhysicsSettings().mPenetrationSlop);
        }
    }
}

/// How far along z a ball is a second after it was thrown at the wall from z = 2. Unhindered, it would be near -2.
float depth_of_ball(World& world, float x, float y) {
    JPH::BodyCreationSettings settings(new JPH::SphereShape(0.25F), {x, y, 2}, JPH::Quat::sIdentity(),
                                       JPH::EMotionType::Dynamic, game::moving_layer);
    settings.mLinearVelocity = {0, 0, -4};
    const JPH::BodyID id = world.system().GetBodyInterface().CreateAndAddBody(settings, JPH::EActivation::Activate);
    world.step(60);
    return center_of(world.body(id)).GetZ();
}

TEST_F(JoltModels, ABallPassesThroughTheWindowAndIsStoppedByTheWallBesideIt) {
    World world(Floor::none);
    const Prop wall(world, bake_model("props/wall_window.glb"), identity_matrix, {.hold_standing = true});
    EXPECT_LT(depth_of_ball(world, 0, 2.1F), -1.8F);
    EXPECT_GT(depth_of_ball(world, 1.5F, 2.1F), 0.4F);
}

#endif

}  // namespace
}  // namespace sunder::test
