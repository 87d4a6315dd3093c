// Bullet takes fixed steps, and a game draws at any rate.
#include "adapters/bullet_world.hpp"

namespace sunder::test {
namespace {

constexpr float speed = 6;

bullet::Options undamped() {
    return {.linear_damping = 0};
}

float shown_x(const Prop& prop, IslandId island) {
    return must(prop.rigid.rest_to_world(island))[12];
}

TEST(BulletFrames, BodiesMoveEvenlyAtAnyFrameRate) {
    for (const float rate : {25.0F, 50.0F, 144.0F, 240.0F}) {
        World world(Floor::none);
        const Asset asset = bake_shape(box(), flat(1));
        const Prop prop(world, asset, identity_matrix, undamped());
        const auto hull = must(bullet::RigidHull::create(world.dynamics, collider_of(asset, FragmentId{0}),
                                                         asset.fragments()[0].mass, identity_matrix, undamped()));
        prop.standing().setLinearVelocity({speed, 0, 0});
        hull.rigid_body().setLinearVelocity({speed, 0, 0});
        world.dynamics.stepSimulation(0.1F, 10);
        for (int frame = 0; frame < 30; ++frame) {
            const float before = shown_x(prop, prop.body.standing());
            world.dynamics.stepSimulation(1 / rate, 10);
            const float after = shown_x(prop, prop.body.standing());
            EXPECT_NEAR(after - before, speed / rate, 1e-4F) << rate;
            EXPECT_NEAR(hull.rest_to_world()[12], after, 1e-4F) << rate;
        }
    }
}

TEST(BulletFrames, ABreakBetweenStepsMakesNothingJumpAndRaysHitWhatIsShown) {
    constexpr float frame = 1.0F / 600;
    World world(Floor::none);
    Prop prop(world, bake_shape(box(), flat(2)), identity_matrix, undamped());
    prop.standing().setLinearVelocity({speed, 0, 0});
    world.dynamics.stepSimulation(0.1F + frame, 10);
    const float before = shown_x(prop, prop.body.standing());

    const float rear = before + prop.body.asset().report().bounds_min.x + 0.005F;
    std::optional<WorldHit> hit;
    must(prop.rigid.cast_ray(prop.body, {rear, 0, 9}, {rear, 0, -9}, hit));
    EXPECT_TRUE(hit);

    prop.break_all_bonds({.velocity = {50, 0, 0}, .reference_mass = 1e6F});
    const IslandId thrown = prop.outcome.detached.at(0);
    EXPECT_NEAR(shown_x(prop, thrown), before, 1e-4F);
    world.dynamics.stepSimulation(frame, 10);
    EXPECT_NEAR(shown_x(prop, thrown), before + speed * frame, 1e-4F);

    must(prop.rigid.place(thrown, placed_at({40, 0, 0})));
    EXPECT_NEAR(shown_x(prop, thrown), 40, 1e-4F);
}

}  // namespace
}  // namespace sunder::test
