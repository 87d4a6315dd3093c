// What holds for all harm in joules, on any subject and after any damage.
#include "checks/auditor.hpp"
#include "checks/dice.hpp"
#include "checks/walker.hpp"
#include "core/targets.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <cmath>
#include <limits>
#include <variant>

namespace sunder::test {
namespace {

/// One or two shapes, of any presets, and anchored or not.
struct RandomTarget {
    explicit RandomTarget(Dice& dice) {
        options = {.pieces = 1 + dice.below(24), .seed = dice.seed()};
        if (dice.one_in(2)) options.anchors = {{{-9, -9, -9}, {9, -0.3F, 9}}};
        shapes.push_back(dice.one_in(4) ? random_broken_shape(dice.seed()) : random_clean_shape(dice.seed()));
        if (dice.one_in(3)) shapes.push_back(dice.one_in(2) ? square() : box(dice.direction()));
        for (const Shape& shape : shapes) {
            parts.push_back(shape.part());
            parts.back().material = all_presets[dice.below(all_presets.size())]().material;
        }
    }

    Asset baked() const { return must(bake(parts, options)); }

    BakeOptions options;
    std::vector<Shape> shapes;
    std::vector<Part> parts;
};

Harm with_energy_times(Harm harm, float factor) {
    std::visit([&](auto& own) { own.energy *= factor; }, harm);
    return harm;
}

/// What still stands of an island, or the largest part of one that is loose.
double mass_left_of(const Body& body, IslandId struck, const Outcome& outcome) {
    double mass =
        body.island(struck) && std::ranges::count(outcome.detached, struck) == 0 ? must(body.mass(struck)).mass : 0;
    for (const Island& island : outcome.islands.created) {
        if (island.anchored) mass += must(body.mass(island.id)).mass;
    }
    return mass;
}

RC_GTEST_PROP(Harm, KeepsVolumeAndSpendsNoMoreEnergyThanItHad, (std::uint32_t seed)) {
    Dice dice(seed);
    const RandomTarget target(dice);
    Body body(target.baked());
    Auditor auditor(body, target.parts, target.options);
    Body peer(body.asset());
    Outcome outcome;
    Outcome echo;
    for (int step = 0; step < 3; ++step) {
        must(harm_at_random(body, dice.seed(), outcome));
        auditor.follow(body, outcome);
        must(peer.apply(outcome.edit.bytes, echo));
        RC_ASSERT(kinetic_energy(peer, echo) == kinetic_energy(body, outcome));
    }
    RC_ASSERT(peer.digest() == body.digest());
}

RC_GTEST_PROP(Harm, WithMoreEnergyNeverFreesLess, (std::uint32_t seed)) {
    Dice dice(seed);
    Body damaged(RandomTarget(dice).baked());
    Outcome outcome;
    must(act_at_random(damaged, dice.seed(), outcome, {.releases = false}));
    RC_PRE(damaged.fragment_count() > 0);
    const auto [island, harm] = random_harm(damaged, dice.seed());
    const double whole = must(damaged.mass(island)).mass;
    double most_left = whole;
    float least_depth = 0;
    for (const float factor : {0.1F, 1.0F, 1.3F, 8.0F}) {
        Body body = damaged.clone();
        must(body.harm(island, with_energy_times(harm, factor), outcome));
        RC_ASSERT(outcome.depth >= least_depth);
        least_depth = outcome.depth;
        // What a bullet frees follows its depth. Its chips differ in shape from one energy to the next.
        if (std::holds_alternative<Bullet>(harm)) continue;
        // Where shells overlap, a shard's mass is a sample.
        RC_ASSERT(mass_left_of(body, island, outcome) <=
                  most_left + (body.asset().report().shells > 1 ? 0.02 : 1e-4) * whole);
        most_left = mass_left_of(body, island, outcome);
    }
}

TEST(Harm, MakesNoMoreCracksThanItsEnergyPaysFor) {
    // This is so weak and so tough that only the energy of its cracks limits the crater.
    const Asset wall = bake_plate({.material = {.tension = 1, .fracture_energy = 5000}}, 0.25F, 3, 64);
    double last_area = 0;
    for (const float energy : {1e4F, 3e4F, 1e5F}) {
        Body body(wall);
        const Outcome outcome = harmed(body, Explosion{{}, 0.5F, energy});
        double area = 0;
        for (const LiveBond& bond : outcome.broken) {
            area += bond.area;
        }
        EXPECT_GT(area, last_area);
        last_area = area;
        EXPECT_NEAR(5000 * area + kinetic_energy(body, outcome), outcome.energy_spent, 1e-4 * energy);
        EXPECT_LE(outcome.energy_spent, energy / 2);
    }
}

TEST(Harm, InAPoseResolvesToAnEditThatAPeerAtRestApplies) {
    const Walker walker;
    Body body(walker.baked());
    Body peer(body.asset());
    must(body.pose(body.standing(), walker.pose(0.3F)));
    Edit edit;
    Outcome outcome;
    for (const Harm& harm : {Harm(rifle_at(0, 1.3F)), Harm(Collision{{0, 1.2F, 0.12F}, {0, 0, -1}, 30'000}),
                             Harm(Explosion{{0.1F, 0.5F, 0.1F}, 0.3F, 50'000})}) {
        Body direct = body.clone();
        EXPECT_FALSE(harmed(direct, harm).fragments.created.empty());
        must(body.resolve(body.standing(), harm, edit));
        must(body.apply(edit.bytes, outcome));
        must(peer.apply(edit.bytes, outcome));
        EXPECT_EQ(body.digest(), direct.digest());
        EXPECT_EQ(peer.digest(), direct.digest());
    }
}

TEST(Harm, WithBadNumbersIsRefusedAndChangesNothing) {
    Body body(bake_plate(stone(), 0.2F));
    const std::uint64_t digest = body.digest();
    Outcome outcome;
    const auto expect_refused = [&](const Harm& harm, const char* word) {
        const Status status = body.harm(body.standing(), harm, outcome);
        ASSERT_FALSE(status);
        EXPECT_EQ(status.error().code, ErrorCode::invalid_input);
        EXPECT_THAT(status.error().message, testing::HasSubstr(word));
    };
    for (const float bad : {-1.0F, 1e16F, std::numeric_limits<float>::infinity(), std::nanf("")}) {
        expect_refused(rifle_at(0, 0, bad), "energy");
        expect_refused(Explosion{{}, 1, bad}, "energy");
        expect_refused(Collision{{}, {1, 0, 0}, bad}, "energy");
        expect_refused(Bullet{{}, {1, 0, 0}, bad, 1}, "radius");
        expect_refused(Explosion{{}, bad, 1}, "radius");
    }
    expect_refused(Bullet{{}, {}, 1, 1}, "apart");
    expect_refused(Collision{{}, {}, 1}, "direction");
    expect_refused(Explosion{{std::nanf(""), 0, 0}, 1, 1}, "position");
    EXPECT_EQ(body.harm(IslandId{7}, rifle_at(0, 0), outcome).error().code, ErrorCode::unknown_id);
    EXPECT_EQ(body.digest(), digest);
}

TEST(Harm, AtTheEndsOfItsRangesIsSound) {
    const Asset asset = bake_window();
    for (const float energy : {0.0F, 1e-30F, 1e15F}) {
        for (const float radius : {1e-4F, 1e3F, 1e15F}) {
            for (const Harm& harm :
                 {Harm(Bullet{{1, 0, 1e15F}, {1, 0, -1e15F}, radius, energy}),
                  Harm(Bullet{{0, 0, 1}, {0, 0, -1}, radius, energy}), Harm(Explosion{{1, 0, 0.125F}, radius, energy}),
                  Harm(Explosion{{1e15F, 0, 0}, radius, energy}),
                  Harm(Collision{{1, 0, 0.125F}, {radius, 0, 0}, energy})}) {
                Body body(asset);
                const Outcome outcome = harmed(body, harm);
                EXPECT_LE(outcome.energy_spent, energy);
                EXPECT_EQ(outcome.energy_spent > 0 || outcome.fragments.created.empty(), true);
                EXPECT_EQ(find_island_fault(body), "");
                Outcome echo;
                Body peer(asset);
                must(peer.apply(outcome.edit.bytes, echo));
            }
        }
    }
}

TEST(Harm, OverTheBudgetFailsAndChangesNothing) {
    Body body(bake_builtin("wall", 32), {.budget = 36});
    const std::uint64_t digest = body.digest();
    Outcome outcome;
    EXPECT_EQ(body.harm(body.standing(), Explosion{{0, 1, 0}, 0.4F, 50'000}, outcome).error().code,
              ErrorCode::over_budget);
    EXPECT_EQ(body.digest(), digest);
}

}  // namespace
}  // namespace sunder::test
