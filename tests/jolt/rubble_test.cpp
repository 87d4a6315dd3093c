// How the pieces behave once Jolt has them.
#include "jolt/jolt_world.hpp"

namespace sunder::test {
namespace {

TEST(JoltRubble, AnIntactBodyStaysAtRestOnAnyFloor) {
    for (const Floor floor : {Floor::plane, Floor::thin_box, Floor::mesh}) {
        World world(floor);
        const Prop prop(world, bake_shape(box({0, 0.5F, 0})));
        EXPECT_TRUE(world.settle(3));
        EXPECT_LT(distance(center_of(prop.standing()), {0, 0.5F, 0}), 0.005F);
    }
}

void expect_to_lie_still(const Asset& asset, Floor floor, float speed) {
    SCOPED_TRACE(testing::Message() << "floor " << static_cast<int>(floor) << ", speed " << speed);
    World world(floor);
    Prop prop(world, asset, placed_at({0, 1, 0}, {1, 0, 0}, 1.4F));
    prop.break_all_bonds({.velocity = {0, -speed, 0}, .radial_speed = 1});
    EXPECT_TRUE(world.settle(20));
    for (const JPH::Body* piece : prop.pieces()) {
        EXPECT_GT(center_of(*piece).GetY(), -0.001F);
        EXPECT_LT(center_of(*piece).GetY(), 0.03F);
    }
}

TEST(JoltRubble, TwoTrianglesAndAThinPaneLieStillOnAFloor) {
    for (const Shape& shape : {square(), box({}, {0.5F, 0.5F, 0.0005F})}) {
        const Asset asset = bake_shape(shape, flat(12));
        for (const Floor floor : {Floor::plane, Floor::thin_box, Floor::mesh}) {
            expect_to_lie_still(asset, floor, 0);
            expect_to_lie_still(asset, floor, 20);
        }
    }
}

// Without the adapter's help, Jolt loses some of these through the floor, and lets others fall asleep in the air.
TEST(JoltRubble, TinyShardsReachAMeshFloorAndStayOnItFromAnyAngle) {
    for (std::uint32_t seed = 1; seed <= 20; ++seed) {
        World world(Floor::mesh);
        Prop prop(world, bake_shape(box({}, {0.1F, 0.1F, 0.0001F}), flat(12, seed)),
                  placed_at({0, 1, 0}, {1, 0, 0}, 0.15F * static_cast<float>(seed)));
        prop.break_all_bonds({.radial_speed = 1});
        EXPECT_TRUE(world.settle(20));
        for (const JPH::Body* piece : prop.pieces()) {
            EXPECT_NEAR(center_of(*piece).GetY(), 0.02F, 0.025F) << "seed " << seed;
        }
    }
}

TEST(JoltRubble, ShardsThatStartJustUnderAMeshFloorComeUpOntoIt) {
    World world(Floor::mesh);
    Prop prop(world, bake_shape(box({0, -0.01F, 0}, {0.5F, 0.002F, 0.5F}), flat(6)));
    prop.break_all_bonds();
    EXPECT_TRUE(world.settle(5));
    for (const JPH::Body* piece : prop.pieces()) {
        EXPECT_NEAR(center_of(*piece).GetY(), 0.002F, 0.002F);
    }
}

TEST(JoltRubble, APieceThatIsPlacedUnderTheFloorIsNotLiftedBack) {
    World world(Floor::mesh);
    Prop prop(world, bake_shape(box({0, 0.5F, 0}), flat(4)));
    world.step(2);
    must(prop.rigid.place(prop.body.standing(), placed_at({0, -1.1F, 0})));
    world.step(30);
    EXPECT_LT(center_of(prop.standing()).GetY(), -1.5F);
}

/// Linear, and angular about the world's origin.
std::pair<JPH::Vec3, JPH::Vec3> momenta_of(const Prop& prop) {
    JPH::Vec3 linear = JPH::Vec3::sZero();
    JPH::Vec3 angular = JPH::Vec3::sZero();
    for (const JPH::Body* piece : prop.pieces()) {
        const JPH::Vec3 own = piece->GetLinearVelocity() / piece->GetMotionProperties()->GetInverseMass();
        linear += own;
        angular +=
            center_of(*piece).Cross(own) + piece->GetInverseInertia().Inversed3x3() * piece->GetAngularVelocity();
    }
    return {linear, angular};
}

TEST(JoltRubble, AnOffCentreSpinningCubeKeepsItsMomentumAndDoesNotPopApart) {
    World world(Floor::none);
    Prop prop(world, bake_shape(box({3, -1, 2})), placed_at({-2, 1, -2}, {1, 2, 3}, 0.2F),
              {.linear_damping = 0, .angular_damping = 0});
    prop.standing().SetLinearVelocity({1, 0.5F, 0});
    prop.standing().SetAngularVelocity({2, -3, 1});
    world.step(10);
    const auto [linear, angular] = momenta_of(prop);

    prop.break_all_bonds();
    EXPECT_LT(distance(momenta_of(prop).first, linear), 1e-4F * linear.Length());
    EXPECT_LT(distance(momenta_of(prop).second, angular), 1e-4F * angular.Length());

    std::map<const JPH::Body*, JPH::Vec3> velocities;
    for (const JPH::Body* piece : prop.pieces()) {
        velocities.emplace(piece, piece->GetLinearVelocity());
    }
    ASSERT_GE(velocities.size(), 32);
    world.step();
    for (const auto& [piece, velocity] : velocities) {
        EXPECT_LT(distance(piece->GetLinearVelocity(), velocity), 0.05F);
    }

    world.step(30);
    EXPECT_LT(distance(momenta_of(prop).first, linear), 1e-2F * linear.Length());
    EXPECT_LT(distance(momenta_of(prop).second, angular), 1e-2F * angular.Length());
}

TEST(JoltRubble, AnAnchoredColumnStandsAndItsTopFallsOnceItsFootIsHit) {
    World world(Floor::plane);
    Prop prop(world, anchored_column());
    auto before = prop.places();
    EXPECT_TRUE(world.settle(2));
    EXPECT_EQ(prop.places(), before);

    must(prop.body.strike(prop.body.standing(), Blast{{0, 0.5F, 0}, 0.5F, 0.6F}, prop.outcome));
    must(prop.rigid.follow(prop.body, prop.outcome, {.velocity = {4, 0, 0}, .reference_mass = 20}));
    std::optional<WorldHit> top;
    must(prop.rigid.cast_ray(prop.body, {0, 4, 0}, {0, 0, 0}, top));
    ASSERT_TRUE(top);
    EXPECT_TRUE(world.settle(15));
    EXPECT_LT(in_world(prop.places().at(top->island), {0, 3, 0}).GetY(), 1);
    EXPECT_TRUE(is_near(prop.places().at(prop.body.standing()), identity_matrix));
}

TEST(JoltRubble, APartRestsOnItsStumpAndWakesWhenThatGoes) {
    World world(Floor::plane);
    Prop prop(world, anchored_column());
    prop.cut(Slice{{0, 2, 0}, {0, 1, 0}});
    const IslandId top = prop.outcome.detached.at(0);
    EXPECT_TRUE(world.settle(4));
    EXPECT_NEAR(center_of(prop.piece(top)).GetY(), 2.5F, 0.01F);
    EXPECT_FALSE(prop.rigid.touches_anything(top));

    must(prop.body.release(prop.body.standing(), prop.outcome));
    must(prop.rigid.follow(prop.body, prop.outcome));
    EXPECT_TRUE(world.settle(8));
    EXPECT_LT(center_of(prop.piece(top)).GetY(), 0.51F);
    EXPECT_TRUE(prop.rigid.touches_anything(top));
}

TEST(JoltRubble, PiecesThatOverlapCollideOnlyOnceTheyHaveParted) {
    World world(Floor::none);
    Prop prop(world, overlapping_cubes());
    prop.break_all_bonds();
    const JPH::Body& left = *prop.pieces().at(0);
    JPH::Body& right = *prop.pieces().at(1);
    const JPH::Vec3 start = center_of(left);
    const JPH::Vec3 apart = (center_of(right) - start).Normalized();
    right.SetLinearVelocity(apart);
    world.step(60);
    EXPECT_LT(distance(center_of(left), start), 1e-3F);
    right.SetLinearVelocity(-apart);
    world.step(60);
    EXPECT_LT(left.GetLinearVelocity().Dot(apart), -0.3F);
}

TEST(JoltRubble, APartThatIsThrownOffItsStumpKeepsItsSpeed) {
    for (std::uint32_t seed = 1; seed <= 8; ++seed) {
        World world(Floor::plane);
        Prop prop(world, bake_shape(box({0, 0.5F, 0}), flat(40, seed)), identity_matrix, {.hold_standing = true});
        prop.cut(Slice{{0, 0.6F, 0}, {0.2F, 1, 0}}, {.velocity = {1.5F, 1.2F, 0}});
        world.step(5);
        EXPECT_LT(distance(prop.detached().GetLinearVelocity(), {1.5F, 1.2F - 9.81F / 12, 0}), 0.1F) << "seed " << seed;
    }
}

TEST(JoltRubble, PiecesOfAnySizeSpinAndAreNotLost) {
    for (const float size : {0.001F, 0.01F, 1.0F, 100.0F, 3000.0F}) {
        World world(Floor::none);
        Prop prop(world, bake_shape(box({}, {size, size / 2, size / 3}), flat(6)));
        prop.break_all_bonds({.radial_speed = size, .spin = 9});
        world.step(60);
        for (const JPH::Body* piece : prop.pieces()) {
            EXPECT_LT(center_of(*piece).Length(), 20 * size) << "size " << size;
        }
    }
}

TEST(JoltRubble, AWallPilesUpAndSleeps) {
    World world(Floor::thin_box);
    Prop prop(world, bake_shape(box({0, 1, 0}, {1, 1, 0.3F}), flat(60)));
    prop.break_all_bonds();
    EXPECT_TRUE(world.settle(30));
    float highest = 0;
    for (const JPH::Body* piece : prop.pieces()) {
        EXPECT_GT(center_of(*piece).GetY(), 0);
        highest = std::max(highest, center_of(*piece).GetY());
    }
    EXPECT_GT(highest, 0.3F);
}

TEST(JoltRubble, AFastIslandDoesNotTunnel) {
    const Asset asset = bake_shape(box({0, 2, 0}, {0.1F, 0.1F, 0.1F}), flat(4));
    for (const Floor floor : {Floor::thin_box, Floor::mesh}) {
        World world(floor);
        const Prop prop(world, asset);
        prop.standing().SetLinearVelocity({0, -50, 0});
        EXPECT_TRUE(world.settle(10));
        EXPECT_NEAR(center_of(prop.standing()).GetY(), 0.1F, 0.021F);
    }
}

}  // namespace
}  // namespace sunder::test
