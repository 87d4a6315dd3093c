#include "checks/checks.hpp"
#include "math/hash.hpp"
#include "math/vec.hpp"

#include <gtest/gtest.h>

namespace sunder::test {
namespace {

using namespace detail;

Asset bake_bar(const std::vector<Cell>& cells, std::uint32_t pieces) {
    return bake_shape(box({}, {2, 0.5F, 0.5F}), {.pieces = pieces, .cells = cells});
}

TEST(SuppliedCells, AreTheRootsInTheOrderGiven) {
    const Asset asset = bake_bar(
        {Cell::from_box({1.5F, 0, 0}, {0.5F, 0.5F, 0.5F}), Cell::from_box({-0.5F, 0, 0}, {1.5F, 0.5F, 0.5F})}, 2);
    ASSERT_EQ(asset.fragments().size(), 2U);
    EXPECT_NEAR(asset.fragments()[0].volume, 1, 1e-6);
    EXPECT_NEAR(asset.fragments()[1].volume, 3, 1e-6);
    EXPECT_EQ(asset.fragments()[0].cell_center, (Vec3{1.5F, 0, 0}));
    ASSERT_EQ(asset.finest().bonds.size(), 1U);
    EXPECT_NEAR(asset.finest().bonds[0].area, 1, 1e-6);
}

TEST(SuppliedCells, ThatOverlapGiveSkinToTheFirstAndStillBond) {
    const Asset asset =
        bake_bar({Cell::from_box({-0.5F, 0, 0}, {1.5F, 1, 1}), Cell::from_box({1, 0, 0}, {1.5F, 1, 1})}, 16);
    EXPECT_EQ(find_fault(asset), "");
    EXPECT_NEAR(asset.fragments()[0].volume, 3, 1e-6);
    EXPECT_NEAR(totals_of(asset).volume, 4, 1e-5);
}

TEST(SuppliedCells, ThatMissSkinLoseNoneOfIt) {
    const Asset asset =
        bake_bar({Cell::from_box({-1, 0, 0}, {0.8F, 0.4F, 0.4F}), Cell::from_box({1, 0, 0}, {0.8F, 0.4F, 0.4F})}, 16);
    EXPECT_EQ(find_fault(asset), "");
    EXPECT_EQ(asset.finest().fragments.size(), 16U);
    EXPECT_NEAR(totals_of(asset).skin_area, 18, 1e-4);
    EXPECT_NEAR(totals_of(asset).volume, 4, 1e-5);
    EXPECT_NEAR(asset.fragments()[0].volume, 2, 1e-5);
}

TEST(SuppliedCells, FromAnotherDecompositionHoldTheWholeSubject) {
    const Shape shape = torus(0.35F);
    for (std::uint32_t seed = 0; seed < 8; ++seed) {
        const Asset rough = bake_shape(shape, {.pieces = 10, .seed = seed});
        BakeOptions options{.pieces = 24, .seed = seed};
        for (const FragmentId id : rough.finest().fragments) {
            const Hull hull = collider_of(rough, id);
            const float factor = 0.9F + 0.25F * random_unit(seed, static_cast<std::uint32_t>(id));
            const Shape cell = Shape{hull.points, hull.indices}.scaled({factor, factor, factor}).moved(hull.origin);
            options.cells.push_back(Cell::from_mesh(cell.positions, cell.indices));
        }
        const Asset asset = bake_shape(shape, options);
        EXPECT_EQ(find_fault(asset), "") << "seed " << seed;
        EXPECT_NEAR(totals_of(asset).volume / shape.volume(), 1, 1e-5);
        EXPECT_NEAR(totals_of(asset).skin_area / shape.area(), 1, 1e-5);
    }
}

TEST(SuppliedCells, ThatOverlapALittleDoNotCrumbleAlongTheirInnerWalls) {
    const Shape shape = ball();
    const Asset rough = bake_shape(shape, {.pieces = 16});
    BakeOptions options{.pieces = 64};
    for (const FragmentId id : rough.finest().fragments) {
        const Hull hull = collider_of(rough, id);
        const Shape cell = Shape{hull.points, {}}.scaled({1.03F, 1.03F, 1.03F}).moved(hull.origin);
        options.cells.push_back(Cell::from_points(cell.positions));
    }
    const std::vector<Fragment> leaves = leaves_of(bake_shape(shape, options));
    const auto is_crumb = [&](const Fragment& fragment) { return fragment.volume < 0.01 * shape.volume() / 64; };
    EXPECT_LE(std::count_if(leaves.begin(), leaves.end(), is_crumb), 6);
}

TEST(SuppliedCells, InAGridBondAcrossEachInnerFace) {
    BakeOptions options{.pieces = 1};
    for (int place = 0; place < 125; ++place) {
        const auto along = [place](int step) { return static_cast<float>(place / step % 5 - 2); };
        options.cells.push_back(Cell::from_box({along(1), along(5), along(25)}, {0.5F, 0.5F, 0.5F}));
    }
    const Asset asset = bake_shape(box({}, {2.5F, 2.5F, 2.5F}), options);
    EXPECT_EQ(find_fault(asset), "");
    EXPECT_EQ(asset.finest().bonds.size(), 3U * 4 * 25);
    EXPECT_NEAR(totals_of(asset).cut_area, 2 * 300, 1e-3);
}

TEST(SuppliedCells, ThatMeetAcrossEmptySpaceHaveNoBond) {
    const Asset asset =
        bake_shape(blocks({{"###", "#.#"}}), {.pieces = 1,
                                              .cells = {Cell::from_box({1.5F, 0.5F, 0.5F}, {1.5F, 0.5F, 0.5F}),
                                                        Cell::from_box({0.75F, 1.5F, 0.5F}, {0.75F, 0.5F, 0.5F}),
                                                        Cell::from_box({2.25F, 1.5F, 0.5F}, {0.75F, 0.5F, 0.5F})}});
    ASSERT_EQ(asset.finest().bonds.size(), 2U);
    for (const Bond& bond : asset.finest().bonds) {
        EXPECT_EQ(bond.a, FragmentId{0});
        EXPECT_NEAR(bond.area, 1, 1e-6);
    }
}

TEST(SuppliedCells, KeepEveryCornerAndNoOtherPoint) {
    const Shape round = ball(10);
    const Asset asset = bake_shape(round, {.pieces = 1, .cells = {Cell::from_points(round.positions)}});
    EXPECT_EQ(cell_of(asset, FragmentId{0}).points.size(), 9U * 20 + 2);
    EXPECT_EQ(find_fault(asset), "");

    const Shape stepped = blocks({{"###", "###"}});
    const Asset plain = bake_shape(stepped, {.pieces = 1, .cells = {Cell::from_points(stepped.positions)}});
    EXPECT_EQ(cell_of(plain, FragmentId{0}).points.size(), 8U);
}

TEST(SuppliedCells, ThatHoldNothingAreReported) {
    const Asset asset = bake_bar({Cell::from_box({9, 0, 0}, {1, 1, 1}), Cell::from_box({}, {2, 1, 1})}, 1);
    EXPECT_EQ(asset.fragments().size(), 1U);
    EXPECT_EQ(repair_count(asset, RepairKind::empty_cell), 1U);
}

TEST(SuppliedCells, ThatAreConcaveOrFlatAreRefusedByName) {
    const Shape cube = box();
    for (const auto& [shape, cause] :
         {std::pair{blocks({{"##", "#."}}), "is concave"}, std::pair{square(), "is flat"}}) {
        Cell cell = Cell::from_mesh(shape.positions, shape.indices);
        cell.name = "Seat";
        const Result<Asset> asset = bake(cube.part(), {.cells = {Cell::from_points(cube.positions), cell}});
        ASSERT_FALSE(asset);
        EXPECT_TRUE(asset.error().message.starts_with(std::string("cell 1 (\"Seat\") ") + cause))
            << asset.error().message;
    }
}

}  // namespace
}  // namespace sunder::test
