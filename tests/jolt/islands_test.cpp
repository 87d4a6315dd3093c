// That the rigid bodies are the body's islands, and what the adapter answers about them.
#include "jolt/jolt_world.hpp"

#include <Jolt/Core/JobSystemThreadPool.h>
#include <Jolt/Physics/Collision/CastResult.h>
#include <Jolt/Physics/Collision/RayCast.h>

#include <limits>

namespace sunder::test {
namespace {

using jolt::RigidHull;
using jolt::RigidIslands;

void expect_mass(const JPH::Body& piece, const MassProperties& mass) {
    const JPH::MotionProperties& motion = *piece.GetMotionProperties();
    EXPECT_NEAR(motion.GetInverseMass() * mass.mass, 1, 1e-5);
    const JPH::Mat44 axes = JPH::Mat44::sRotation(motion.GetInertiaRotation());
    const JPH::Mat44 tensor = axes.PreScaled(motion.GetInverseInertiaDiagonal().Reciprocal()) * axes.Transposed();
    const float trace = mass.inertia[0] + mass.inertia[4] + mass.inertia[8];
    for (JPH::uint i = 0; i < mass.inertia.size(); ++i) {
        EXPECT_NEAR(tensor(i / 3, i % 3), mass.inertia[i], 1e-3F * trace);
    }
}

void expect_mirrored(const Prop& prop, const Island& island) {
    const JPH::Body& piece = prop.piece(island.id);
    EXPECT_EQ(prop.rigid.island_of(piece.GetID()), island.id);
    EXPECT_TRUE(piece.IsInBroadPhase());
    EXPECT_EQ(piece.IsKinematic(), island.anchored);
    EXPECT_EQ(piece.GetObjectLayer(), island.anchored ? game::still_layer : game::moving_layer);

    const MassProperties mass = must(prop.body.mass(island.id));
    EXPECT_LT(distance(center_of(piece), in_world(must(prop.rigid.rest_to_world(island.id)), mass.center)),
              center_tolerance(mass));
    if (!island.anchored) expect_mass(piece, mass);
}

TEST(JoltIslands, AHeldOneIsWhereItWasPutToTheLastBit) {
    World world(Floor::none);
    const Matrix start = placed_at({78.3F, 0, -5}, {0, 1, 0}, 0.7F);
    Prop prop(world, anchored_column(), start);
    expect_exact_placements(prop, start, placed_at({78.4F, 0, -5}, {0, 1, 0}, 0.8F), [&] { world.step(); });
}

TEST(JoltIslands, AreExactlyTheBodysAfterRandomBlowsAndCuts) {
    for (std::uint32_t seed = 0; seed < 4; ++seed) {
        World world(Floor::plane);
        std::optional<Prop> prop;
        prop.emplace(world, bake_shape(random_clean_shape(seed), flat(12)), placed_at({0, 2, 0}));
        for (std::uint32_t turn = 100 * seed; turn < 100 * seed + 20; ++turn) {
            SCOPED_TRACE(turn);
            act_and_follow(*prop, turn);
            world.step(2);
            ASSERT_EQ(world.system().GetNumBodies(), 1 + prop->body.island_count());
            for (const Island& island : islands_of(prop->body)) {
                expect_mirrored(*prop, island);
            }
        }
        prop.reset();
        world.step();
        EXPECT_EQ(world.system().GetNumBodies(), 1);
    }
}

TEST(JoltIslands, TwoRunsGiveTheSameBitsThoughOneUsesThreadsAndRestoresItsBody) {
    JPH::JobSystemThreadPool threads(JPH::cMaxPhysicsJobs, JPH::cMaxPhysicsBarriers, 2);
    JPH::TempAllocatorMalloc scratch;
    const Asset asset = bake_builtin("humanoid", 34);
    World world(Floor::thin_box);
    World twin_world(Floor::thin_box);
    Prop prop(world, asset, placed_at({0, 1, 0}));
    Prop twin(twin_world, asset, placed_at({0, 1, 0}));
    for (std::uint32_t turn = 0; turn < 20; ++turn) {
        act_and_follow(prop, turn);
        act_and_follow(twin, turn);
        twin.body = must(Body::restore(asset, snapshot_of(twin.body)));
        for (int frame = 0; frame < 5; ++frame) {
            world.step();
            twin_world.system().Update(1.0F / 60, 1, &scratch, &threads);
        }
    }
    EXPECT_GT(prop.body.island_count(), 10);
    EXPECT_EQ(twin.places(), prop.places());
}

TEST(JoltIslands, APieceThatComesOffIsWhereItsPoseHadIt) {
    World world(Floor::none);
    Prop prop(world, skinned_bar());
    const Matrix upright = placed_at({0, 5, 0}, {0, 0, 1}, JPH::JPH_PI / 2);
    must(prop.body.pose(prop.body.standing(), {&upright, 1}));
    prop.cut(Slice{{0, 5.2F, 0}, {0, 1, 0}});

    JPH::RayCastResult hit;
    ASSERT_TRUE(world.system().GetNarrowPhaseQuery().CastRay({{0, 10, 0}, {0, -10, 0}}, hit));
    EXPECT_EQ(prop.rigid.island_of(hit.mBodyID), prop.outcome.detached.at(0));
    EXPECT_NEAR(hit.mFraction, 0.4F, 0.002F);
}

TEST(JoltIslands, OnlyWhatIsDetachedIsThrown) {
    World world(Floor::none);
    Prop prop(world, bake_shape(box(), flat(4)));
    prop.standing().SetLinearVelocity({0, 0, 1});
    prop.cut(Slice{{0.375F, 0, 0}, {1, 0, 0}}, {.velocity = {0, 1, 0}, .radial_speed = 2, .spin = 4});
    EXPECT_LT(distance(prop.detached().GetLinearVelocity(), {2, 1, 1}), 1e-3F);
    EXPECT_NEAR(prop.detached().GetAngularVelocity().Length(), 3, 1);
    EXPECT_EQ(distance(prop.standing().GetLinearVelocity(), {0, 0, 1}), 0);
}

TEST(JoltIslands, AHeldIslandPassesOnItsMotionHoweverManyStepsAnUpdateHas) {
    for (const int steps_per_frame : {1, 3}) {
        World world(Floor::plane);
        Prop prop(world, bake_shape(box({0, 2, 0}), flat(4)), identity_matrix, {.hold_standing = true});
        for (int frame = 1; frame <= 30; ++frame) {
            must(prop.rigid.place(prop.body.standing(), placed_at({static_cast<float>(frame) / 30, 0, 0})));
            world.step(1, steps_per_frame);
        }
        prop.cut(Slice{{0, 0, 0.3F}, {0, 0, 1}});
        EXPECT_LT(distance(prop.detached().GetLinearVelocity(), {2, 0, 0}), 0.01F);
        EXPECT_TRUE(world.settle(10));
        EXPECT_LT(distance(center_of(prop.standing()), {1, 2, -0.1F}), 1e-4F);
    }
}

TEST(JoltIslands, AHeldIslandArrivesInOneUpdateFromAnyDistance) {
    World world(Floor::none);
    Prop prop(world, anchored_column());
    EXPECT_TRUE(world.settle(2));
    const Matrix far_away = placed_at({40, 0, -9}, {1, 2, 3}, 3);
    must(prop.rigid.place(prop.body.standing(), far_away));
    for (const int frames : {1, 60}) {
        world.step(frames);
        EXPECT_TRUE(is_near(must(prop.rigid.rest_to_world(prop.body.standing())), far_away));
    }
}

TEST(JoltIslands, AnIslandFallsOnlyWhileItIsNotHeld) {
    World world(Floor::plane);
    Prop prop(world, bake_shape(box({0, 2, 0}), flat(4)), identity_matrix, {.hold_standing = true});
    EXPECT_TRUE(world.settle(2));
    for (const bool held : {false, true}) {
        must(prop.rigid.hold_standing(prop.body, held));
        world.step(20);
        EXPECT_NEAR(center_of(prop.standing()).GetY(), 2 - 9.81F / 18, 0.06F);
    }
}

TEST(JoltIslands, ARayMeetsAnIslandWhereItWasPlaced) {
    World world(Floor::none);
    Prop prop(world, bake_shape(box(), flat(4)));
    prop.cut(Slice{{0.25F, 0, 0}, {1, 0, 0}});
    must(prop.rigid.place(prop.outcome.detached.at(0), placed_at({0, 2, 0}, {0, 0, 1}, JPH::JPH_PI / 2)));

    std::optional<WorldHit> hit;
    must(prop.rigid.cast_ray(prop.body, {0.1F, 5, 0.2F}, {0.1F, -5, 0.2F}, hit));
    ASSERT_TRUE(hit);
    EXPECT_EQ(hit->island, prop.outcome.detached.at(0));
    EXPECT_LT(distance(vector_of(hit->point), {0.1F, 2.5F, 0.2F}), 1e-4F);
    EXPECT_LT(distance(vector_of(hit->normal), {0, 1, 0}), 1e-4F);
}

TEST(JoltHulls, APlugFliesAndLands) {
    World world(Floor::plane);
    Prop column(world, anchored_column());
    column.cut(Bore{{0, 1, 1}, {0, 1, -1}, 0.05F});
    const Plug& plug = column.outcome.ejecta.front();
    const Matrix beside = placed_at({2, 0, 0});
    const RigidHull flying = must(RigidHull::create(world.system(), plug.cell, plug.mass, beside, in_layers()));
    expect_mass(world.body(flying.rigid_body()), plug.mass);
    EXPECT_EQ(column.rigid.island_of(flying.rigid_body()), IslandId::none);
    EXPECT_FALSE(flying.touches_anything());

    world.system().GetBodyInterface().SetLinearVelocity(flying.rigid_body(), {0, 0, -6});
    EXPECT_TRUE(world.settle(20));
    EXPECT_TRUE(flying.touches_anything());
    const JPH::Vec3 landed = in_world(flying.rest_to_world(), plug.mass.center);
    EXPECT_NEAR(landed.GetY(), 0, 0.1F);
    EXPECT_LT(landed.GetZ(), -2);
}

TEST(JoltHulls, PlugsFlyOutOfTheirOwnChannel) {
    World world(Floor::none);
    Prop column(world, anchored_column());
    column.cut(Bore{.from = {0, 1, 1}, .to = {0, 1, -1}, .radius = 0.05F, .shatter = 6});
    ASSERT_GT(column.outcome.ejecta.size(), 1U);
    std::vector<RigidHull> plugs;
    for (const Plug& plug : column.outcome.ejecta) {
        plugs.push_back(must(RigidHull::create(world.system(), plug.cell, plug.mass, identity_matrix, in_layers())));
        world.system().GetBodyInterface().SetLinearVelocity(plugs.back().rigid_body(), {1, 0, -3});
        EXPECT_FALSE(plugs.back().touches_anything());
    }
    for (int step = 0; step < 30; ++step) {
        world.step();
    }
    for (const RigidHull& plug : plugs) {
        EXPECT_LT(distance(world.body(plug.rigid_body()).GetLinearVelocity(), {1, 0, -3}), 0.05F);
    }
}

TEST(JoltIslands, AFullSystemRefusesAnOutcomeAndTakesItOnceThereIsRoom) {
    World world(Floor::none, 4);
    const Asset asset = bake_shape(box(), flat(4));
    Prop prop(world, asset);
    std::optional<Prop> other(std::in_place, world, asset, placed_at({5, 0, 0}));
    must(prop.body.strike(prop.body.standing(), Blast{{}, 9, 10}, prop.outcome));
    ASSERT_EQ(prop.body.island_count(), 4);
    EXPECT_EQ(prop.rigid.follow(prop.body, prop.outcome).error().code, ErrorCode::limit_exceeded);
    EXPECT_EQ(world.system().GetNumBodies(), 2);

    other.reset();
    EXPECT_TRUE(prop.rigid.follow(prop.body, prop.outcome));
    EXPECT_EQ(world.system().GetNumBodies(), 4);
    const auto more = RigidIslands::create(world.system(), prop.body, identity_matrix, in_layers());
    EXPECT_EQ(more.error().code, ErrorCode::limit_exceeded);
}

TEST(JoltIslands, BadInputIsRefusedAndChangesNothing) {
    World world(Floor::none);
    Prop prop(world, bake_shape(box(), flat(4)));
    const auto refusal = [&](const Matrix& at, const jolt::Options& options) {
        return RigidIslands::create(world.system(), prop.body, at, options).error();
    };
    EXPECT_EQ(refusal(identity_matrix, {}).code, ErrorCode::invalid_option);
    EXPECT_EQ(refusal(identity_matrix, in_layers({.restitution = 2})).message, "restitution must be from 0 to 1");
    EXPECT_EQ(refusal(Matrix{}, in_layers()).code, ErrorCode::invalid_input);
    const MassProperties mass = must(prop.body.mass(prop.body.standing()));
    EXPECT_FALSE(RigidHull::create(world.system(), {}, mass, identity_matrix, in_layers()));

    EXPECT_TRUE(prop.rigid.rigid_body(IslandId{7}).IsInvalid());
    EXPECT_FALSE(prop.rigid.touches_anything(IslandId{7}));
    EXPECT_EQ(prop.rigid.island_of(JPH::BodyID()), IslandId::none);

    must(prop.body.cut(prop.body.standing(), Slice{{}, {1, 0, 0}}, prop.outcome));
    EXPECT_FALSE(prop.rigid.follow(prop.body, prop.outcome, {.spin = std::numeric_limits<float>::quiet_NaN()}));
    EXPECT_EQ(world.system().GetNumBodies(), 1);
    EXPECT_TRUE(prop.rigid.follow(prop.body, prop.outcome));
    EXPECT_EQ(prop.rigid.follow(prop.body, prop.outcome).error().code, ErrorCode::mismatch);
    EXPECT_EQ(world.system().GetNumBodies(), 2);
}

}  // namespace
}  // namespace sunder::test
