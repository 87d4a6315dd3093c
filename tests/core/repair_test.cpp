#include "checks/checks.hpp"
#include "math/vec.hpp"

#include <gtest/gtest.h>

#include <utility>

namespace sunder::test {
namespace {

using namespace detail;

void expect_unit_cube(const Asset& asset) {
    EXPECT_EQ(find_fault(asset), "");
    EXPECT_EQ(asset.finest().fragments.size(), 32U);
    EXPECT_NEAR(totals_of(asset).volume, 1, 1e-5);
}

bool is_drawn_outward(const Asset& asset) {
    const Mesh mesh = mesh_of(asset, FragmentId{0});
    for (std::size_t i = 0; i < mesh.positions.size(); ++i) {
        if (dot(mesh.positions[i], mesh.normals[i]) <= 0) return false;
    }
    return true;
}

TEST(Repair, ACubeWithNoBottomIsPatched) {
    Shape cube = box();
    cube.indices.resize(30);
    const Asset asset = bake_shape(cube);
    expect_unit_cube(asset);
    EXPECT_NEAR(totals_of(asset).patch_area, 1, 1e-5);
    EXPECT_EQ(repair_count(asset, RepairKind::patched), 4U);
    EXPECT_EQ(asset.report().repairs.back().at.y, -0.5F);
}

TEST(Repair, UnjoinedVerticesAreJoinedToTheFirstOfThem) {
    Shape cube = box().unjoined();
    cube.positions.back().x += 1e-7F;
    const Asset asset = bake_shape(cube);
    expect_unit_cube(asset);
    EXPECT_EQ(repair_count(asset, RepairKind::joined), 36U - 8U);
    EXPECT_EQ(repair_count(asset, RepairKind::patched), 0U);
}

TEST(Repair, AFaceWoundBackwardsIsRewoundEvenIfItComesFirst) {
    Shape cube = box();
    std::swap(cube.indices[0], cube.indices[1]);
    std::swap(cube.indices[3], cube.indices[4]);
    const Asset asset = bake_shape(cube);
    expect_unit_cube(asset);
    EXPECT_EQ(repair_count(asset, RepairKind::rewound), 2U);
    EXPECT_EQ(repair_count(asset, RepairKind::turned_outward), 0U);
    EXPECT_TRUE(is_drawn_outward(asset));
}

TEST(Repair, AnInsideOutCubeIsTurnedWithItsNormals) {
    const Shape cube = box().reversed();
    const std::vector<Vec3> inward = cube.scaled({-1, -1, -1}).positions;
    Part part = cube.part();
    part.normals = inward;
    const Asset asset = must(bake(part));
    expect_unit_cube(asset);
    EXPECT_EQ(repair_count(asset, RepairKind::turned_outward), 12U);
    EXPECT_TRUE(is_drawn_outward(asset));
}

TEST(Repair, CubesThatOverlapAreCappedSeparatelyAndWeighedAsOne) {
    Shape cubes = box();
    cubes.add(box({0.5F, 0, 0}));
    const Asset asset = bake_shape(cubes);
    EXPECT_EQ(find_fault(asset), "");
    EXPECT_NEAR(totals_of(asset).volume, 2, 1e-5);
    EXPECT_NEAR(asset.fragments()[0].mass.mass, 1.5 * 2400, 3);
}

TEST(Repair, CubesThatShareOnlyAnEdgeAreTwoShellsAndOneIsland) {
    Shape cubes = box();
    cubes.add(box({1, 1, 0}));
    for (const std::uint32_t pieces : {2U, 32U}) {
        const Asset asset = bake_shape(cubes, {.pieces = pieces});
        EXPECT_EQ(find_fault(asset), "");
        EXPECT_EQ(asset.report().shells, 2U);
        EXPECT_NEAR(totals_of(asset).volume, 2, 1e-5);
    }
}

TEST(Repair, PositionsAloneGetNormalsThatAreSharpOnACubeAndSmoothOnABall) {
    const Shape cube = box().unjoined();
    const Asset asset = must(bake(Part{.positions = cube.positions}));
    expect_unit_cube(asset);
    EXPECT_EQ(repair_count(asset, RepairKind::made_normals), 12U);
    for (const Vec3 normal : mesh_of(asset, FragmentId{0}).normals) {
        EXPECT_FLOAT_EQ(std::abs(normal.x) + std::abs(normal.y) + std::abs(normal.z), 1);
    }

    const Mesh round = mesh_of(bake_shape(ball(16), {.pieces = 1}), FragmentId{0});
    for (std::size_t i = 0; i < round.positions.size(); ++i) {
        EXPECT_GT(dot(round.normals[i], unit(round.positions[i])), 0.995F);
    }
}

TEST(Repair, SizePlaceAndMirrorChangeNothing) {
    const Shape shape = torus(0.4F);
    const auto expect_same = [&](Vec3 scale, float shift) {
        Part part = shape.part();
        part.transform = {scale.x, 0, 0, 0, 0, scale.y, 0, 0, 0, 0, scale.z, 0, shift, shift, -shift, 1};
        const Asset asset = must(bake(part));
        EXPECT_EQ(find_fault(asset), "");
        EXPECT_EQ(asset.finest().fragments.size(), 32U);
        EXPECT_NEAR(totals_of(asset).volume / (shape.volume() * std::abs(scale.x * scale.y * scale.z)), 1, 1e-4);
        EXPECT_EQ(repair_count(asset, RepairKind::turned_outward), 0U);
    };
    expect_same({0.001F, 0.001F, 0.001F}, 0);
    expect_same({1, 1, 1}, 0);
    expect_same({1000, 1000, 1000}, 0);
    expect_same({1, 1, 1}, 100000);
    expect_same({-1, 2, 1}, 0);
    expect_unit_cube(bake_shape(box({100000, 0, 100000})));
}

TEST(Repair, ASealedCavityStaysEmptyEvenIfAllIsInsideOut) {
    Shape hollow = box({}, {1, 1, 1});
    hollow.add(box().reversed());
    for (const Shape& shape : {hollow, hollow.reversed()}) {
        const Asset asset = bake_shape(shape);
        EXPECT_EQ(find_fault(asset), "");
        EXPECT_NEAR(totals_of(asset).volume, 7, 1e-4);
        EXPECT_EQ(repair_count(asset, RepairKind::cavity), 12U);
    }
    EXPECT_NEAR(totals_of(bake_shape(hollow, one_cut({}, {0, 1, 0}))).cut_area, 2 * 3, 1e-5);
}

TEST(Repair, TheOpenEndOfAThickPipeIsPatchedAsARing) {
    const Shape closed = blocks({{"###", "#.#", "###"}, {"###", "#.#", "###"}});
    Shape open{closed.positions, {}};
    for (std::uint32_t i = 0; i < closed.indices.size(); i += 3) {
        const float height = closed.positions[i].z + closed.positions[i + 1].z + closed.positions[i + 2].z;
        if (height > 0) open.indices.insert(open.indices.end(), {i, i + 1, i + 2});
    }
    const Totals totals = totals_of(bake_shape(open));
    EXPECT_NEAR(totals.patch_area, 8, 1e-4);
    EXPECT_NEAR(totals.volume, 16, 1e-4);
}

TEST(Repair, DuplicateTrianglesAreKept) {
    Shape cube = box();
    cube.indices.insert(cube.indices.end(), {0, 2, 3, 1, 1, 2});
    const Asset asset = bake_shape(cube);
    expect_unit_cube(asset);
    EXPECT_NEAR(totals_of(asset).skin_area, 6.5, 1e-5);
    EXPECT_EQ(repair_count(asset, RepairKind::collapsed), 1U);
}

TEST(Repair, WhatEnclosesNothingIsASheetWithNominalMass) {
    Shape card = square();
    card.add(square().reversed());
    for (const Shape& shape : {square(), card}) {
        const Asset asset = bake_shape(shape, {.thickness = 0.01F});
        const Totals totals = totals_of(asset);
        EXPECT_EQ(find_fault(asset), "");
        EXPECT_EQ(repair_count(asset, RepairKind::sheet), 2U);
        EXPECT_EQ(totals.cut_area + totals.patch_area, 0);
        EXPECT_NEAR(totals.skin_area, shape.area(), 1e-5);
        EXPECT_NEAR(asset.fragments()[0].mass.mass, 0.01 * 2400, 1e-3);
    }
}

TEST(Repair, ARoleOverridesTheRuleOnSheets) {
    const Shape tube = pipe(0.5F);
    Part part = tube.part();
    EXPECT_EQ(must(bake(part)).report().sheets, 0U);
    part.role = Role::sheet;
    EXPECT_EQ(totals_of(must(bake(part))).cut_area, 0);

    const Shape hoop = pipe(1).scaled({1, 0.2F, 1});
    part = hoop.part();
    EXPECT_EQ(must(bake(part)).report().sheets, 1U);
    part.role = Role::solid;
    EXPECT_NEAR(totals_of(must(bake(part))).volume, 3 * 0.4, 1e-5);
}

TEST(Repair, ASleeveIsASheetOnASkinnedSubjectOnly) {
    // It is so tight that its lids are hidden in the arm.
    const Shape arm = convex_hull_of(pipe(0.495F).scaled({1, 1.5F, 1}).positions);
    Shape dressed = arm;
    dressed.add(pipe(0.5F));
    Part part = dressed.part();
    EXPECT_EQ(must(bake(part)).report().sheets, 0U);

    const std::vector<Joints> joints(dressed.positions.size());
    const std::vector<Vec4> weights(dressed.positions.size(), {1, 0, 0, 0});
    part.joints = joints;
    part.weights = weights;
    const Asset asset = must(bake(part));
    EXPECT_EQ(asset.report().sheets, 1U);
    EXPECT_EQ(repair_count(asset, RepairKind::patched), 0U);
    EXPECT_NEAR(totals_of(asset).volume, arm.volume(), 1e-5);
}

TEST(Repair, KeptPartsOfOneGroupAreOneUnbrokenFragment) {
    const std::vector<Shape> shapes{box(), box({0, 1, 0}, {0.1F, 0.6F, 0.1F}), box({0, 1.7F, 0}, {0.3F, 0.1F, 0.1F})};
    std::vector<Part> parts{shapes[0].part(), shapes[1].part(), shapes[2].part()};
    parts[1].role = parts[2].role = Role::kept;
    parts[1].keep_group = parts[2].keep_group = 3;
    parts[1].tag = parts[2].tag = 77;
    const Asset asset = must(bake(parts, {.pieces = 12}));
    EXPECT_EQ(find_fault(asset), "");
    EXPECT_EQ(asset.finest().fragments.size(), 12U);

    const Fragment& sword = asset.fragments()[1];
    EXPECT_TRUE(sword.kept && sword.child_count == 0 && sword.tag == 77);
    EXPECT_NEAR(sword.volume, shapes[1].volume() + shapes[2].volume(), 1e-6);
}

TEST(Repair, ManyKeptPartsLeaveTheRestHalfOfThePieces) {
    const Shape wall = box({}, {30, 1, 1});
    const Shape bolt = box({}, {0.1F, 0.1F, 0.1F});
    std::vector<Part> parts{wall.part()};
    for (int i = -20; i < 20; ++i) {
        parts.push_back(bolt.part());
        parts.back().role = Role::kept;
        parts.back().transform[12] = static_cast<float>(i);
        parts.back().transform[13] = 1;
    }
    EXPECT_EQ(must(bake(parts)).finest().fragments.size(), 40U + 16U);
}

}  // namespace
}  // namespace sunder::test
