// Cells, colliders and mass properties.
#include "checks/checks.hpp"
#include "geometry/quickhull.hpp"
#include "math/hash.hpp"

#include <gtest/gtest.h>

namespace sunder::test {
namespace {

using namespace detail;

bool is_in_a_collider(const Asset& asset, Vec3 point) {
    const auto& ids = asset.finest().fragments;
    return std::any_of(ids.begin(), ids.end(),
                       [&](FragmentId id) { return height_over(collider_of(asset, id), point) < 0; });
}

TEST(Collider, ADodecahedronIsOneExactCell) {
    const Shape shape = dodecahedron();
    const Asset asset = bake_shape(shape);
    EXPECT_EQ(asset.frontier(1).fragments.size(), 1U);
    EXPECT_EQ(cell_of(asset, FragmentId{0}).points.size(), 20U);
    EXPECT_NEAR(asset.fragments()[0].cell_volume / shape.volume(), 1, 1e-6);
    EXPECT_NEAR(totals_of(asset).collider_volume / shape.volume(), 1, 0.005);
}

TEST(Collider, TheHolesOfASlabStayOpen) {
    const Shape slab = blocks({{"#########", "#########", "##.###.##", "#########", "#########"}});
    for (std::uint32_t seed = 0; seed < 100; ++seed) {
        const Asset asset = bake_shape(slab, {.seed = seed});
        for (const float z : {0.1F, 0.5F, 0.9F}) {
            EXPECT_FALSE(is_in_a_collider(asset, {2.5F, 2.5F, z})) << "seed " << seed;
            EXPECT_FALSE(is_in_a_collider(asset, {6.5F, 2.5F, z})) << "seed " << seed;
        }
    }
}

TEST(Collider, AnOpeningIsNotHiddenByShellsThatOverlapElsewhere) {
    Shape wall = blocks({{"#####", "#####", "##.##", "#####", "#####"}});
    wall.add(box({2.5F, 0.8F, 0.5F}, {2.4F, 0.7F, 0.6F}));
    wall.add(box({2.5F, 4.2F, 0.5F}, {2.4F, 0.7F, 0.6F}));
    for (std::uint32_t seed = 0; seed < 10; ++seed) {
        EXPECT_FALSE(is_in_a_collider(bake_shape(wall, {.seed = seed}), {2.5F, 2.5F, 0.5F})) << "seed " << seed;
    }
}

TEST(Collider, FlatSubjectsGetCollidersWithThickness) {
    const Shape pane = box({}, {0.5F, 0.5F, 0.0005F});
    for (const Shape& shape : {square(), square().turned(3), pane, pane.turned(5)}) {
        const Asset asset = bake_shape(shape);
        EXPECT_EQ(find_fault(asset), "");
        EXPECT_EQ(asset.finest().fragments.size(), 32U);
        for (const FragmentId id : asset.finest().fragments) {
            EXPECT_GT(find_spread(collider_of(asset, id).points).extents[2], 0.0009F);
        }
    }
    EXPECT_NEAR(totals_of(bake_shape(pane)).collider_volume, 0.001, 1e-5);
    EXPECT_NEAR(totals_of(bake_shape(square(), {.thickness = 0.01F})).collider_volume, 0.01, 0.001);
}

TEST(Collider, ARoundShapeIsHeldWhateverTheBudgetOfPoints) {
    for (const std::uint32_t points : {8U, 20U, 64U, 255U}) {
        for (const std::uint32_t pieces : {1U, 2U, 9U}) {
            EXPECT_EQ(find_fault(bake_shape(ball(24), {.pieces = pieces, .collider_points = points}), points), "")
                << points << " points, " << pieces << " pieces";
        }
    }
}

TEST(Collider, NeighboursKeepToTheirOwnSides) {
    for (const Shape& shape : {ball(24), torus(0.3F), square().turned(1)}) {
        const Asset asset = bake_shape(shape, {.pieces = 12, .collider_points = 24});
        for (const Bond& bond : asset.finest().bonds) {
            const Hull hull = collider_of(asset, bond.a);
            for (const Vec3 point : hull.points) {
                EXPECT_LT(dot(point + hull.origin - bond.centroid, bond.normal), 1e-4F);
            }
        }
    }
}

TEST(Collider, ACoarseFragmentOffersItsLeavesAsATighterCompound) {
    const Asset asset = bake_shape(torus(0.25F, 40));
    std::vector<Hull> hulls(100);
    ASSERT_TRUE(asset.compound(FragmentId{0}, hulls));
    ASSERT_EQ(hulls.size(), asset.finest().fragments.size());
    double volume = 0;
    for (const Hull& hull : hulls) {
        volume += must(audit(hull)).volume;
        EXPECT_EQ(hull.origin, asset.fragments()[0].mass.center);
    }
    const Hull whole = collider_of(asset, FragmentId{0});
    EXPECT_LT(volume, 0.7 * must(audit(whole)).volume);
    for (const Vec3 position : torus(0.25F, 40).positions) {
        EXPECT_LT(height_over(whole, position), 0.01F * 3.5F);
    }
}

TEST(Collider, AThinChairInEightPiecesHasNoCrumbs) {
    const std::vector<std::string> legs{"#......#", "", "", "", "", "", "", "#......#"};
    const std::vector<std::string> slats{"#.#..#.#"};
    const std::vector<std::string> seat(8, "########");
    const Shape chair =
        blocks({legs, legs, legs, legs, legs, legs, seat, slats, slats, slats, slats, slats, {"########"}});
    for (std::uint32_t seed = 0; seed < 20; ++seed) {
        const std::vector<Fragment> leaves = leaves_of(bake_shape(chair, {.pieces = 8, .seed = seed}));
        EXPECT_TRUE(leaves.size() >= 8 && leaves.size() <= 10) << "seed " << seed;
        for (const Fragment& fragment : leaves) {
            EXPECT_GT(fragment.volume, 0.005 * chair.volume()) << "seed " << seed;
        }
    }
}

TEST(Mass, OfABoxIsTheTextbooks) {
    const Shape shape = box({10, 20, 30}, {0.5F, 1, 1.5F});
    const MassProperties mass = bake_shape(shape, {.material = {.density = 2}}).fragments()[0].mass;
    EXPECT_NEAR(mass.mass, 12, 1e-4);
    EXPECT_LT(length(mass.center - Vec3{10, 20, 30}), 1e-5);
    const std::array<float, 9> inertia{13, 0, 0, 0, 10, 0, 0, 0, 5};
    for (std::size_t i = 0; i < 9; ++i) {
        EXPECT_NEAR(mass.inertia[i], inertia[i], 1e-4);
    }
}

TEST(Mass, FollowsEachPartsOwnMaterial) {
    const Shape light = box({0, 0, 0});
    const Shape heavy = box({1, 1, 0});
    std::vector<Part> parts{light.part(), heavy.part()};
    parts[1].material = Material{.density = 3};
    parts[1].tag = 5;
    const Asset asset = must(bake(parts, {.material = {.density = 1}}));
    const MassProperties mass = must(Body(asset).mass(IslandId{0}));
    EXPECT_NEAR(mass.mass, 4, 1e-5);
    EXPECT_NEAR(mass.center.x, 0.75, 1e-5);
    EXPECT_NEAR(mass.inertia[1], -0.75, 1e-5);
    for (const Fragment& fragment : leaves_of(asset)) {
        EXPECT_EQ(fragment.material.density, fragment.tag == 5 ? 3 : 1);
    }
}

}  // namespace
}  // namespace sunder::test
