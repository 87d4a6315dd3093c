// The wounds that outcomes list, and how a point stays with its part of a body.
#include "checks/body_checks.hpp"
#include "core/effects.hpp"
#include "core/posing.hpp"

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

namespace sunder::test {
namespace {

BakeOptions flat_flesh(std::uint32_t pieces, std::uint32_t seed = 1) {
    BakeOptions options = flat(pieces, seed);
    options.material.bleeds = true;
    return options;
}

TEST(Wounds, ABrokenBondGivesOneFacingOutOfEachSide) {
    Body body(bake_builtin("humanoid", 6));
    const LiveBond neck = bonds_of(body).front();
    Outcome outcome;
    must(body.damage(std::array{BondDamage{neck.id}}, outcome));

    ASSERT_EQ(outcome.wounds.size(), 2U);
    const Wound torso{neck.centroid, {0, 1, 0}, neck.area, 1, WoundKind::severance, neck.a, body.standing()};
    const Wound head{neck.centroid, {0, -1, 0}, neck.area, 1, WoundKind::severance, neck.b, outcome.detached.at(0)};
    EXPECT_EQ(outcome.wounds[0], torso);
    EXPECT_EQ(outcome.wounds[1], head);
    EXPECT_NEAR(neck.area, 0.0676, 1e-5);
}

TEST(Wounds, ASliceGivesItsCaps) {
    Body body(bake_shape(box(), flat_flesh(12)));
    Outcome outcome;
    must(body.cut(body.standing(), Slice{{0, 0.2F, 0}, {0, 1, 0}}, outcome));

    double facing_up = 0;
    double facing_down = 0;
    for (const Wound& wound : outcome.wounds) {
        EXPECT_NEAR(wound.at.y, 0.2, 1e-5);
        EXPECT_EQ(wound.normal.y > 0, wound.island == body.standing());
        (wound.normal.y > 0 ? facing_up : facing_down) += wound.area;
    }
    EXPECT_NEAR(facing_up, 1, 1e-4);
    EXPECT_NEAR(facing_down, 1, 1e-4);
}

TEST(Wounds, ABoreGivesItsWallsAreaAtEntryAndExitAndAPitHasNoExit) {
    Body body(bake_shape(box(), flat_flesh(4)));
    Outcome outcome;
    must(body.cut(body.standing(), Bore{{0.1F, 0, 1}, {0.1F, 0, -1}, 0.05F}, outcome));
    ASSERT_EQ(outcome.wounds.size(), 2U);
    for (const Wound& wound : outcome.wounds) {
        EXPECT_EQ(wound.kind, WoundKind::channel);
        EXPECT_EQ(wound.area, outcome.wall_area);
        EXPECT_NEAR(wound.at.z, 0.5 * wound.normal.z, 1e-5);
        EXPECT_TRUE(body.fragment(wound.fragment));
    }
    EXPECT_LT(outcome.wounds[0].normal.z * outcome.wounds[1].normal.z, -0.99);

    must(body.cut(body.standing(), Bore{{-0.3F, 0, 1}, {-0.3F, 0, 0.3F}, 0.05F}, outcome));
    ASSERT_EQ(outcome.wounds.size(), 1U);
    EXPECT_NEAR(outcome.wounds[0].at.z, 0.5, 1e-5);
}

TEST(Wounds, EachOfManyBoresGivesItsOwnAndBloodFollowsThemThroughLaterHoles) {
    Body body(bake_shape(box(), flat_flesh(1)));
    const std::array bores{Bore{{9, 0, 1}, {9, 0, -1}, 0.02F}, Bore{{-0.2F, 0, 1}, {-0.2F, 0, 0}, 0.02F},
                           Bore{{0.2F, 0, 1}, {0.2F, 0, -1}, 0.04F}};
    Outcome outcome;
    must(body.cut(body.standing(), bores, outcome));
    ASSERT_EQ(outcome.wounds.size(), 3U);
    for (const Wound& wound : outcome.wounds) {
        EXPECT_EQ(wound.area, outcome.channels[wound.at.x < 0 ? 1 : 2].wall_area);
        EXPECT_GT(feel_of(wound).trauma, 0);
    }

    Blood blood(level_floor);
    blood.follow(0, outcome);
    must(body.cut(body.standing(), Bore{{0, 0.3F, 1}, {0, 0.3F, -1}, 0.02F}, outcome));
    blood.follow(0, outcome);
    blood.step(0);
    ASSERT_EQ(body.fragment_count(), 1U);
    std::vector<OpenWound> wounds;
    blood.wounds(wounds);
    ASSERT_EQ(wounds.size(), 5U);
    for (const OpenWound& open : wounds) {
        EXPECT_EQ(open.wound.fragment, outcome.fragments.created.at(0).id);
    }
}

TEST(Wounds, StoneSheetsKeptPartsAndTiesHaveNone) {
    Outcome outcome;
    const Blast everywhere{{}, 9, 10};
    Body stone_box(bake_shape(box(), flat(8)));
    must(stone_box.strike(stone_box.standing(), everywhere, outcome));
    EXPECT_TRUE(outcome.wounds.empty() && !outcome.broken.empty());

    Body cape(bake_shape(square(), flat_flesh(8)));
    must(cape.strike(cape.standing(), everywhere, outcome));
    EXPECT_TRUE(outcome.wounds.empty() && !outcome.broken.empty());

    const std::array shapes{box(), box({1, 0, 0}), box({-3, 0, 0})};
    std::array parts{shapes[0].part(), shapes[1].part(), shapes[2].part()};
    parts[1].role = Role::kept;
    Body armed(must(bake(parts, flat_flesh(3))));
    must(armed.strike(armed.standing(), everywhere, outcome));
    ASSERT_EQ(outcome.broken.size(), 2U);
    ASSERT_EQ(outcome.wounds.size(), 1U);
    EXPECT_NEAR(outcome.wounds[0].normal.x, 1, 0.01);
}

RC_GTEST_PROP(Wounds, AreSortedAndATwinFedOnlyEditsHasTheSame, ()) {
    const std::uint32_t seed = some_seed();
    const Asset asset = bake_shape(box(), flat_flesh(10, seed));
    Body body(asset);
    Body twin(asset);
    Outcome outcome;
    Outcome twins;
    for (std::uint32_t step = 0; step < 6; ++step) {
        must(act_at_random(body, detail::derive_seed(seed, step), outcome, {.releases = false}));
        must(twin.apply(outcome.edit.bytes, twins));
        RC_ASSERT(outcome.wounds == twins.wounds);
        const auto is_left_of = [](const Wound& a, const Wound& b) { return a.at.x < b.at.x; };
        RC_ASSERT(std::is_sorted(outcome.wounds.begin(), outcome.wounds.end(), is_left_of));
        for (const Wound& wound : outcome.wounds) {
            RC_ASSERT(must(body.fragment(wound.fragment)).island == wound.island);
        }
    }
}

RC_GTEST_PROP(Follow, APointOfTheSkinStaysOnTheFragmentThatHasIt, ()) {
    const std::uint32_t seed = some_seed();
    Body body(bake_shape(box(), flat(12, seed)), {.frontier = 4});
    std::optional<Hit> hit;
    must(body.cast_ray(body.standing(), detail::hash_direction(seed), {}, hit));
    RC_ASSERT(hit.has_value());

    Holder holder{hit->fragment, body.standing()};
    Outcome outcome;
    for (std::uint32_t step = 1; step < 7; ++step) {
        const Vec3 normal = detail::hash_direction(seed + step);
        const Vec3 near = detail::lerp(hit->point, detail::hash_direction(seed - step), 0.05F);
        if (step % 3 == 1) must(body.refine(holder.fragment, outcome));
        if (step % 3 == 2) must(body.cut(holder.island, Slice{near, normal}, outcome));
        if (step % 3 == 0) must(body.cut(holder.island, Burst{near, 0.3F, 8}, outcome));
        holder = follow(outcome, holder, hit->point).value();

        std::optional<Hit> again;
        must(body.cast_ray(holder.island, detail::hash_direction(seed), {}, again));
        RC_ASSERT(again.has_value() && again->fragment == holder.fragment);
        RC_ASSERT(apart(again->point, hit->point) < 1e-4F);
        RC_ASSERT(must(body.fragment(holder.fragment)).island == holder.island);
    }
    must(body.release(holder.island, outcome));
    RC_ASSERT(!follow(outcome, holder, hit->point));
    RC_ASSERT(!follow(outcome, {FragmentId::none, holder.island}, hit->point));
}

TEST(Follow, TellsApartTwoPartsOnOneSideOfASlice) {
    Body body(bake_shape(blocks({{"###", "#.#", "#.#"}}), flat(1)));
    const Holder whole{fragments_of(body).at(0), body.standing()};
    Outcome outcome;
    must(body.cut(body.standing(), Slice{{0, 1.6F, 0}, {0, 1, 0}}, outcome));
    ASSERT_EQ(body.island_count(), 3U);
    for (const FragmentChange& part : outcome.fragments.created) {
        const Vec3 center = must(body.fragment(part.id)).mass.center;
        EXPECT_EQ(follow(outcome, whole, center), (Holder{part.id, part.island}));
    }
}

}  // namespace
}  // namespace sunder::test
