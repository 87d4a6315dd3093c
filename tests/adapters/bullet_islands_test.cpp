// That the rigid bodies are the body's islands, and what the adapter answers about them.
#include "adapters/bullet_world.hpp"

#include <gtest/gtest.h>

#include <limits>

namespace sunder::test {
namespace {

using bullet::RigidHull;
using bullet::RigidIslands;

void expect_inertia(const btRigidBody& piece, const btTransform& rest_to_world, const MassProperties& mass) {
    const btMatrix3x3 axes = rest_to_world.getBasis().transposeTimes(piece.getWorldTransform().getBasis());
    const btMatrix3x3 tensor = axes.scaled(piece.getLocalInertia()).timesTranspose(axes);
    const float trace = mass.inertia[0] + mass.inertia[4] + mass.inertia[8];
    for (int i = 0; i < 9; ++i) {
        EXPECT_NEAR(tensor[i / 3][i % 3], mass.inertia[i], 1e-3F * trace);
    }
    EXPECT_NEAR(piece.getMass() / mass.mass, 1, 1e-5);
}

void expect_mirrored(const Prop& prop, const Island& island) {
    const btRigidBody* piece = prop.rigid.rigid_body(island.id);
    ASSERT_NE(piece, nullptr);
    EXPECT_EQ(prop.rigid.island_of(piece), island.id);
    EXPECT_EQ(piece->isKinematicObject(), island.anchored);

    const btCollisionShape* shape = piece->getCollisionShape();
    const int hull_count = shape->isCompound() ? static_cast<const btCompoundShape*>(shape)->getNumChildShapes() : 1;
    EXPECT_EQ(hull_count, island.fragment_count);

    const MassProperties mass = must(prop.body.mass(island.id));
    const btTransform frame = transform_of(must(prop.rigid.rest_to_world(island.id)));
    EXPECT_LT(piece->getCenterOfMassPosition().distance(frame * vector_of(mass.center)), center_tolerance(mass));
    if (!island.anchored) expect_inertia(*piece, frame, mass);
}

TEST(BulletPoses, APieceThatComesOffIsWhereItsPoseHadIt) {
    World world(Floor::none);
    Prop prop(world, skinned_bar());
    const Matrix upright{0, 1, 0, 0, -1, 0, 0, 0, 0, 0, 1, 0, 0, 5, 0, 1};
    must(prop.body.pose(prop.body.standing(), {&upright, 1}));
    prop.cut(Slice{{0, 5.2F, 0}, {0, 1, 0}});

    const Island tip = islands_of(prop.body).at(1);
    expect_mirrored(prop, tip);
    btCollisionWorld::ClosestRayResultCallback ray({0, 9, 0}, {0, 0, 0});
    world.dynamics.rayTest({0, 9, 0}, {0, 0, 0}, ray);
    EXPECT_EQ(prop.rigid.island_of(ray.m_collisionObject), tip.id);
    EXPECT_NEAR(ray.m_hitPointWorld.y(), 6, 0.02);
}

TEST(BulletIslands, AreExactlyTheBodysAfterRandomBlowsAndCuts) {
    for (std::uint32_t seed = 0; seed < 6; ++seed) {
        SCOPED_TRACE(seed);
        World world(Floor::plane);
        {
            Prop prop(world, bake_shape(random_clean_shape(seed), flat(12)), placed_at({0, 2, 0}));
            for (std::uint32_t turn = 0; turn < 20; ++turn) {
                act_and_follow(prop, 100 * seed + turn);
                world.step(2);
                ASSERT_EQ(world.dynamics.getNumCollisionObjects(), 1 + prop.body.island_count());
                for (const Island& island : islands_of(prop.body)) {
                    expect_mirrored(prop, island);
                }
            }
        }
        world.step();
        EXPECT_EQ(world.dynamics.getNumCollisionObjects(), 1);
    }
}

std::map<IslandId, Matrix> places_after_mischief(const Asset& asset, bool restores) {
    World world(Floor::thin_box);
    Prop prop(world, asset, placed_at({0, 1, 0}));
    for (std::uint32_t turn = 0; turn < 20; ++turn) {
        act_and_follow(prop, turn);
        if (restores) prop.body = must(Body::restore(asset, snapshot_of(prop.body)));
        world.step(10);
    }
    return prop.places();
}

// Restoring frees and allocates, so the second run also has other addresses.
TEST(BulletIslands, TwoRunsGiveTheSameBitsEvenIfOneRestoresItsBody) {
    const Asset asset = bake_builtin("humanoid", 34);
    const std::map<IslandId, Matrix> first = places_after_mischief(asset, false);
    EXPECT_GT(first.size(), 10);
    EXPECT_EQ(places_after_mischief(asset, true), first);
}

TEST(BulletIslands, OnlyDetachedIslandsAreThrown) {
    World world(Floor::none);
    Prop prop(world, bake_shape(box(), flat(4)));
    prop.standing().setLinearVelocity({0, 0, 1});
    prop.cut(Slice{{0.375F, 0, 0}, {1, 0, 0}},
             {.velocity = {0, 1, 0}, .radial_speed = 2, .reference_mass = 2400, .spin = 4});
    const btRigidBody& eighth = *prop.rigid.rigid_body(prop.outcome.detached.at(0));
    EXPECT_LT(eighth.getLinearVelocity().distance({4, 2, 1}), 1e-3F);
    EXPECT_NEAR(eighth.getAngularVelocity().length(), 3, 1);
    EXPECT_EQ(prop.standing().getLinearVelocity(), btVector3(0, 0, 1));
}

TEST(BulletIslands, AHeldIslandGoesWhereItIsPlacedAndPassesOnItsMotion) {
    World world(Floor::plane);
    Prop prop(world, bake_shape(box({0, 2, 0}), flat(4)), identity_matrix, {.hold_standing = true});
    for (int step = 1; step <= 30; ++step) {
        must(prop.rigid.place(prop.body.standing(), placed_at({static_cast<float>(step) / 30, 0, 0})));
        world.step();
    }
    prop.cut(Slice{{0, 0, 0.3F}, {0, 0, 1}});
    EXPECT_LT(prop.rigid.rigid_body(prop.outcome.detached.at(0))->getLinearVelocity().distance({2, 0, 0}), 0.01F);
    EXPECT_TRUE(settle(world, prop, 10));
    EXPECT_LT(prop.standing().getCenterOfMassPosition().distance({1, 2, -0.1F}), 1e-4F);
    EXPECT_EQ(prop.standing().getLinearVelocity().length(), 0);
}

TEST(BulletIslands, AnIslandFallsOnceItIsNoLongerHeld) {
    World world(Floor::plane);
    Prop prop(world, bake_shape(box({0, 2, 0}), flat(4)), identity_matrix, {.hold_standing = true});
    world.step(10);
    must(prop.rigid.hold_standing(prop.body, false));
    world.step(20);
    const btVector3 fallen = prop.standing().getCenterOfMassPosition();
    EXPECT_NEAR(fallen.y(), 2 - 9.81F / 18, 0.06F);

    must(prop.rigid.hold_standing(prop.body, true));
    world.step(20);
    EXPECT_LT(prop.standing().getCenterOfMassPosition().distance(fallen), 1e-4F);
}

TEST(BulletIslands, ARayMeetsTheNearestIslandWhereItIsNow) {
    World world(Floor::none);
    Prop prop(world, bake_shape(box(), flat(4)));
    prop.cut(Slice{{0.25F, 0, 0}, {1, 0, 0}});
    const IslandId slab = prop.outcome.detached.at(0);
    const Matrix above = placed_at({0, 2, 0}, btQuaternion({0, 0, 1}, SIMD_HALF_PI));
    must(prop.rigid.place(slab, above));

    std::optional<WorldHit> hit;
    must(prop.rigid.cast_ray(prop.body, {0.1F, 5, 0.2F}, {0.1F, -5, 0.2F}, hit));
    ASSERT_TRUE(hit);
    EXPECT_EQ(hit->island, slab);
    EXPECT_NEAR(hit->distance, 2.5F, 1e-4F);
    EXPECT_LT(vector_of(hit->point).distance({0.1F, 2.5F, 0.2F}), 1e-4F);
    EXPECT_LT(vector_of(hit->normal).distance({0, 1, 0}), 1e-4F);
    EXPECT_LT(vector_of(hit->rest.point).distance(vector_of(rest_point(above, hit->point))), 1e-4F);
    EXPECT_LT(vector_of(rest_direction(above, hit->normal)).distance({1, 0, 0}), 1e-4F);

    must(prop.rigid.cast_ray(prop.body, {0, 1, 0}, {0, 0, 0}, hit));
    EXPECT_TRUE(hit && hit->island == prop.body.standing());
    must(prop.rigid.cast_ray(prop.body, {0, 1, 0}, {5, 1, 0}, hit));
    EXPECT_FALSE(hit);
}

// The example of docs/bullet.md.
TEST(BulletIslands, AShotThrowsPiecesAndAPlugLands) {
    World world(Floor::plane);
    Prop wall(world, bake_builtin("wall", 32), placed_at({5, 0, 0}));
    auto& [body, rigid, outcome] = wall;

    std::optional<WorldHit> hit;
    must(rigid.cast_ray(body, {5, 1.2F, 4}, {5, 1.2F, -4}, hit));
    ASSERT_TRUE(hit);
    must(body.cut(hit->island, Burst{.at = hit->rest.point, .radius = 0.4F}, outcome));
    must(rigid.follow(body, outcome, {.velocity = {0, 0, -5}, .reference_mass = 2, .spin = 6}));
    const std::vector<IslandId> thrown = outcome.detached;
    ASSERT_FALSE(thrown.empty());

    wall.cut(Bore{{1, 1, 1}, {1, 1, -1}, 0.05F});
    const Plug& plug = outcome.ejecta.front();
    const Matrix frame = must(rigid.rest_to_world(body.standing()));
    const RigidHull flying = must(RigidHull::create(world.dynamics, plug.cell, plug.mass, frame));
    flying.rigid_body().setLinearVelocity({0, 0, -6});
    EXPECT_FALSE(flying.touches_anything());

    world.step(240);
    EXPECT_TRUE(flying.touches_anything());
    EXPECT_LT((transform_of(flying.rest_to_world()) * vector_of(plug.mass.center)).y(), 0.1F);
    EXPECT_EQ(rigid.island_of(&flying.rigid_body()), IslandId::none);
    for (const IslandId island : thrown) {
        EXPECT_LT(rigid.rigid_body(island)->getCenterOfMassPosition().z(), -0.2F);
    }
}

TEST(BulletIslands, AHeldOneIsWhereItWasPutToTheLastBit) {
    World world(Floor::none);
    const Matrix start = placed_at({78.3F, 0, -5}, btQuaternion({0, 1, 0}, 0.7F));
    Prop prop(world, anchored_column(), start);
    expect_exact_placements(prop, start, placed_at({78.4F, 0, -5}, btQuaternion({0, 1, 0}, 0.8F)),
                            [&] { world.step(); });
}

TEST(BulletIslands, APlugFallsThroughItsOwnBodyToAPlainFloor) {
    World world(Floor::plane);
    Prop prop(world, anchored_column());
    prop.cut(Bore{{0, 1, 1}, {0, 1, -1}, 0.05F});
    const Plug& plug = prop.outcome.ejecta.front();
    const Matrix frame = must(prop.rigid.rest_to_world(plug.island));
    const RigidHull falling = must(RigidHull::create(world.dynamics, plug.cell, plug.mass, frame));
    world.step(120);
    EXPECT_NEAR(world_point(falling.rest_to_world(), plug.mass.center).y, 0.04F, 0.04F);
}

TEST(BulletIslands, BadInputIsRefusedAndChangesNothing) {
    constexpr float nan = std::numeric_limits<float>::quiet_NaN();
    World world(Floor::none);
    Prop prop(world, bake_shape(box(), flat(4)));
    auto& [body, rigid, outcome] = prop;
    for (const float scale : {2.0F, -1.0F, nan}) {
        Matrix scaled = identity_matrix;
        scaled[0] = scale;
        EXPECT_FALSE(RigidIslands::create(world.dynamics, body, scaled));
        EXPECT_FALSE(rigid.place(body.standing(), scaled));
    }
    EXPECT_EQ(RigidIslands::create(world.dynamics, body, identity_matrix, {.restitution = 2}).error().message,
              "restitution must be from 0 to 1");
    EXPECT_EQ(rigid.rest_to_world(IslandId{7}).error().code, ErrorCode::unknown_id);
    EXPECT_EQ(rigid.place(IslandId{7}, identity_matrix).error().code, ErrorCode::unknown_id);
    EXPECT_EQ(rigid.rigid_body(IslandId{7}), nullptr);
    std::optional<WorldHit> hit;
    EXPECT_FALSE(rigid.cast_ray(body, {nan, 0, 0}, {}, hit));

    const Shape sheet = square();
    EXPECT_FALSE(RigidHull::create(world.dynamics, {}, must(body.mass(body.standing()))));
    EXPECT_FALSE(
        RigidHull::create(world.dynamics, {{}, sheet.positions, sheet.indices}, must(body.mass(body.standing()))));
    EXPECT_FALSE(RigidHull::create(world.dynamics, must(body.hulls(body.standing()))[0], {}));

    const Body untouched(body.asset());
    must(body.cut(body.standing(), Slice{{}, {1, 0, 0}}, outcome));
    EXPECT_FALSE(rigid.follow(body, outcome, {.spin = nan}));
    EXPECT_EQ(rigid.follow(untouched, outcome).error().code, ErrorCode::mismatch);
    EXPECT_EQ(world.dynamics.getNumCollisionObjects(), 1);
    EXPECT_TRUE(rigid.follow(body, outcome));
    EXPECT_EQ(rigid.follow(body, outcome).error().code, ErrorCode::mismatch);
    EXPECT_EQ(world.dynamics.getNumCollisionObjects(), 2);
}

}  // namespace
}  // namespace sunder::test
