// The published figures of the humanoid and the bust, which the exact cut policy must reproduce.
#include "core/checks.hpp"
#include "script/subjects.hpp"

#include <gtest/gtest.h>

namespace sunder::test {
namespace {

Asset bake_builtin(const char* name, std::uint32_t pieces, float min_fraction) {
    script::Subject subject = must(script::builtin_subject(name));
    subject.options.pieces = pieces;
    subject.options.min_fraction = min_fraction;
    return must(bake(subject.parts, subject.options));
}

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

}  // namespace
}  // namespace sunder::test
