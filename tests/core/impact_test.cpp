// Fracture modes on assets and bodies.
#include "checks/body_checks.hpp"
#include "math/hash.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <numbers>

namespace sunder::test {
namespace {

/// Two balls of radius 1 about x = -1.6 and 1.6, and a neck of radius 0.2 between them, as one shell.
Shape dumbbell() {
    constexpr std::uint32_t rings = 52;
    constexpr std::uint32_t sides = 16;
    Shape shape;
    for (std::uint32_t ring = 0; ring <= rings; ++ring) {
        const float x = 5.2F * static_cast<float>(ring) / rings - 2.6F;
        const float from_ball = std::abs(x) - 1.6F;
        const float radius =
            std::max(std::sqrt(std::max(1 - from_ball * from_ball, 0.0F)), from_ball < 0 ? 0.2F : 0.05F);
        for (std::uint32_t side = 0; side < sides; ++side) {
            const float angle = 2 * std::numbers::pi_v<float> * static_cast<float>(side) / sides;
            shape.positions.push_back({x, radius * std::cos(angle), radius * std::sin(angle)});
            const std::uint32_t next = (side + 1) % sides;
            const std::uint32_t first = ring * sides;
            if (ring < rings) shape.add_quad(first + side, first + next, first + sides + next, first + sides + side);
        }
    }
    return shape;
}

Asset dumbbell_with_modes(std::uint32_t seed, const ModeOptions& options = {}) {
    return must(bake_modes(bake_shape(dumbbell(), flat(48, seed)), options));
}

void expect_broken_at_the_neck(const Outcome& outcome) {
    EXPECT_EQ(outcome.detached.size(), 1U);
    for (const LiveBond& bond : outcome.broken) {
        EXPECT_LT(std::abs(bond.centroid.x), 0.75F);
    }
}

TEST(Impact, TheGentlestBreaksADumbbellAtItsNeckWhereverItLands) {
    for (std::uint32_t seed = 0; seed < 4; ++seed) {
        const Asset asset = dumbbell_with_modes(seed);
        for (const FragmentId id : asset.mode_cells()) {
            const Vec3 at = asset.fragment(id)->cell_center;
            Body body(asset);
            Outcome outcome;
            must(body.strike(body.standing(), Impact{.at = at, .pieces = 2}, outcome));
            expect_broken_at_the_neck(outcome);
        }
    }
}

TEST(Impact, OnAnIntactBodyGivesTheGraphsPartition) {
    const Asset asset = dumbbell_with_modes(1);
    for (const std::uint32_t pieces : {2U, 4U, 7U}) {
        const std::uint32_t cell = 5 * pieces;
        const float impulse = must(least_impulse(*asset.modes(), cell, pieces));
        Partition expected;
        must(partition(*asset.modes(), cell, impulse, expected));

        Body body(asset);
        Outcome outcome;
        must(body.strike(body.standing(), Impact{asset.fragment(asset.mode_cells()[cell])->cell_center, impulse},
                         outcome));
        std::vector<std::uint32_t> broken;
        broken.reserve(outcome.broken.size());
        for (const LiveBond& bond : outcome.broken) {
            broken.push_back(static_cast<std::uint32_t>(bond.id));
        }
        EXPECT_EQ(broken, expected.broken);
        EXPECT_EQ(body.island_count(), expected.groups.size());
    }
}

TEST(Impact, ServesABodyThatIsCoarserFinerOrBored) {
    for (const auto& [of_modes, of_body] : {std::pair{48U, 12U}, {12U, 48U}, {48U, 48U}}) {
        Body body(dumbbell_with_modes(2, {.frontier = of_modes}), {.frontier = of_body});
        Outcome outcome;
        must(body.cut(body.standing(), Bore{{-3, 0, 0}, {3, 0, 0}, 0.05F}, outcome));
        ASSERT_EQ(body.island_count(), 1U);
        must(body.strike(body.standing(), Impact{.at = {2.6F, 0.2F, 0}, .pieces = 2}, outcome));
        expect_broken_at_the_neck(outcome);
    }
}

TEST(Impact, GoesOnBreakingADamagedBodyAndItsRubbleAndTravelsAsAnEdit) {
    const Asset asset = dumbbell_with_modes(3);
    Body body(asset);
    Body twin(bake_shape(dumbbell(), flat(48, 3)));
    Outcome outcome;
    Outcome echo;
    const auto hit = [&](IslandId island, const Impact& impact) {
        must(body.strike(island, impact, outcome));
        must(twin.apply(outcome.edit.bytes, echo));
        return outcome.detached.size();
    };
    EXPECT_EQ(hit(body.standing(), {{2, 0, 0}, 0}), 0U);
    ASSERT_EQ(hit(body.standing(), {.at = {2, 0, 0}, .pieces = 2}), 1U);
    EXPECT_EQ(hit(outcome.detached[0], {.at = {0, 1, 0}, .pieces = 2}), 1U);
    EXPECT_GE(hit(body.standing(), {.at = {0, 1, 0}, .pieces = 1000}), 2U);
    EXPECT_EQ(hit(body.standing(), {{0, 1, 0}, 1e30F}), 0U);
    EXPECT_EQ(find_island_fault(body), "");
    EXPECT_EQ(twin.digest(), body.digest());
}

TEST(Impact, TakesAnyHistoryOfCutsAndBlows) {
    for (std::uint32_t seed = 0; seed < 8; ++seed) {
        const Asset asset = must(bake_modes(bake_shape(random_broken_shape(seed), flat(24, seed)), {4, 3 * seed}));
        Body body(asset, {.frontier = 12});
        Outcome outcome;
        for (std::uint32_t step = 0; step < 8; ++step) {
            must(act_at_random(body, detail::derive_seed(seed, step), outcome));
            const Impact impact{.at = detail::hash_direction(step), .pieces = 2 + step % 2};
            Body restored = must(Body::restore(asset, snapshot_of(body)));
            const StrikeOptions options{.scope = step % 3 == 0 ? Scope::graph : Scope::island};
            must(restored.strike(islands_of(body).at(0).id, impact, outcome, options));
            must(body.strike(islands_of(body).at(0).id, impact, outcome, options));
            EXPECT_EQ(find_island_fault(body), "");
            EXPECT_EQ(restored.digest(), body.digest());
        }
    }
}

TEST(Impact, ModesAreStoredInTheAsset) {
    const Asset asset = dumbbell_with_modes(1, {.count = 3, .frontier = 20});
    std::vector<std::byte> bytes;
    must(asset.save(bytes));
    const Asset loaded = must(Asset::load(bytes));
    ASSERT_NE(loaded.modes(), nullptr);
    EXPECT_TRUE(std::ranges::equal(loaded.mode_cells(), asset.frontier(20).fragments));
    EXPECT_EQ(loaded.modes()->faces.size(), asset.frontier(20).bonds.size());
    EXPECT_EQ(loaded.modes()->modes.at(2).values, asset.modes()->modes.at(2).values);
    EXPECT_EQ(must(least_impulse(*loaded.modes(), 4, 3)), must(least_impulse(*asset.modes(), 4, 3)));
}

TEST(Impact, NeedsModesAndSaysSo) {
    const Asset plain = bake_shape(box(), flat(1));
    Outcome outcome;
    EXPECT_NE(Body(plain).strike(IslandId{0}, Impact{{}, 1}, outcome).error().message.find("bake_modes"),
              std::string::npos);
    Body body(must(bake_modes(plain)));
    EXPECT_TRUE(body.strike(body.standing(), Impact{.pieces = 5}, outcome) && outcome.reached == 0);
    EXPECT_FALSE(body.strike(body.standing(), Impact{{}, -1}, outcome));
}

}  // namespace
}  // namespace sunder::test
