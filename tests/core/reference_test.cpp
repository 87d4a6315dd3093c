// The published figures of the humanoid and the bust, which the exact cut policy must reproduce.
#include "checks/body_checks.hpp"
#include "script/subjects.hpp"

#include <gtest/gtest.h>

namespace sunder::test {
namespace {

TEST(Reference, TheHumanoidHasFiveJoints) {
    const std::vector<Bond> bonds = bake_builtin("humanoid", 6, 0.001F).finest().bonds;
    const std::vector<float> areas{0.0676F, 0.1040F, 0.1040F, 0.0480F, 0.0480F};
    const std::vector<Vec3> normals{{0, 1, 0}, {-1, 0, 0}, {1, 0, 0}, {0, -1, 0}, {0, -1, 0}};
    ASSERT_EQ(bonds.size(), 5U);
    for (std::uint32_t i = 0; i < 5; ++i) {
        EXPECT_EQ(bonds[i].a, FragmentId{0});
        EXPECT_EQ(bonds[i].b, FragmentId{i + 1});
        EXPECT_NEAR(bonds[i].area, areas[i], 1e-6);
        EXPECT_EQ(bonds[i].normal, normals[i]);
        EXPECT_EQ(bonds[i].kind, BondKind::surface);
    }
    EXPECT_NEAR(bonds[3].centroid.x, -0.12, 1e-6);
    EXPECT_NEAR(bonds[3].centroid.y, -0.32, 1e-6);
}

TEST(Reference, TheHumanoidsFrontiersHaveTheirBondCounts) {
    const Asset asset = bake_builtin("humanoid", 34, 0.08F);
    for (const auto& [pieces, bonds] : {std::pair{6U, 5U}, {12U, 27U}, {20U, 51U}, {34U, 103U}}) {
        const Frontier frontier = asset.frontier(pieces);
        EXPECT_EQ(frontier.fragments.size(), pieces);
        EXPECT_EQ(frontier.bonds.size(), bonds);
    }
}

TEST(Reference, EachFrontierOfTheBustHoldsItsVolume) {
    const Asset asset = bake_builtin("bust", 12, 0.15F);
    for (const std::uint32_t pieces : {2U, 3U, 5U, 8U, 12U}) {
        const Frontier frontier = asset.frontier(pieces);
        double volume = 0;
        double cell_volume = 0;
        for (const FragmentId id : frontier.fragments) {
            volume += asset.fragment(id)->volume;
            cell_volume += asset.fragment(id)->cell_volume;
        }
        EXPECT_EQ(frontier.fragments.size(), pieces);
        EXPECT_NEAR(volume, 0.2493, 1e-4);
        EXPECT_NEAR(cell_volume, 0.2493, 1e-4);
    }
}

TEST(Reference, TheBustLosesFragment21WithItsTwoBonds) {
    Frontier frontier = bake_builtin("bust", 12, 0.15F).finest();
    EXPECT_EQ(frontier.bonds.size(), 31U);
    EXPECT_EQ(island_count(frontier), 1U);

    constexpr FragmentId loose{21};
    EXPECT_EQ(std::erase_if(frontier.bonds, [&](const Bond& bond) { return bond.a == loose || bond.b == loose; }), 2U);
    const auto islands = must(find_islands(frontier.fragments, frontier.bonds));
    ASSERT_EQ(islands.size(), 2U);
    EXPECT_EQ(islands[0].size(), 11U);
    EXPECT_EQ(islands[1], std::vector{loose});
}

TEST(Reference, TheBustsCellsAreWatertightManifoldSpheres) {
    const Asset asset = bake_builtin("bust", 12, 0.15F);
    ASSERT_EQ(asset.finest().fragments.size(), 12U);
    for (const Fragment& fragment : leaves_of(asset)) {
        const HullAudit verdict = must(audit(cell_of(asset, fragment.id)));
        EXPECT_TRUE(verdict.watertight && verdict.manifold && verdict.sphere);
        EXPECT_NEAR(verdict.volume, fragment.cell_volume, 1e-6);
    }
}

TEST(Reference, TheHumanoidIsSeveredBlowByBlow) {
    struct Row {
        Blow blow;
        std::uint32_t reached = 0;
        std::uint32_t gave_way = 0;
        std::uint32_t detached = 0;
    };
    const std::vector<Row> rows{{Projectile{{-0.30F, 0.16F, 0}, 0.08F, 0.60F}, 59, 16, 2},
                                {Projectile{{0, 0.48F, 0}, 0.08F, 0.60F}, 29, 11, 4},
                                {Slash{{-0.20F, 0.16F, 0}, {0.80F, 0.16F, 0}, 0.10F, 0.42F}, 76, 53, 7},
                                {Blade{{-0.9F, 0.05F, -0.9F}, {0.9F, 0.05F, -0.9F}, {0, -0.65F, 0.9F}}, 6, 6, 11},
                                {Blast{{0, 0, 0}, 0.15F, 1.10F}, 103, 91, 9}};
    Body body(bake_builtin("humanoid", 34, 0.08F));
    Outcome outcome;
    for (const Row& row : rows) {
        const std::uint32_t standing = must(body.island(body.standing())).fragment_count;
        must(body.strike(body.standing(), row.blow, outcome, {.scope = Scope::graph}));
        EXPECT_EQ(outcome.reached, row.reached);
        EXPECT_EQ(outcome.gave_way, row.gave_way);
        EXPECT_EQ(standing - must(body.island(body.standing())).fragment_count, row.detached);
    }
}

TEST(Reference, TheHumanoidStandsWithFiveHoles) {
    struct Row {
        float x = 0;
        float y = 0;
        float radius = 0;
        std::uint32_t shatter = 0;
        std::uint32_t fragments = 0;
        double removed = 0;
    };
    const std::vector<Row> rows{{0.06F, 0.14F, 0.035F, 3, 13, 0.00079},
                                {-0.09F, -0.05F, 0.035F, 4, 20, 0.00174},
                                {0, 0.46F, 0.030F, 5, 27, 0.00221},
                                {0.14F, -0.18F, 0.035F, 6, 34, 0.00318},
                                {-0.32F, 0.06F, 0.030F, 8, 41, 0.00367}};
    Body body(bake_builtin("humanoid", 6));
    Outcome outcome;
    double removed = 0;
    for (const Row& row : rows) {
        const Bore bore{.from = {row.x, row.y, 0.6F},
                        .to = {row.x, row.y, -0.6F},
                        .radius = row.radius,
                        .shatter = row.shatter,
                        .split = Split::always};
        must(body.cut(body.standing(), bore, outcome));
        removed += volume_of(outcome.ejecta);
        EXPECT_EQ(body.fragment_count(), row.fragments);
        EXPECT_EQ(body.island_count(), 1U);
        EXPECT_EQ(outcome.ejecta.size(), row.shatter);
        EXPECT_NEAR(removed, row.removed, 0.5e-5);
    }
}

TEST(Reference, TheBustIsBakedWithABore) {
    script::Subject subject = must(script::builtin_subject("bust"));
    subject.options.pieces = 12;
    subject.options.min_fraction = 0.15F;
    subject.options.bores = {{.from = {0.08F, 0.10F, -0.40F}, .to = {0.08F, 0.10F, 0.40F}, .radius = 0.05F}};
    const Asset asset = must(bake(subject.parts, subject.options));

    EXPECT_EQ(asset.frontier(1).fragments.size(), 9U);
    EXPECT_EQ(asset.fragment(FragmentId{8})->tag, 1U);
    EXPECT_EQ(asset.finest().fragments.size(), 12U);
    double volume = 0;
    for (const Fragment& leaf : leaves_of(asset)) {
        volume += leaf.volume;
    }
    EXPECT_NEAR(volume, 0.2472, 0.5e-4);
    std::vector<Plug> ejecta;
    asset.ejecta(ejecta);
    EXPECT_EQ(ejecta.size(), 4U);
    EXPECT_NEAR(volume_of(ejecta), 0.0022, 0.5e-4);
    EXPECT_EQ(find_fault(asset), "");
}

}  // namespace
}  // namespace sunder::test
