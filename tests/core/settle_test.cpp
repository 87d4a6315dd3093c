// Settling through the public API: what stands, what falls, and that nothing but the body's state decides it.
#include "checks/harm.hpp"
#include "checks/stored.hpp"
#include "checks/structures.hpp"
#include "core/targets.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <thread>
#include "checks/dice.hpp"

namespace sunder::test {
namespace {

/// A stone beam, 0.5 m deep and wide, along x from a wall at 0. It breaks under its own weight from 4.6 m.
Asset bake_bracket(float span, float rest_margin, std::uint32_t pieces = 12) {
    BakeOptions options = stone();
    options.pieces = pieces;
    options.rest_margin = rest_margin;
    options.anchors = {{{-1, -1, -1}, {0, 1, 1}}};
    return bake_shape(box({span / 2, 0, 0}, {span / 2, 0.25F, 0.25F}), options);
}

std::vector<BondStress> bond_stresses(const Body& body, const StressOptions& options = {}) {
    std::vector<BondStress> stresses;
    must(body.stress(stresses, options));
    return stresses;
}

float worst_use_in(const Body& body, const StressOptions& options = {}) {
    return std::ranges::max(bond_stresses(body, options), {}, &BondStress::use).use;
}

/// With all but one of its columns cut.
Body undermined_table() {
    Body body(assemble_table());
    Outcome outcome;
    for (const Vec3 at : {Vec3{1.75F, 1, 1.75F}, Vec3{1.75F, 1, -1.75F}, Vec3{-1.75F, 1, 1.75F}}) {
        must(body.cut(body.standing(), Slice{at, {0, 1, 0}, 0.5F}, outcome));
    }
    return body;
}

TEST(Settle, ATableStandsOnFourColumnsAndFallsOffOne) {
    Body whole(assemble_table());
    const std::uint64_t before = whole.digest();
    const Outcome at_rest = settled(whole);
    EXPECT_EQ(at_rest.solves, 1U);
    EXPECT_EQ(whole.digest(), before);

    Body body = undermined_table();
    Body peer = body.clone();
    EXPECT_GT(anchored_mass(body), 0.99 * anchored_mass(whole));
    const Outcome fall = settled(body);
    EXPECT_LT(anchored_mass(body), 0.3 * anchored_mass(whole));
    EXPECT_FALSE(fall.detached.empty());
    EXPECT_LT(worst_use_in(body), 1);

    Outcome echo;
    must(peer.apply(fall.edit.bytes, echo));
    EXPECT_EQ(snapshot_of(peer), snapshot_of(body));
}

TEST(Settle, AnyDivisionOfTheWorkAndASaveInTheMiddleGiveTheSameBits) {
    Body at_once = undermined_table();
    const Outcome expected = settled(at_once, {.strained_use = 0});
    for (const std::uint64_t work : {1U, 37U, 400U}) {
        for (const int saved_after : {-1, 3, 40}) {
            Body body = undermined_table();
            const std::uint64_t before = body.digest();
            Outcome outcome;
            int calls = 0;
            for (; !outcome.is_settled; ++calls) {
                ASSERT_EQ(body.digest(), before);
                if (calls == saved_after) body = must(Body::load(save_of(body)));
                must(body.settle(outcome, {.work = work, .strained_use = 0}));
                EXPECT_LT(outcome.work, work + 200);
            }
            EXPECT_GT(calls, 2);
            EXPECT_EQ(outcome.edit.bytes, expected.edit.bytes);
            EXPECT_TRUE(
                std::ranges::equal(outcome.strained, expected.strained, {}, &BondStress::use, &BondStress::use));
            EXPECT_EQ(snapshot_of(body), snapshot_of(at_once));
        }
    }
}

TEST(Settle, BodiesOfOneAssetSettleAlikeOnSeveralThreads) {
    const Body start = undermined_table();
    std::array bodies{start.clone(), start.clone(), start.clone()};
    std::vector<std::thread> threads;
    threads.reserve(bodies.size());
    for (Body& body : bodies) {
        threads.emplace_back([&body] { settled(body); });
    }
    std::ranges::for_each(threads, &std::thread::join);
    Body alone = undermined_table();
    settled(alone);
    for (const Body& body : bodies) {
        EXPECT_EQ(body.digest(), alone.digest());
    }
}

TEST(Settle, OnlyAnIslandThatHasChangedIsSolvedAgain) {
    Body body = undermined_table();
    const IslandId rubble = settled(body).detached.at(0);
    EXPECT_EQ(settled(body).work, 0U);
    Outcome outcome;
    must(body.release(rubble, outcome));
    EXPECT_EQ(settled(body).work, 0U);

    std::vector<Island> stumps = islands_of(body);
    std::erase_if(stumps, [](const Island& island) { return !island.anchored; });
    ASSERT_GE(stumps.size(), 3U);
    for (const Island& stump : stumps) {
        must(body.harm(stump.id, Bullet{{1.75F, 0.5F, 3}, {1.75F, 0.5F, 1}, rifle_radius, 1800}, outcome));
    }
    EXPECT_EQ(settled(body).solves, 1U);
}

TEST(Settle, AStructureThatIsHitWhereItBreaksOnEveryTickStillFallsSoon) {
    const auto ticks_to_fall = [](bool is_under_fire) {
        Body body(bake_bracket(9, 0, 40));
        const double before = anchored_mass(body);
        Outcome outcome;
        int tick = 0;
        for (; tick < 300 && anchored_mass(body) > 0.5 * before; ++tick) {
            const float y = 0.004F * static_cast<float>(tick % 100) - 0.2F;
            const Bore bore{.from = {0.02F, y, 1}, .to = {0.02F, y, -1}, .radius = 0.001F};
            if (is_under_fire) must(body.cut(body.standing(), bore, outcome));
            must(body.settle(outcome, {.work = 30}));
        }
        return tick;
    };
    EXPECT_LT(ticks_to_fall(true), ticks_to_fall(false) + 6);
}

TEST(Settle, TheRestMarginLetsArtStandUntilItsLoadDoubles) {
    Body as_authored(bake_bracket(9, 0));
    const float authored_use = worst_use_in(as_authored);
    EXPECT_GT(authored_use, 3);
    EXPECT_FALSE(settled(as_authored).detached.empty());

    Body body(bake_bracket(9, 2));
    const BondStress worst = std::ranges::max(bond_stresses(body), {}, &BondStress::strengthening);
    EXPECT_NEAR(worst.use, 0.5, 1e-4);
    EXPECT_NEAR(worst.use * worst.strengthening, authored_use, 1e-3);
    EXPECT_TRUE(settled(body, {.gravity = Vec3{0, -19, 0}}).broken.empty());
    EXPECT_FALSE(settled(body, {.gravity = Vec3{0, -20, 0}}).detached.empty());

    Body barely(bake_bracket(9, 1));
    EXPECT_TRUE(settled(barely).detached.empty());
}

TEST(Settle, TheRestMarginOutlastsCutsAndIsNotRaisedByThem) {
    const Asset bracket = bake_bracket(9, 2);
    Body nicked(bracket);
    for (const float x : {0.3F, 1.0F, 2.0F}) {
        harmed(nicked, rifle_at(x, 0));
    }
    Outcome outcome;
    must(nicked.cut(nicked.standing(), Slice{{0.8F, 0, 0.25F}, {1, 0, 0}, 0.05F}, outcome));
    Body loaded = must(Body::load(save_of(nicked)));
    settled(loaded);
    EXPECT_GT(anchored_mass(loaded), 0.99 * anchored_mass(Body(bracket)));

    // It is damaged before it is first solved.
    Body notched(bake_bracket(9, 2));
    must(notched.cut(notched.standing(), Bore{.from = {1, 0.2F, 1}, .to = {1, 0.2F, -1}, .radius = 0.27F}, outcome));
    EXPECT_GT(anchored_mass(notched), 0.9 * anchored_mass(Body(bracket)));
    settled(notched);
    EXPECT_LT(anchored_mass(notched), 0.2 * anchored_mass(Body(bracket)));
}

TEST(Settle, AnchorsThatAreGivenLaterHaveARestMarginToo) {
    Body body(bake_bracket(9, 2), {.frontier = 5});
    Outcome outcome;
    must(body.unanchor(body.standing(), outcome));
    must(body.anchor(body.standing(), {{9, -1, -1}, {10, 1, 1}}, outcome));
    Body loaded = must(Body::load(save_of(body)));
    for (Body* own : {&body, &loaded}) {
        EXPECT_NEAR(worst_use_in(*own), 0.5, 1e-4);
        EXPECT_TRUE(settled(*own).detached.empty());
    }
    must(body.refine(fragments_of(body).back(), outcome));

    // A prop that comes later does not take the margin away from what it relieves.
    must(body.anchor(body.standing(), {{-1, -1, -1}, {0, 1, 1}}, outcome));
    EXPECT_GT(std::ranges::max(bond_stresses(body), {}, &BondStress::strengthening).strengthening, 6);
    EXPECT_TRUE(settled(body).detached.empty());
}

TEST(Settle, ALoadStrainsAndThenBreaksWhatItLiesOn) {
    Body body(bake_bracket(2, 2, 1));
    // At the root, the moment over the section modulus.
    const auto use_under = [](double force) { return (2400 * 9.81 * 0.25 * 2 + force * 2) / (0.125 / 6) / 3e6; };
    const std::array heavy{Load{{2, 0.25F, 0}, {0, -22000, 0}}};
    const Outcome creaking = settled(body, {.loads = heavy});
    ASSERT_EQ(creaking.strained.size(), 1U);
    EXPECT_EQ(creaking.strained[0].bond, BondId::none);
    EXPECT_NEAR(creaking.strained[0].use, use_under(22000), 1e-3);

    const std::array on_nothing{Load{{2, 3, 0}, {0, -1e9F, 0}}};
    EXPECT_NEAR(worst_use_in(body, {.loads = on_nothing}), use_under(0), 1e-3);

    const std::array too_heavy{Load{{2, 0.25F, 0}, {0, -27000, 0}}};
    EXPECT_EQ(settled(body, {.loads = too_heavy}).detached, std::vector{body.standing()});
    EXPECT_FALSE(body.island(body.standing())->anchored);
}

TEST(Settle, ALoadIsNotLostOnRubbleThatHasFallen) {
    Body body(bake_bracket(2, 2, 1));
    Outcome outcome;
    must(body.cut(body.standing(), Slice{{1.9F, 0, 0}, {1, 0, 0}}, outcome));
    const std::array loads{Load{{1.95F, 0.3F, 0}, {0, -20000, 0}}};
    const float beside_rubble = worst_use_in(body, {.loads = loads});
    EXPECT_GT(beside_rubble, 4 * worst_use_in(body));
    must(body.release(outcome.detached.at(0), outcome));
    EXPECT_EQ(worst_use_in(body, {.loads = loads}), beside_rubble);
}

TEST(Settle, AnchoringRubbleLeavesTheRestMarginAsItWas) {
    Body body(bake_bracket(9, 2));
    Outcome outcome;
    must(body.cut(body.standing(), Slice{{8.5F, 0, 0}, {1, 0, 0}}, outcome));
    const float before = worst_use_in(body);
    must(body.anchor(fragments_of(body, outcome.detached.at(0))[0], outcome));
    EXPECT_EQ(worst_use_in(body), before);
}

TEST(Settle, AFaceThatSeveralAnchorsHoldCountsOnce) {
    Body body(bake_bracket(3, 0, 1));
    const float by_one = worst_use_in(body);
    Outcome outcome;
    for (const Anchor& anchor : {Anchor{{-2, -2, -2}, {0, 2, 2}}, Anchor{{-3, 0, -3}, {0, 3, 3}}}) {
        must(body.anchor(body.standing(), anchor, outcome));
        EXPECT_NEAR(worst_use_in(body), by_one, 1e-3 * by_one);
    }
}

TEST(Settle, ABulletThatGrazesAnEdgeWeakensNextToNothing) {
    const Asset bracket = bake_bracket(4, 2);
    const float whole = worst_use_in(Body(bracket));
    Dice dice(1);
    for (int shot = 0; shot < 60; ++shot) {
        const Vec3 at{2 * dice.share(), 0.25F - 0.01F * dice.share(), 0.25F};
        const Vec3 way{dice.share() - 0.5F, dice.share(), -1};
        Body body(bracket);
        harmed(body, Bullet{{at.x - way.x, at.y - way.y, at.z - way.z},
                            {at.x + way.x, at.y + way.y, at.z + way.z},
                            rifle_radius,
                            1800});
        EXPECT_LT(worst_use_in(body), 1.25F * whole) << shot;
    }
}

TEST(Settle, AStrayHoleDoesNotHideARowOfThem) {
    Body body(bake_plate(stone(), 0.1F, 1, 1));
    const float whole = worst_use_in(body);
    Outcome outcome;
    const auto drill_at = [&](float x, float y) {
        must(body.cut(body.standing(),
                      Bore{.from = {x, y, 1}, .to = {x, y, -1}, .radius = 0.03F, .jaggedness = 0, .flare = 0},
                      outcome));
    };
    for (int i = 0; i < 12; ++i) {
        drill_at(0.08F * static_cast<float>(i) - 0.44F, -0.35F);
    }
    // They leave a third of the section.
    EXPECT_NEAR(worst_use_in(body), 3 * whole, 0.3 * whole);
    drill_at(0.1F, 0.4F);
    EXPECT_NEAR(worst_use_in(body), 3 * whole, 0.3 * whole);
}

TEST(Settle, WearWeakensABond) {
    Body body(bake_bracket(3, 0, 2));
    const float whole = bond_stresses(body).at(0).use;
    Outcome outcome;
    must(body.damage(std::array{BondDamage{BondId{0}, 0.75F * body.bond(BondId{0})->health}}, outcome));
    EXPECT_NEAR(bond_stresses(body).at(0).use, 4 * whole, 1e-3 * whole);
}

TEST(Settle, AWallThatIsSawnThroughButForFiveMillimetresFallsHoweverItWasBaked) {
    for (const std::uint32_t pieces : {1U, 4U, 32U, 200U}) {
        Body body(bake_plate(stone(), 0.25F, 3, pieces));
        const double whole = anchored_mass(body);
        Outcome outcome;
        const auto saw = [&](int first, int last) {
            for (int i = first; i < last; ++i) {
                const float x = 1.481F - 0.025F * static_cast<float>(i);
                const Bore bore{
                    .from = {x, -1, 1}, .to = {x, -1, -1}, .radius = 0.02F, .sides = 4, .jaggedness = 0, .flare = 0};
                must(body.cut(body.standing(), bore, outcome));
            }
            settled(body);
        };
        saw(96, 120);
        EXPECT_GT(anchored_mass(body), 0.98 * whole) << pieces;
        saw(0, 96);
        EXPECT_LT(anchored_mass(body), 0.3 * whole) << pieces;
    }
}

TEST(Settle, AWallThatIsSawnByHolesWiderThanItIsThickFalls) {
    Body body(bake_plate(stone(), 0.25F, 3, 1));
    const double whole = anchored_mass(body);
    Outcome outcome;
    for (int i = 0; i < 15; ++i) {
        const float x = 1.356F - 0.21F * static_cast<float>(i);
        must(body.cut(body.standing(),
                      Bore{.from = {x, 0, 1}, .to = {x, 0, -1}, .radius = 0.15F, .jaggedness = 0, .flare = 0},
                      outcome));
    }
    EXPECT_GT(anchored_mass(body), 0.85 * whole);
    settled(body);
    EXPECT_LT(anchored_mass(body), 0.55 * whole);
}

TEST(Settle, WhatHasNoAnchorOrNoAreaOrNoWeightHasADefinedResult) {
    Body loose(bake_block({1, 1, 1}, stone(), 8));
    EXPECT_EQ(settled(loose).solves, 0U);
    EXPECT_TRUE(bond_stresses(loose).empty());

    Outcome outcome;
    must(loose.anchor(loose.standing(), {{-9, -9, -9}, {9, 9, 9}}, outcome));
    EXPECT_TRUE(settled(loose, {.gravity = Vec3{0, -1e15F, 0}}).broken.empty());

    for (const float rest_margin : {0.0F, 2.0F}) {
        const Shape on_its_point = octahedron().turned(3);
        const Vec3 tip = std::ranges::min(on_its_point.positions, {}, &Vec3::y);
        Body body(bake_shape(on_its_point, {.pieces = 6, .anchors = {{tip, tip}}, .rest_margin = rest_margin}));
        EXPECT_TRUE(std::isfinite(worst_use_in(body)));
        EXPECT_EQ(worst_use_in(body, {.gravity = Vec3{}}), 0);
        EXPECT_EQ(settled(body).detached.empty(), rest_margin > 0);
    }
}

TEST(Settle, BadOptionsAreRefusedAndChangeNothing) {
    Body body = undermined_table();
    const std::uint64_t before = body.digest();
    const float nan = std::numeric_limits<float>::quiet_NaN();
    const std::array loads{Load{}, Load{{}, {nan, 0, 0}}};
    Outcome outcome;
    std::vector<BondStress> stresses;
    EXPECT_TRUE(body.settle(outcome, {.gravity = Vec3{0, nan, 0}}).error().message.starts_with("gravity"));
    EXPECT_TRUE(body.settle(outcome, {.loads = loads}).error().message.starts_with("load 1"));
    EXPECT_TRUE(body.settle(outcome, {.work = 0}).error().message.starts_with("work"));
    EXPECT_TRUE(body.settle(outcome, {.strained_use = nan}).error().message.starts_with("strained_use"));
    EXPECT_FALSE(body.stress(stresses, {.loads = loads}));
    EXPECT_EQ(body.digest(), before);
    EXPECT_FALSE(bake(box().part(), {.rest_margin = 0.5F}));
}

TEST(Settle, ADroppedBeamSnapsFarFromWhereItLands) {
    for (std::uint32_t seed = 0; seed < 6; ++seed) {
        BakeOptions options = stone();
        options.seed = seed;
        const Asset beam = bake_block({4, 0.25F, 0.25F}, options, 16 + 16 * seed);
        // A free beam that lands on one end loses a quarter of its energy there.
        const auto heavy_parts_after = [&](float height) {
            Body body(beam);
            harmed(body, Collision{{-1.95F, 0, 0}, {0, 1, 0}, 600 * 9.81F * height / 4});
            return std::ranges::count_if(islands_of(body),
                                         [&](const Island& part) { return body.mass(part.id)->mass > 60; });
        };
        EXPECT_EQ(heavy_parts_after(0.05F), 1) << seed;
        EXPECT_GE(heavy_parts_after(3), 2) << seed;
        EXPECT_LE(heavy_parts_after(3), 5) << seed;
    }
}

}  // namespace
}  // namespace sunder::test
