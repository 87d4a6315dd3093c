#include "core/effects.hpp"

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <map>
#include <numbers>

namespace sunder::test {
namespace {

Stain stain_at(Vec3 at, float radius = 0.05F) {
    return {.at = at, .radius = radius};
}

void settle(Pools& pools) {
    while (pools.step()) {
    }
}

RC_GTEST_PROP(Pools, ConserveAreaNeverShrinkAndLoseNothingAtTheirCap, ()) {
    const std::uint32_t seed = some_seed();
    const std::uint32_t cap = *rc::gen::element(1U, 5U, 256U);
    const float span = *rc::gen::element(2.0F, 8.0F, 60.0F);
    Pools pools({.max_pools = cap});
    std::map<std::uint32_t, Pool> before;
    double poured = 0;
    for (std::uint32_t index = 0; index < 400; ++index) {
        const auto draw = [&](std::uint32_t which) { return detail::random_unit(seed + index, which); };
        Stain stain = stain_at({span * draw(0), draw(1) < 0.2F ? 0.75F : 0, span * draw(2)}, 0.02F + 0.1F * draw(3));
        stain.seed = index;
        RC_ASSERT(pools.add(stain));
        poured += std::numbers::pi * stain.radius * stain.radius;
        if (index % 8 != 0) continue;

        pools.step();
        double held = 0;
        for (const Pool& pool : pools.all()) {
            const Pool& earlier = before.try_emplace(pool.seed, pool).first->second;
            RC_ASSERT(pool.radius >= earlier.radius && pool.area >= earlier.area && pool.at == earlier.at);
            before[pool.seed] = pool;
            held += pool.area;
        }
        RC_ASSERT(std::abs(held / poured - 1) < 1e-6);
        RC_ASSERT(pools.all().size() <= cap);
    }

    settle(pools);
    for (const Pool& pool : pools.all()) {
        RC_ASSERT(std::abs(pool.radius / (1.35 * std::sqrt(pool.area / std::numbers::pi)) - 1) < 1e-4);
        for (const Pool& other : pools.all()) {
            RC_ASSERT(&other == &pool || other.at.y != pool.at.y || distance_between(other.at, pool.at) > pool.radius);
        }
    }
}

TEST(Pools, GrowByEightHundredthsOfTheRemainingWay) {
    Pools pools;
    pools.add(stain_at({}, 0.1F));
    EXPECT_EQ(pools.all()[0].radius, 0.1F);
    pools.step();
    EXPECT_NEAR(pools.all()[0].radius, 0.1028, 1e-7);
    pools.step();
    EXPECT_NEAR(pools.all()[0].radius, 0.1028 + 0.08 * 0.0322, 1e-7);
}

TEST(Pools, AStainJoinsOneThatItTouchesOrIsNearAtItsHeight) {
    const auto count_with = [](const Stain& second) {
        Pools pools;
        pools.add(stain_at({}, 0.2F));
        pools.add(second);
        return pools.all().size();
    };
    EXPECT_EQ(count_with(stain_at({0.29F, 0, 0}, 0.02F)), 1U);
    EXPECT_EQ(count_with(stain_at({0.31F, 0, 0}, 0.02F)), 2U);
    EXPECT_EQ(count_with(stain_at({0.49F, 0, 0}, 0.3F)), 1U);
    EXPECT_EQ(count_with(stain_at({0, 0.15F, 0})), 2U);
}

TEST(Pools, TwoMergeWhenOneGrowsOverTheOthersCentre) {
    Pools pools;
    pools.add(stain_at({1.2F, 0, 0}, 0.05F));
    pools.add(stain_at({}, 1));
    pools.step();
    EXPECT_EQ(pools.all().size(), 2U);
    settle(pools);
    ASSERT_EQ(pools.all().size(), 1U);
    EXPECT_EQ(pools.all()[0].at, Vec3{});
    EXPECT_NEAR(pools.all()[0].area, std::numbers::pi * 1.0025, 1e-6);
}

TEST(Pools, AtTheCapBloodGoesToTheNearest) {
    Pools pools;
    for (int i = 0; i < 256; ++i) {
        pools.add(stain_at({static_cast<float>(i), 0, 0}));
    }
    pools.add(stain_at({100.1F, 3, 9}));
    ASSERT_EQ(pools.all().size(), 256U);
    EXPECT_EQ(pools.all()[100].area, 2 * pools.all()[99].area);

    std::vector<Pool> found;
    pools.find({7.5F, 0, 0}, 0.46F, found);
    EXPECT_EQ(found, (std::vector{pools.all()[7], pools.all()[8]}));
    pools.find({7.5F, 0, 0}, 0.44F, found);
    EXPECT_TRUE(found.empty());
    pools.find({7, 0, 0.04F}, 0, found);
    EXPECT_EQ(found.size(), 1U);
    pools.find({not_a_number, 0, 0}, endless, found);
    EXPECT_TRUE(found.empty());
}

TEST(Pools, WallsAndBadNumbersMakeNone) {
    Pools pools;
    EXPECT_FALSE(pools.add({.normal = {1, 0, 0}, .radius = 0.1F}));
    EXPECT_FALSE(pools.add({.normal = {0, -1, 0}, .radius = 0.1F}));
    EXPECT_FALSE(pools.add({.normal = {0.2F, 1, 0}, .radius = 0.1F}));
    for (const float bad : {not_a_number, endless}) {
        EXPECT_FALSE(pools.add(stain_at({bad, 0, 0})));
        EXPECT_FALSE(pools.add(stain_at({}, bad)));
        EXPECT_FALSE(pools.add({.normal = {0, bad, 0}, .radius = 0.1F}));
    }
    EXPECT_FALSE(pools.add(stain_at({}, -1)) || pools.add(stain_at({}, 0)));
    EXPECT_TRUE(pools.all().empty());

    EXPECT_TRUE(pools.add({.normal = {0.1F, 1, 0}, .radius = 0.1F}));
    EXPECT_TRUE(pools.add({.normal = {}, .radius = 0.1F}));
    EXPECT_TRUE(pools.add(stain_at({3e38F, 0, -3e38F}, 3e38F)));
    settle(pools);
    for (const Pool& pool : pools.all()) {
        EXPECT_TRUE(std::isfinite(pool.radius) && std::isfinite(pool.area));
    }
}

}  // namespace
}  // namespace sunder::test
