#include "math/hash.hpp"
#include "math/kernels.hpp"
#include "math/order.hpp"
#include "math/portable.hpp"
#include "math/sort_key.hpp"
#include "mesh/moving_points.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <numbers>
#include <vector>

namespace sunder::detail {
namespace {

TEST(Hash, GivesTheReferenceValues) {
    EXPECT_NEAR(hash_unit(0), 0.030200, 1e-6);
    EXPECT_NEAR(hash_unit(1), 0.659163, 1e-6);
    EXPECT_NEAR(hash_unit(2), 0.478497, 1e-6);
}

TEST(Digest, IsFnv1aOfLittleEndianBytesWithZeroFolded) {
    Digest foob;
    foob.add(std::uint32_t{0x626F6F66});
    EXPECT_EQ(foob.value(), 0xDD120E790C2512AFU);

    Digest plus;
    Digest minus;
    plus.add(0.0F);
    minus.add(-0.0F);
    EXPECT_EQ(plus.value(), minus.value());
}

TEST(Portable, AgreesWithTheCLibrary) {
    for (int step = -400; step <= 400; ++step) {
        const double turns = step * 0.00731;
        EXPECT_NEAR(sin_turns(turns), std::sin(2 * std::numbers::pi * turns), 1e-14);
        EXPECT_NEAR(cos_turns(turns), std::cos(2 * std::numbers::pi * turns), 1e-14);
        const double value = std::pow(1.17, step);
        EXPECT_NEAR(cube_root(value) / std::cbrt(value), 1, 1e-14);
    }
    EXPECT_EQ(cube_root(0), 0);
}

/// Coarse coordinates, so that ties, zeros of both signs and points on planes are common.
std::vector<Vec3> coarse_points(std::uint32_t seed, Index count) {
    std::vector<Vec3> points;
    for (Index i = 0; i < count; ++i) {
        const Vec3 scaled = hash_direction(derive_seed(seed, i)) * 2;
        points.push_back(seed % 2 == 0 ? scaled
                                       : Vec3{std::trunc(scaled.x), std::trunc(scaled.y), std::trunc(scaled.z)});
    }
    return points;
}

template <class T>
bool have_same_bits(const std::vector<T>& a, const std::vector<T>& b) {
    return a.size() == b.size() && std::memcmp(a.data(), b.data(), a.size() * sizeof(T)) == 0;
}

void expect_twins_agree(const std::vector<Vec3>& points, const std::vector<Vec3>& directions) {
    std::vector<Plane> planes;
    planes.reserve(directions.size());
    for (const Vec3 direction : directions) {
        planes.push_back({direction, direction.x});
    }
    std::vector<Index> ours(points.size());
    std::vector<Index> twins(points.size());
    EXPECT_EQ(classify(points, planes[0], 0.1F, ours), scalar::classify(points, planes[0], 0.1F, twins));
    EXPECT_EQ(ours, twins);
    EXPECT_TRUE(have_same_bits<Aabb>({bounds(points)}, {scalar::bounds(points)}));

    std::vector<float> our_heights(points.size());
    std::vector<float> twin_heights(points.size());
    farthest_planes(points, planes, ours, our_heights);
    scalar::farthest_planes(points, planes, twins, twin_heights);
    EXPECT_EQ(ours, twins);
    EXPECT_TRUE(have_same_bits(our_heights, twin_heights));
    EXPECT_EQ(index_of_max(our_heights), scalar::index_of_max(our_heights));

    support_points(directions, points, ours);
    scalar::support_points(directions, points, twins);
    EXPECT_EQ(ours, twins);
}

TEST(Kernels, GiveTheBitsOfTheirScalarTwinsAtEveryLength) {
    for (std::uint32_t seed = 0; seed < 400; ++seed) {
        SCOPED_TRACE(seed);
        expect_twins_agree(coarse_points(seed, 1 + seed / 8), coarse_points(seed + 1000, 1 + seed % 23));
    }
}

TEST(Kernels, FollowPullsAsTheirScalarTwinDoes) {
    for (std::uint32_t count = 1; count < 60; ++count) {
        std::vector<MovingPoint> ours(count);
        for (std::uint32_t i = 0; i < count; ++i) {
            const auto draw = [&](std::uint32_t k) { return wide(hash_direction(derive_seed(count, 4 * i + k))); };
            ours[i].start = draw(0);
            ours[i].position = draw(0) + draw(1) * 0.1F;
            ours[i].pull = draw(2);
            ours[i].normal = i % 7 == 0 ? WideVec{} : draw(3);
            ours[i].step = random_unit(count, i);
        }
        std::vector<MovingPoint> twins = ours;
        follow_pulls(ours, 0.2F);
        scalar::follow_pulls(twins, 0.2F);
        for (std::uint32_t i = 0; i < count; ++i) {
            EXPECT_TRUE(have_same_bits<Vec3>({plain(ours[i].position), plain(ours[i].pull)},
                                             {plain(twins[i].position), Vec3{}}));
        }
    }
}

TEST(Order, IsThatOfSortKeysAtEveryLength) {
    constexpr std::array coarse{-2.5F, -0.0F, 0.0F, 1e-40F, 1.0F, 3e38F};
    for (Index count = 0; count < 200; ++count) {
        std::vector<float> values(count);
        std::vector<std::uint64_t> keys(count);
        for (Index i = 0; i < count; ++i) {
            const std::uint32_t bits = derive_seed(count, i);
            values[i] = bits % 2 == 0 ? coarse[bits / 2 % coarse.size()] : random_unit(count, i) - 0.5F;
            keys[i] = sort_key(values[i], i);
        }
        std::vector<Index> order(count);
        find_order(values, order, std::pmr::get_default_resource());
        EXPECT_TRUE(std::ranges::is_sorted(order, {}, [&](Index place) { return values[place]; }));

        std::vector<std::uint64_t> sorted = keys;
        std::ranges::sort(sorted);
        for (Index rank = 0; rank < count; ++rank) {
            ASSERT_EQ(order[rank], place_of(sorted[rank])) << rank << " of " << count;
            std::vector<std::uint64_t> spent = keys;
            ASSERT_EQ(key_of_rank(spent, rank), sorted[rank]) << rank << " of " << count;
        }
    }
}

}  // namespace
}  // namespace sunder::detail
