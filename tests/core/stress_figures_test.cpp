// Stone under its own weight, through the public API, against beam theory and against Eigen.
#include "checks/checks.hpp"
#include "reference/baked_graphs.hpp"
#include "reference/block_graphs.hpp"
#include "reference/eigen_stress.hpp"

#include <gtest/gtest.h>

#include <cmath>

namespace sunder::test::stress_figures {
namespace {

std::vector<BondStress> stresses_of(const Asset& asset) {
    std::vector<BondStress> found;
    must(Body(asset).stress(found));
    return found;
}

double worst_of(const std::vector<BondStress>& stresses, float BondStress::*kind) {
    float worst = 0;
    for (const BondStress& stress : stresses) {
        worst = std::max(worst, stress.*kind);
    }
    return worst;
}

/// Every stress that the body reports is Eigen's, within this fraction of the peak.
void expect_as_eigen(const Asset& asset, double tolerance) {
    std::vector<detail::SpringStress> found;
    for (const BondStress& stress : stresses_of(asset)) {
        found.push_back({stress.tension, stress.compression, stress.shear, stress.use});
    }
    EXPECT_LT(error_against(found, stresses_by_eigen(graph_of_asset(asset))), tolerance);
}

Asset bake_grid(const FixedBox& shape, std::array<int, 3> counts) {
    const Vec3 half{shape.size.x / 2 / counts[0], shape.size.y / 2 / counts[1], shape.size.z / 2 / counts[2]};
    BakeOptions options{.pieces = 1};
    for (int x = 0; x < counts[0]; ++x) {
        for (int y = 0; y < counts[1]; ++y) {
            for (int z = 0; z < counts[2]; ++z) {
                options.cells.push_back(
                    Cell::from_box({(2 * x + 1) * half.x, (2 * y + 1) * half.y, (2 * z + 1) * half.z}, half));
            }
        }
    }
    return shape.bake(options);
}

double root_stress(double length, double depth) {
    return 3 * stone_weight * length * length / depth;
}

TEST(StressFigures, ACantileverOfBlocksHasTheRootStressOfBeamTheory) {
    for (const Vec3 size : {Vec3{10, 1, 1}, Vec3{10, 1, 0.25F}, Vec3{10, 0.25F, 1}}) {
        const Asset asset = bake_grid({size, {{-1, 0, 0}}}, {10, 1, 1});
        const BondStress root = stresses_of(asset).back();
        EXPECT_EQ(root.bond, BondId::none);
        EXPECT_NEAR(root.tension / root_stress(10, size.y), 1, 0.001);
        EXPECT_NEAR(root.compression / root_stress(10, size.y), 1, 0.001);
        expect_as_eigen(asset, 0.001);
    }
}

/// A block 1 m square in section, on pads 1 m high. Each pad is a run of # in `pads`.
Asset bake_on_pads(const std::string& pads) {
    const auto length = static_cast<float>(pads.size());
    BakeOptions options{.pieces = 1, .anchors = {{{0, -1, 0}, {length, 0, 1}}}, .rest_margin = 0};
    options.cells.push_back(Cell::from_box({length / 2, 1.5F, 0.5F}, {length / 2, 0.5F, 0.5F}));
    for (std::size_t first = pads.find('#'); first != std::string::npos;) {
        const std::size_t end = std::min(pads.find('.', first), pads.size());
        const float half = static_cast<float>(end - first) / 2;
        options.cells.push_back(Cell::from_box({static_cast<float>(first) + half, 0.5F, 0.5F}, {half, 0.5F, 0.5F}));
        first = pads.find('#', end);
    }
    return bake_shape(blocks({{pads, std::string(pads.size(), '#')}}), options);
}

TEST(StressFigures, ThreePadsShareALoadByArea) {
    // Their areas are 3, 1 and 2, and the centroid of those is under the block's centre.
    const Asset asset = bake_on_pads(".###..#...##");
    const std::vector<BondStress> found = stresses_of(asset);
    ASSERT_EQ(found.size(), 6U);
    for (const BondStress& stress : found) {
        const double own_weight = stress.bond == BondId::none ? 1 : 0;
        EXPECT_NEAR(stress.compression / (stone_weight * (12.0 / 6 + own_weight)), 1, 0.001);
    }
    expect_as_eigen(asset, 0.001);
}

TEST(StressFigures, OnePadOffCentreBearsTheWeightAndItsMoment) {
    const Asset asset = bake_on_pads(".##....");
    const double mean = 7 * stone_weight / 2;
    const double bend = 7 * stone_weight * 1.5 * 1 / (8.0 / 12);
    const BondStress top = stresses_of(asset).front();
    EXPECT_NEAR(top.compression / (bend + mean), 1, 0.001);
    EXPECT_NEAR(top.tension / (bend - mean), 1, 0.001);
    expect_as_eigen(asset, 0.001);
}

TEST(StressFigures, AColumnBearsItsWeight) {
    const Asset asset = bake_grid({{1, 6, 1}, {{0, -1, 0}}}, {3, 12, 3});
    const std::vector<BondStress> found = stresses_of(asset);
    for (const BondStress& foot : std::span(found).last(9)) {
        EXPECT_NEAR(foot.compression / (stone_weight * 6), 1, 0.005);
    }
    EXPECT_LT(worst_of(found, &BondStress::tension), 0.005 * stone_weight * 6);
    expect_as_eigen(asset, 0.005);
}

TEST(StressFigures, ABeamFixedAtBothEndsHasTheEndStressOfBeamTheory) {
    const Asset asset = bake_grid({{10, 0.5F, 1}, {{-1, 0, 0}, {1, 0, 0}}}, {40, 1, 1});
    const std::vector<BondStress> found = stresses_of(asset);
    for (const BondStress& end : std::span(found).last(2)) {
        EXPECT_NEAR(end.tension / (stone_weight * 10 * 10 / (2 * 0.5)), 1, 0.005);
    }
    expect_as_eigen(asset, 0.005);
}

class BakedCantilever : public testing::TestWithParam<std::tuple<Pattern, std::uint32_t>> {
protected:
    /// Ten times as long as it is deep and wide.
    static Asset bake(double length) {
        const auto [pattern, pieces] = GetParam();
        const auto depth = static_cast<float>(length / 10);
        return FixedBox{{10 * depth, depth, depth}, {{-1, 0, 0}}}.bake({.pieces = pieces, .pattern = pattern});
    }

    /// The length at which it is this many times as long as beam theory allows for its depth.
    static double length_at(double times) { return times * times * Material{}.tension / (30 * stone_weight); }
};

TEST_P(BakedCantilever, HasAboutTheWorstStressOfBeamTheory) {
    const double ratio = worst_of(stresses_of(bake(10)), &BondStress::tension) / root_stress(10, 1);
    EXPECT_GT(ratio, 0.8);
    EXPECT_LT(ratio, 1.4);
}

TEST_P(BakedCantilever, BreaksAtAboutTheLengthOfBeamTheory) {
    Outcome outcome;
    must(Body(bake(length_at(0.85))).settle(outcome));
    EXPECT_TRUE(outcome.detached.empty());
    must(Body(bake(length_at(1.1))).settle(outcome));
    EXPECT_FALSE(outcome.detached.empty());
}

TEST_P(BakedCantilever, ThatIsTooLongFallsAsOnePiece) {
    Body body(bake(length_at(1.2)));
    Outcome outcome;
    must(body.settle(outcome));
    EXPECT_LE(outcome.solves, 12U);
    ASSERT_EQ(outcome.detached.size(), 1U);
    EXPECT_GT(must(body.mass(outcome.detached[0])).mass, 0.7 * stone_density * std::pow(length_at(1.2), 3) / 100);
}

INSTANTIATE_TEST_SUITE_P(StressFigures, BakedCantilever,
                         testing::Combine(testing::Values(Pattern::planes, Pattern::voronoi),
                                          testing::Values(30, 200, 1000)));

TEST(StressFigures, EitherMethodAgreesWithEigenOnDamagedStructures) {
    std::uint32_t seed = 0;
    for (const FixedBox& shape : {cantilever_box(), wall_box(), slab_box()}) {
        const Pattern pattern = seed % 4 == 0 ? Pattern::planes : Pattern::voronoi;
        const detail::StressGraph whole = graph_of_asset(shape.bake({.pieces = 150, .pattern = pattern}));
        for (const double fraction : {0.2, 0.55}) {
            EXPECT_LT(error_of_either_method(damaged_graph(whole, fraction, seed++)), 0.005) << seed;
        }
    }
}

}  // namespace
}  // namespace sunder::test::stress_figures
