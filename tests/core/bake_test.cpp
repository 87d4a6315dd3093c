// Promises about a whole bake, on random subjects.
#include "checks/checks.hpp"
#include "geometry/quickhull.hpp"
#include "math/hash.hpp"

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

namespace sunder::test {
namespace {

using namespace detail;

BakeOptions random_options(std::uint32_t seed) {
    const std::array<BakeOptions, 4> presets{BakeOptions{}, BakeOptions{}, wood(), glass()};
    BakeOptions options = presets[derive_seed(seed, 1) % 4];
    options.roughness = 0;
    options.pieces = 1 + derive_seed(seed, 2) % 40;
    options.pattern = derive_seed(seed, 3) % 3 == 0 ? Pattern::voronoi : Pattern::planes;
    options.seed = seed;
    return options;
}

RC_GTEST_PROP(Bake, CleanShapesGiveClosedFragmentsThatKeepVolumeAndSkin, (std::uint32_t seed)) {
    const Shape shape = random_clean_shape(seed);
    const BakeOptions options = random_options(seed);
    const Asset asset = bake_shape(shape, options);
    const Totals totals = totals_of(asset);
    RC_ASSERT(find_fault(asset).empty());
    RC_ASSERT(std::abs(totals.volume / shape.volume() - 1) < 1e-5);
    RC_ASSERT(std::abs(totals.skin_area / shape.area() - 1) < 1e-5);
    RC_ASSERT(totals.patch_area == 0);

    // Each cut face is the side of exactly one bond, so nothing is folded, missed or counted twice.
    double bond_area = 0;
    for (const Bond& bond : asset.finest().bonds) {
        bond_area += bond.area;
    }
    RC_ASSERT(std::abs(2 * bond_area - totals.cut_area) <= 1e-4 * totals.cut_area);

    RC_ASSERT(asset.finest().fragments.size() >= options.pieces);
    if (options.pattern == Pattern::voronoi) return;
    RC_ASSERT(asset.finest().fragments.size() <= options.pieces + options.pieces / 4);
    for (const Fragment& fragment : leaves_of(asset)) {
        RC_ASSERT(fragment.volume > 0 && fragment.volume <= 8 * shape.volume() / options.pieces);
    }
}

RC_GTEST_PROP(Bake, BrokenShapesGiveClosedFragmentsThatKeepVolumeAndSkin, (std::uint32_t seed)) {
    const Shape shape = random_broken_shape(seed);
    const Asset asset = bake_shape(shape, random_options(seed));
    const Totals totals = totals_of(asset);
    const Totals whole = totals_of(bake_shape(shape, {.pieces = 1}));
    RC_ASSERT(find_fault(asset).empty());
    RC_ASSERT(std::abs(totals.skin_area / shape.area() - 1) < 1e-5);
    RC_ASSERT(std::abs(totals.volume - whole.volume) < 1e-4 * (1 + whole.volume));
}

RC_GTEST_PROP(Bake, TriangleSoupGivesClosedFragments, (std::uint32_t seed)) {
    Shape soup = square();
    for (std::uint32_t i = 0; i < 3 * (1 + seed % 40); ++i) {
        const std::uint32_t bits = derive_seed(seed, i);
        soup.indices.push_back(count_of(soup.positions));
        soup.positions.push_back(
            {static_cast<float>(bits % 3), static_cast<float>(bits / 3 % 3), static_cast<float>(bits / 9 % 2)});
    }
    BakeOptions options = random_options(seed);
    options.relief = options.soften = seed % 4 == 0 ? 0.5F : 0;
    RC_ASSERT(find_fault(bake_shape(soup, options)).empty());
}

TEST(Bake, EveryFrontierFillsTheSubjectOnceAndIsOneIsland) {
    const Shape shape = torus(0.3F);
    const Asset asset = bake_shape(shape);
    for (std::uint32_t pieces = 0; pieces < 40; ++pieces) {
        const Frontier frontier = asset.frontier(pieces);
        double volume = 0;
        for (const FragmentId id : frontier.fragments) {
            volume += asset.fragment(id)->volume;
        }
        EXPECT_GE(frontier.fragments.size(), std::min<std::size_t>(pieces, asset.finest().fragments.size()));
        EXPECT_LE(frontier.fragments.size(), pieces + 2);
        EXPECT_NEAR(volume / shape.volume(), 1, 1e-5);
        EXPECT_EQ(island_count(frontier), 1U);
    }
}

TEST(Bake, VoronoiIsOneStepAndEachSiteIsInItsOwnCell) {
    BakeOptions options{.pattern = Pattern::voronoi};
    for (std::uint32_t i = 0; i < 50; ++i) {
        options.sites.push_back(hash_direction(i) * (0.45F * random_unit(i, 0)));
    }
    const Asset asset = bake_shape(box(), options);
    ASSERT_EQ(asset.fragments()[0].child_count, 50U);
    EXPECT_EQ(asset.frontier(2).fragments.size(), 50U);
    for (std::uint32_t i = 0; i < 50; ++i) {
        EXPECT_LT(height_over(collider_of(asset, FragmentId{i + 1}), options.sites[i]), 0);
    }
    options.sites.push_back(options.sites[3]);
    EXPECT_NEAR(totals_of(bake_shape(box(), options)).volume, 1, 1e-5);
}

TEST(Bake, TheReportSaysWhichOptionStoppedIt) {
    EXPECT_EQ(bake_shape(box()).report().shortfall, Shortfall::none);
    EXPECT_EQ(bake_shape(box(), {.min_fraction = 0.6F}).report().shortfall, Shortfall::min_fraction);
    const Asset shallow = bake_shape(box(), {.max_depth = 2});
    EXPECT_EQ(shallow.report().shortfall, Shortfall::max_depth);
    EXPECT_EQ(shallow.finest().fragments.size(), 4U);

    const Shape cube = box();
    Part part = cube.part();
    part.role = Role::kept;
    EXPECT_EQ(must(bake(part)).report().shortfall, Shortfall::kept);
}

TEST(Bake, SmallLooseShellsAreGroupedWithNearOnesToFitTheCount) {
    Shape coat = box({}, {1, 1, 1});
    for (std::uint32_t button = 0; button < 60; ++button) {
        coat.add(box(hash_direction(button) * 2, {0.02F, 0.02F, 0.02F}));
    }
    const Asset asset = bake_shape(coat, {.pieces = 8});
    EXPECT_EQ(find_fault(asset), "");
    EXPECT_EQ(asset.finest().fragments.size(), 8U);
    EXPECT_NEAR(totals_of(asset).volume, coat.volume(), 1e-5);
}

TEST(Bake, WhatTouchesNothingIsTiedWeaklyToItsNearestNeighbour) {
    Shape row = box();
    row.add(box({5, 0, 0}));
    row.add(box({2, 0, 0}));
    const std::vector<Bond> bonds = bake_shape(row, {.pieces = 3}).finest().bonds;
    ASSERT_EQ(bonds.size(), 2U);
    for (const Bond& bond : bonds) {
        EXPECT_EQ(bond.b, FragmentId{2});
        EXPECT_EQ(bond.kind, BondKind::tie);
        EXPECT_TRUE(bond.area > 0 && bond.area < 0.01F);
    }
}

TEST(Bake, ShellsThatCrossOrNearlyTouchBondWhereTheyMeet) {
    const Shape body = box();
    for (const float height : {0.6F, 0.7005F}) {
        const Shape hat = box({0.1F, height, 0}, {0.2F, 0.2F, 0.2F});
        std::vector<Part> parts{body.part(), hat.part()};
        parts[1].role = Role::kept;
        const std::vector<Bond> bonds = must(bake(parts, {.pieces = 2})).finest().bonds;
        ASSERT_EQ(bonds.size(), 1U);
        EXPECT_EQ(bonds[0].kind, BondKind::contact);
        EXPECT_NEAR(bonds[0].area, 0.16, 0.01);
        EXPECT_LT(length(bonds[0].centroid - Vec3{0.1F, 0.5F, 0}), 0.08F);
    }
}

TEST(Bake, ASheetsBondIsItsSeamTimesItsThickness) {
    BakeOptions options = one_cut({0.3F, 0, 0}, {1, 0, 0});
    options.thickness = 0.02F;
    const std::vector<Bond> bonds = bake_shape(square(), options).finest().bonds;
    ASSERT_EQ(bonds.size(), 1U);
    EXPECT_NEAR(bonds[0].area, 0.02, 1e-6);
    EXPECT_LT(length(bonds[0].centroid - Vec3{0.3F, 0.5F, 0}), 1e-5F);
}

/// The mean, over fragments, of length over width.
double slenderness(const Shape& shape, const BakeOptions& options) {
    const Asset asset = bake_shape(shape, options);
    double sum = 0;
    for (const FragmentId id : asset.finest().fragments) {
        const Spread spread = find_spread(collider_of(asset, id).points);
        sum += spread.extents[0] / spread.extents[1];
    }
    return sum / static_cast<double>(asset.finest().fragments.size());
}

TEST(Materials, SplintersRunAlongTheGrainAxis) {
    for (const int axis : {0, 1, 2}) {
        BakeOptions options = wood();
        options.material.grain_axis = {axis == 0 ? 1.0F : 0, axis == 1 ? 1.0F : 0, axis == 2 ? 1.0F : 0};
        const std::vector<Fragment> leaves = leaves_of(bake_shape(box(), options));
        // A splinter turns most easily about its own length.
        const auto lies_along = [axis](const Fragment& leaf) {
            const auto& inertia = leaf.mass.inertia;
            return inertia.at(4 * static_cast<std::size_t>(axis)) == std::min({inertia[0], inertia[4], inertia[8]});
        };
        EXPECT_GT(std::ranges::count_if(leaves, lies_along), 0.9 * static_cast<double>(leaves.size()));
    }
}

TEST(Materials, WoodSplintersAndGlassShardsAreSlenderBesideStone) {
    const Shape plank = box({}, {2, 0.5F, 0.2F});
    EXPECT_GT(slenderness(plank, wood()), 2 * slenderness(plank, stone()));
    EXPECT_GT(slenderness(square(), glass()), 1.5 * slenderness(square(), stone()));
}

}  // namespace
}  // namespace sunder::test
