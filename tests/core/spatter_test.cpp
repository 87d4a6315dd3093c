// Drops, their arcs and their stains.
#include "blood/checked_options.hpp"
#include "blood/landing.hpp"
#include "core/effects.hpp"
#include "math/simd.hpp"

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <cmath>
#include <set>

namespace sunder::test {
namespace {

using detail::Vec3d;
using detail::widen;

std::vector<Drop> drops_of(const Spray& spray, const BloodOptions& options = {}) {
    std::vector<Drop> drops;
    drops.reserve(spray.count);
    for (std::uint32_t index = 0; index < spray.count; ++index) {
        drops.push_back(drop_of(spray, index, options));
    }
    return drops;
}

std::vector<Stain> stains_of(const Spray& spray, const Level& level, const BloodOptions& options = {}) {
    std::vector<Stain> stains;
    land_drops(spray, level, stains, options);
    return stains;
}

double size_against_speed(const std::vector<Drop>& drops) {
    const auto count = static_cast<double>(drops.size());
    double mean_size = 0;
    double mean_speed = 0;
    for (const Drop& drop : drops) {
        mean_size += drop.diameter / count;
        mean_speed += detail::length(drop.velocity) / count;
    }
    double together = 0;
    double sizes = 0;
    double speeds = 0;
    for (const Drop& drop : drops) {
        const double size = drop.diameter - mean_size;
        const double speed = detail::length(drop.velocity) - mean_speed;
        together += size * speed;
        sizes += size * size;
        speeds += speed * speed;
    }
    return together / std::sqrt(sizes * speeds);
}

struct Arrival {
    Vec3d at;
    Vec3d velocity;
    double seconds = 0;
};

/// By small steps, with no use of the closed form.
std::optional<Arrival> integrate(Vec3 from, Vec3 velocity, const SurfacePoint& plane, const BloodOptions& options) {
    constexpr double step = 2e-4;
    const Vec3d normal = detail::unit(widen(plane.normal));
    const Vec3d half_kick = widen(options.up) * (-options.gravity * step / 2);
    Arrival now{widen(from), widen(velocity)};
    while (now.seconds < options.longest_flight) {
        const Vec3d coasting = now.velocity + half_kick;
        const Arrival next{now.at + coasting * step, coasting + half_kick, now.seconds + step};
        const double height = dot(now.at - widen(plane.point), normal);
        const double next_height = dot(next.at - widen(plane.point), normal);
        if (next_height < 0) {
            const double share = height / (height - next_height);
            return Arrival{lerp(now.at, next.at, share), lerp(now.velocity, next.velocity, share),
                           now.seconds + step * share};
        }
        now = next;
    }
    return std::nullopt;
}

TEST(Spatter, TheCountFollowsAreaAndSeverityUpToItsCap) {
    EXPECT_EQ(spray_from({.area = 0.0676F}, 0).count, 162U);
    EXPECT_EQ(spray_from({.area = 0.0676F, .severity = 0.5F}, 0).count, 81U);
    EXPECT_EQ(spray_from({.area = 0.0003F}, 0).count, 1U);
    EXPECT_EQ(spray_from({.area = 0.0002F}, 0).count, 0U);
    EXPECT_EQ(spray_from({.area = 3e38F, .severity = 3e38F}, 0).count, 512U);
    EXPECT_EQ(spray_from({.area = 0.1F}, 0, 0, {.amount = 0.25F}).count, 60U);
    EXPECT_EQ(spray_from({.area = 0.1F}, 0, 0, {.fluid = false}).count, 0U);
}

RC_GTEST_PROP(Spatter, SmallDropsAreTheFastOnesAndOutnumberTheLarge, ()) {
    const BloodOptions options{.speed_scale = *rc::gen::element(1.0F, 0.25F)};
    const std::vector<Drop> drops = drops_of(spray_from(random_wound(some_seed()), 0), options);
    RC_ASSERT(size_against_speed(drops) < -0.9);

    std::size_t small = 0;
    for (const Drop& drop : drops) {
        const float t = (drop.diameter - 0.0008F) / 0.0052F;
        RC_ASSERT(t > -1e-6F && t < 1);
        RC_ASSERT(std::abs(detail::length(drop.velocity) - (40 - 32 * t) * options.speed_scale) < 1e-3F);
        if (t < 0.5F) ++small;
    }
    RC_ASSERT(small > drops.size() * 6 / 10);
}

TEST(Spatter, DirectionsAreEvenOverTheCone) {
    const Wound wound{{1, 2, 3}, {0, 0, 5}, 1};
    const double rim = std::cos(32 * std::numbers::pi / 180);
    // Four rings of equal area, by four quarters.
    std::array<int, 16> counts{};
    for (std::uint32_t pulse = 0; pulse < 100; ++pulse) {
        for (const Drop& drop : drops_of(spray_from(wound, 0, pulse))) {
            const Vec3d direction = detail::unit(widen(drop.velocity));
            ASSERT_GT(direction.z, rim - 1e-6);
            const int ring = std::min(3, static_cast<int>(4 * (1 - direction.z) / (1 - rim)));
            ++counts.at(4 * ring + (direction.x > 0 ? 2 : 0) + (direction.y > 0 ? 1 : 0));
        }
    }
    for (const int count : counts) {
        EXPECT_NEAR(count, 3200, 200);
    }
}

TEST(Spatter, NoPulseRepeatsAnother) {
    std::set<std::tuple<float, float, float>> seen;
    for (std::uint32_t pulse = 0; pulse < 10; ++pulse) {
        for (const Drop& drop : drops_of(spray_from(random_wound(1), 0, pulse))) {
            EXPECT_TRUE(seen.emplace(drop.velocity.x, drop.velocity.y, drop.velocity.z).second);
        }
    }
}

RC_GTEST_PROP(Spatter, ClosedFormLandingsMatchAFineIntegration, ()) {
    const std::uint32_t seed = some_seed();
    const BloodOptions options = seed % 2 == 0 ? measured_blood() : BloodOptions{};
    // A floor, a ramp, a wall and a ceiling.
    const SurfacePoint plane =
        *rc::gen::element(SurfacePoint{{}, {0, 1, 0}}, SurfacePoint{{0, -1, 0}, {0.3F, 1, 0.1F}},
                          SurfacePoint{{2, 0, 0}, {-1, 0, 0}}, SurfacePoint{{0, 2.5F, 0}, {0, -1, 0}});
    Spray spray = spray_from(random_wound(seed), 100);
    spray.count = 11;
    const std::vector<Stain> stains = stains_of(spray, {.floor = plane}, options);

    auto stain = stains.begin();
    for (const Drop& drop : drops_of(spray, options)) {
        const std::optional<Arrival> arrival = integrate(spray.at, drop.velocity, plane, options);
        if (!arrival) continue;
        RC_ASSERT(stain != stains.end());
        RC_ASSERT(length(widen(stain->at) - arrival->at) < 1e-3 + 1e-4 * length(arrival->at));
        RC_ASSERT(std::abs(stain->tick - 100.5 - 60 * arrival->seconds) < 0.52);

        const double speed = length(arrival->velocity);
        const double t = (drop.diameter - 0.0008) / 0.0052;
        const double place = std::clamp((speed / options.speed_scale - 8) / 32, 0.0, 1.0);
        RC_ASSERT(std::abs(stain->radius - (0.02 + 0.1 * (0.7 * t + 0.3 * place)) * options.stain_scale) < 1e-5);
        const double sine = -dot(arrival->velocity, widen(stain->normal)) / speed;
        RC_ASSERT(std::abs(stain->aspect - std::max(sine, 0.02)) < 1e-3);
        const double travel = dot(arrival->velocity, widen(stain->along)) / speed;
        RC_ASSERT(std::abs(travel * travel + sine * sine - 1) < 1e-3);
        ++stain;
    }
    RC_ASSERT(stain == stains.end());
}

RC_GTEST_PROP(Spatter, EveryLaneWidthGivesTheScalarTwinsBits, ()) {
    const std::uint32_t seed = some_seed();
    Spray spray = spray_from(random_wound(seed), seed);
    spray.count = seed % 70;
    const detail::Nozzle nozzle(spray, detail::in_range({}));
    const detail::Floor floor(nozzle, {{0, -1, 0}, seed % 2 == 0 ? Vec3{0, 1, 0} : detail::hash_direction(seed + 1)});
    const auto run = [&](auto kernel) {
        std::vector<Stain> stains(spray.count);
        stains.resize(kernel(nozzle, floor, stains));
        return stains;
    };
    RC_ASSERT(run(detail::land_on_floor) == run(detail::scalar::land_on_floor));
#ifdef SUNDER_HAS_LANES
    const auto four_lanes = [](const auto& from, const auto& onto, std::span<Stain> out) {
        return detail::land_all<detail::FourLanes>(from, onto, out);
    };
    RC_ASSERT(run(four_lanes) == run(detail::scalar::land_on_floor));
#endif
}

/// A wall at x = 3, and a table top 0.75 high from x = 1 to 2.
std::optional<SurfacePoint> cast_in_room(Vec3 from, Vec3 to) {
    if (from.y > 0.75F && to.y <= 0.75F) {
        const Vec3 at = detail::lerp(from, to, (from.y - 0.75F) / (from.y - to.y));
        if (at.x > 1 && at.x < 2) return SurfacePoint{at, {0, 1, 0}};
    }
    if (from.x < 3 && to.x >= 3)
        return SurfacePoint{detail::lerp(from, to, (3 - from.x) / (to.x - from.x)), {-1, 0, 0}};
    return std::nullopt;
}

TEST(Spatter, WithARayCastDropsStainAWallAndATableTop) {
    const BloodOptions options{.speed_scale = 0.25F, .gravity = 18};
    const Spray spray = spray_from({{0, 1.4F, 0}, {1, 0, 0}, 1}, 0);
    const std::vector<Stain> stains = stains_of(spray, {SurfacePoint{}, cast_in_room}, options);
    ASSERT_EQ(stains.size(), 512U);

    const std::array<SurfacePoint, 3> planes{{{{3, 0, 0}, {-1, 0, 0}}, {{0, 0.75F, 0}, {0, 1, 0}}, {{}, {0, 1, 0}}}};
    std::array<int, 3> counts{};
    for (std::uint32_t index = 0; index < 512; ++index) {
        const Stain& stain = stains[index];
        const std::size_t level_surface = stain.at.y > 0.5F ? 1 : 2;
        const std::size_t surface = stain.normal.x < -0.5F ? 0 : level_surface;
        ++counts[surface];
        const Arrival arrival =
            integrate(spray.at, drop_of(spray, index, options).velocity, planes[surface], options).value();
        EXPECT_LT(length(widen(stain.at) - arrival.at), 0.02);
        EXPECT_NEAR(stain.tick - 0.5, 60 * arrival.seconds, 0.7);
        EXPECT_LT(stain.at.x, 3.0001F);
    }
    EXPECT_GT(*std::min_element(counts.begin(), counts.end()), 50);
}

TEST(Spatter, AnyAxisMayBeUp) {
    const Spray spray = spray_from({{0, 0, 1}, {}, 1}, 0, 0, {.up = {0, 0, 3}});
    EXPECT_EQ(spray.normal, (Vec3{0, 0, 1}));
    const std::vector<Stain> stains = stains_of(spray, level_floor, {.up = {0, 0, 3}});
    ASSERT_EQ(stains.size(), 512U);
    for (const Stain& stain : stains) {
        EXPECT_TRUE(stain.at.z == 0 && stain.normal == (Vec3{0, 0, 1}));
    }
}

TEST(Spatter, BadNumbersHaveDefinedResults) {
    for (const float bad : {not_a_number, endless, -endless}) {
        EXPECT_EQ(spray_from({{bad, 0, 0}, {0, 1, 0}, 1}, 0).count, 0U);
        EXPECT_EQ(spray_from({{}, {0, bad, 0}, 1}, 0).count, 0U);
        EXPECT_EQ(spray_from({.area = bad}, 0).count, 0U);
        EXPECT_EQ(spray_from({.area = 1, .severity = bad}, 0).count, 0U);
        EXPECT_TRUE(stains_of({.at = {0, bad, 0}, .count = 9}, level_floor).empty());
        EXPECT_TRUE(stains_of({.count = 9}, {.floor = SurfacePoint{{bad, 0, 0}}}).empty());
        const RayCast broken = [=](Vec3, Vec3) { return SurfacePoint{{bad, 0, 0}}; };
        EXPECT_EQ(stains_of({.count = 9}, {SurfacePoint{}, broken}), stains_of({.count = 9}, level_floor));
        EXPECT_EQ(plug_stain(bad, {}, 0).radius, 0);
    }
    EXPECT_EQ(spray_from({.area = -1, .severity = -1}, 0).count, 0U);
    EXPECT_EQ(stains_of({.count = 0xFFFFFFFF}, level_floor).size(), 512U);
    EXPECT_EQ(stains_of({.count = 9, .tick = 0xFFFFFFFF}, level_floor).at(0).tick, 0xFFFFFFFF);
    EXPECT_EQ(stains_of({.count = 9}, level_floor, {.speed_scale = not_a_number}),
              stains_of({.count = 9}, level_floor));
    EXPECT_TRUE(stains_of({.count = 9}, level_floor, {.gravity = 0}).empty());
    EXPECT_EQ(stains_of({.at = {0, -0.01F, 0}, .count = 9}, level_floor), stains_of({.count = 9}, level_floor));
    EXPECT_TRUE(stains_of({.at = {0, -1, 0}, .count = 9}, level_floor).empty());
}

TEST(Spatter, APlugBecomesARoundStain) {
    const Stain stain = plug_stain(0.001F, {{1, 0, 2}}, 7);
    EXPECT_NEAR(stain.radius, 0.19, 1e-6);
    EXPECT_TRUE(stain.aspect == 1 && stain.tick == 7 && stain.at == (Vec3{1, 0, 2}) && stain.normal == (Vec3{0, 1, 0}));
}

RC_GTEST_PROP(Spatter, ASplatIsAboutItsStainsSizeAndDryAtTheBorder, ()) {
    constexpr std::size_t size = 32;
    const std::uint32_t seed = some_seed();
    std::vector<std::uint8_t> image;
    std::vector<std::uint8_t> other;
    splat_image(seed, size, image);
    splat_image(seed + 1, size, other);
    RC_ASSERT(image.size() == size * size && image != other);
    RC_ASSERT(image[size * size / 2 + size / 2] > 200);
    for (std::size_t i = 0; i < size; ++i) {
        RC_ASSERT(image[i] + image[i * size] + image[i * size + size - 1] + image[size * size - 1 - i] == 0);
    }
    const auto wet = static_cast<double>(std::count_if(image.begin(), image.end(), [](auto at) { return at > 0; }));
    const double radius = size / 4.0;
    RC_ASSERT(std::abs(wet / (std::numbers::pi * radius * radius) - 1) < 0.25);
}

}  // namespace
}  // namespace sunder::test
