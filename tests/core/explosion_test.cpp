// Explosions and collisions free what their energy can pay for, and throw it clear.
#include "checks/dice.hpp"
#include "checks/walker.hpp"
#include "core/posing.hpp"
#include "core/targets.hpp"

#include <gtest/gtest.h>

#include <algorithm>

namespace sunder::test {
namespace {

/// On the wall, in it, and a little before it.
Vec3 place_on_wall(const Asset& wall, std::uint32_t seed) {
    Dice dice(seed);
    const Vec3 low = wall.report().bounds_min;
    const Vec3 high = wall.report().bounds_max;
    const float x = low.x + (high.x - low.x) * dice.share();
    const float y = low.y + (high.y - low.y) * dice.share();
    return {x, y, std::array{high.z, (low.z + high.z) / 2, low.z, high.z + 0.05F}[seed % 4]};
}

/// The fraction of an island's vertices that would run into what stands, if it moved as it is thrown.
double blocked_fraction(const Body& body, const Thrown& thrown) {
    double count = 0;
    double blocked = 0;
    std::optional<Hit> hit;
    for (const Hull& hull : must(body.hulls(thrown.island))) {
        for (const Vec3 point : hull.points) {
            const Vec3 from = sum_of(hull.origin, point, 0.9F);
            const Vec3 to = sum_of(from, thrown.velocity, 1 / apart(thrown.velocity, {}));
            must(body.cast_ray(body.standing(), from, to, hit));
            count += 1;
            blocked += hit ? 1 : 0;
        }
    }
    return blocked / count;
}

/// The masses of the islands that are left when the subject lands on the origin from this height, ascending.
std::vector<float> masses_after_drop(const Asset& asset, float height) {
    Body body(asset);
    harmed(body, Collision{{}, {0, 1, 0}, must(body.mass(body.standing())).mass * 9.81F * height});
    std::vector<float> masses;
    for (const Island& island : islands_of(body)) {
        masses.push_back(must(body.mass(island.id)).mass);
    }
    std::ranges::sort(masses);
    return masses;
}

TEST(Explosions, OnACoarseWallAlwaysFreeSomethingAndThrowItClear) {
    const Asset wall = bake_builtin("wall", 32);
    for (std::uint32_t seed = 0; seed < 20; ++seed) {
        SCOPED_TRACE(seed);
        Body body(wall);
        const Vec3 at = place_on_wall(wall, seed);
        const Outcome outcome = harmed(body, Explosion{at, 0.4F, 50'000});
        EXPECT_GT(freed_mass(body, outcome), 10);
        ASSERT_EQ(outcome.thrown.size(), outcome.detached.size());
        double blocked_sum = 0;
        for (const Thrown& thrown : outcome.thrown) {
            EXPECT_LT(apart(must(body.mass(thrown.island)).center, at), 0.6);
            EXPECT_GT(apart(thrown.velocity, {}), 2);
            const double blocked = blocked_fraction(body, thrown);
            EXPECT_LT(blocked, 1.0 / 3);
            blocked_sum += blocked;
        }
        EXPECT_LT(blocked_sum, 0.01 * static_cast<double>(outcome.thrown.size()));
    }
}

TEST(Explosions, FreeTheSameMassHoweverFinelyTheWallWasBaked) {
    const Asset coarse = bake_builtin("wall", 32);
    const Asset fine = bake_builtin("wall", 512);
    for (std::uint32_t seed = 0; seed < 12; ++seed) {
        const Explosion explosion{place_on_wall(coarse, seed), 0.3F + 0.1F * static_cast<float>(seed % 5),
                                  seed % 3 == 0 ? 8000.0F : 50'000.0F};
        const double mass = mass_freed_by(explosion, coarse);
        EXPECT_GT(mass, 0) << seed;
        EXPECT_NEAR(mass_freed_by(explosion, fine), mass, 0.05 * mass) << seed;
    }
}

TEST(Explosions, TakeMoreOfAWeakerMaterial) {
    const auto volume_freed = [](const BakeOptions& options) {
        return mass_freed_by(Explosion{{}, 0.6F, 20'000}, bake_plate(options, 0.25F, 3)) / options.material.density;
    };
    EXPECT_GT(volume_freed(brick()), 1.5 * volume_freed(stone()));
    EXPECT_GT(volume_freed(stone()), volume_freed({.material = {.tension = 30e6F}}));
    EXPECT_GT(volume_freed(stone()), volume_freed({.material = {.fracture_energy = 1000}}));
    EXPECT_EQ(volume_freed(metal()), 0);
}

TEST(Explosions, AreHeldOffByMatterInTheWay) {
    const BakeOptions options{.anchors = {{{-2, -2, -1}, {2, -0.99F, 1}}}};
    const std::pair wall{box({0, 0, -0.05F}, {1, 1, 0.05F}), material_of(brick())};
    const auto loss_behind = [&](const Shape& plate) {
        Body body(bake_together({wall, {plate, material_of(metal())}}, options));
        const double before = standing_mass(body, 0);
        harmed(body, Explosion{{0, 0, 0.2F}, 0.5F, 50'000});
        return before - standing_mass(body, 0);
    };
    EXPECT_GT(loss_behind(box({0.9F, 0.9F, 0.15F}, {0.15F, 0.15F, 0.02F})), 50);
    EXPECT_NEAR(loss_behind(box({0, 0, 0.15F}, {0.15F, 0.15F, 0.02F})), 0, 0.001);
}

TEST(Explosions, BlowALooseBarrelApartButOnlyChipOneThatIsAnchored) {
    const Shape barrel = ball(16).scaled({0.9F, 1, 0.9F});
    for (const BakeOptions& options : {stone(), wood()}) {
        const Asset asset = bake_shape(barrel, options);
        for (const Vec3 at : {Vec3{}, Vec3{0, 0, 0.9F}}) {
            Body body(asset);
            const float whole = must(body.mass(body.standing())).mass;
            const Outcome outcome = harmed(body, Explosion{at, 0.4F, 50'000});
            EXPECT_LT(must(body.mass(body.standing())).mass, 0.35 * whole);
            EXPECT_EQ(outcome.thrown.size(), body.island_count());
        }
        Body held(asset);
        Outcome outcome;
        must(held.anchor(held.standing(), {{-1, -2, -1}, {1, -0.9F, 1}}, outcome));
        EXPECT_LT(freed_mass(held, harmed(held, Explosion{{0, 0, 0.9F}, 0.4F, 50'000})),
                  0.1 * options.material.density * barrel.volume());
    }
}

TEST(Explosions, FreeModelledBricksWhole) {
    Shape wall;
    for (int course = 0; course < 10; ++course) {
        for (int place = 0; place < 6; ++place) {
            const float x = 0.21F * static_cast<float>(place) + (course % 2 == 0 ? 0 : 0.105F);
            wall.add(box({x, 0.07F * static_cast<float>(course), 0}, {0.103F, 0.033F, 0.05F}));
        }
    }
    BakeOptions options = brick();
    options.pieces = 60;
    options.anchors = {{{-1, -1, -1}, {2, -0.03F, 1}}};
    Body body(bake_shape(wall, options));
    const Outcome outcome = harmed(body, Explosion{{0.6F, 0.35F, 0.05F}, 0.25F, 5000});
    EXPECT_GT(outcome.thrown.size(), 8U);
    EXPECT_TRUE(outcome.fragments.created.empty());
}

TEST(Explosions, BlowApartAnAnchoredThingThatIsWhollyNearThem) {
    BakeOptions options = clay();
    options.anchors = {{{-1, -1, -1}, {1, 0.001F, 1}}};
    Body body(bake_shape(hollow_box({0.1F, 0.25F, 0.1F}, 0.01F), options));
    const float whole = must(body.mass(body.standing())).mass;
    harmed(body, Explosion{{0, 0.05F, 0.1F}, 0.4F, 50'000});
    for (const Island& island : islands_of(body)) {
        EXPECT_LT(must(body.mass(island.id)).mass, 0.15 * whole);
    }
}

TEST(Explosions, InAPoseStrikeWhereTheFigureIs) {
    const Walker walker;
    Body body(walker.baked());
    must(body.pose(body.standing(), walker.pose(0.25F, 5)));
    EXPECT_TRUE(harmed(body, Explosion{{0, 1.3F, 0.12F}, 0.25F, 20'000}).detached.empty());
    const Vec3 at{0, 1.3F, 5.15F};
    const Outcome outcome = harmed(body, Explosion{at, 0.25F, 20'000});
    EXPECT_GT(freed_mass(body, outcome), 1);
    EXPECT_FALSE(outcome.wounds.empty());
}

TEST(Collisions, BreakABottleFromTwoMetresAndNotFromFiveCentimetres) {
    Shape bottle = ball(16).scaled({0.04F, 0.14F, 0.04F});
    bottle.add(ball(16).scaled({0.037F, 0.137F, 0.037F}).reversed());
    for (const Shape& shape : {bottle.moved({0, 0.14F, 0}), hollow_box({0.035F, 0.14F, 0.035F}, 0.003F)}) {
        const Asset asset = bake_shape(shape, glass());
        EXPECT_EQ(masses_after_drop(asset, 0.05F).size(), 1U);
        EXPECT_GE(masses_after_drop(asset, 2).size(), 6U);
    }
}

TEST(Collisions, BreakACrateFromFifteenMetresAndNotFromOne) {
    for (const Shape& shape : {hollow_box({0.3F, 0.3F, 0.3F}, 0.02F), hollow_box({0.5F, 0.5F, 0.5F}, 0.015F),
                               box({0, 0.25F, 0}, {0.25F, 0.25F, 0.25F}), box({0, 0.5F, 0})}) {
        const Asset asset = bake_shape(shape, wood());
        EXPECT_EQ(masses_after_drop(asset, 1).size(), 1U);
        EXPECT_GE(masses_after_drop(asset, 15).size(), 6U);
    }
}

TEST(Collisions, GiveMoreAndSmallerPiecesWhenHarder) {
    const Asset asset = bake_shape(hollow_box({0.1F, 0.15F, 0.1F}, 0.005F), clay());
    std::vector<float> last = masses_after_drop(asset, 1);
    ASSERT_GT(last.size(), 1U);
    for (const float height : {8.0F, 64.0F}) {
        const std::vector<float> masses = masses_after_drop(asset, height);
        EXPECT_GT(masses.size(), last.size());
        EXPECT_LT(masses.back(), last.back());
        last = masses;
    }
}

TEST(Collisions, WithAThrownStoneBreakTheWindowAndNotTheWall) {
    const Asset window = bake_window();
    EXPECT_GT(mass_freed_by(Collision{{0, 0, 0.003F}, {0, 0, -1}, 60}, window), 0.2);
    EXPECT_EQ(mass_freed_by(Collision{{1, 0, 0.125F}, {0, 0, -1}, 60}, window), 0);
}

}  // namespace
}  // namespace sunder::test
