// Bleeding, and the object that ties wounds, stains and pools together.
#include "checks/body_checks.hpp"
#include "core/effects.hpp"

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <numbers>

namespace sunder::test {
namespace {

const Level humanoids_floor{.floor = SurfacePoint{{0, -0.92F, 0}}};
constexpr BloodOptions demo_blood{.speed_scale = 0.25F, .gravity = 18};

void step_through(Blood& blood, std::uint32_t first, std::uint32_t last) {
    for (std::uint32_t tick = first; tick <= last; ++tick) {
        blood.step(tick);
    }
}

std::vector<OpenWound> wounds_of(const Blood& blood) {
    std::vector<OpenWound> wounds;
    blood.wounds(wounds);
    return wounds;
}

double pooled_area(const Blood& blood) {
    double area = 0;
    for (const Pool& pool : blood.pools().all()) {
        area += pool.area;
    }
    return area;
}

TEST(Bleeding, ByDefaultItStaysInTheRoomAndAsMeasuredItDoesNot) {
    const auto farthest = [](const BloodOptions& options) {
        const Wound wound{.at = {0, 1.5F, 0}, .normal = {0.8F, 0.6F, 0}, .area = 1};
        std::vector<Stain> stains;
        land_drops(spray_from(wound, 0, 0, options), {.floor = SurfacePoint{}}, stains, options);
        float most = 0;
        for (const Stain& stain : stains) {
            most = std::max(most, std::hypot(stain.at.x, stain.at.z));
        }
        return most;
    };
    EXPECT_NEAR(farthest({}), 6, 1);
    EXPECT_NEAR(farthest(measured_blood()), 160, 10);
}

TEST(Bleeding, PulsesFallOnWholeTicksAndFlowFallsToExactlyZero) {
    for (const auto& [rate, period] : {std::pair{30U, 19U}, {60U, 38U}, {120U, 75U}}) {
        const BloodOptions options{.tick_rate = rate};
        float flow = 1;
        for (std::uint32_t age = 0; age < 8 * rate; ++age) {
            const Bleeding bleeding = bleeding_at(age, options);
            const bool beats = age % period == 0 && age < 6 * rate;
            EXPECT_EQ(bleeding.pulse, beats ? std::optional(age / period) : std::nullopt);
            EXPECT_LE(bleeding.flow, flow);
            EXPECT_EQ(bleeding.flow == 1, 2 * age <= 7 * rate);
            EXPECT_EQ(bleeding.flow == 0, age >= 6 * rate);
            EXPECT_NEAR(bleeding.flow, std::clamp((6 - static_cast<double>(age) / rate) / 2.5, 0.0, 1.0), 1e-6);
            flow = bleeding.flow;
        }
    }
    EXPECT_EQ(bleeding_at(0xFFFFFFFF).flow, 0);
    EXPECT_EQ(bleeding_at(1, {.tick_rate = 0, .bpm = endless}).pulse, 1U);
}

TEST(Blood, EachBeatIsTheWoundWithItsSeverityTimesTheFlow) {
    Blood blood(level_floor, demo_blood);
    blood.add(0, {{0, 1, 0}, {1, 0, 0}, 0.1F});
    std::vector<std::pair<std::uint32_t, std::uint32_t>> beats;
    for (std::uint32_t tick = 1000; tick < 1500; ++tick) {
        blood.step(tick);
        EXPECT_EQ(wounds_of(blood).size(), tick < 1360 ? 1U : 0U);
        if (!blood.sprays().empty() && blood.sprays().back().tick == tick) {
            beats.emplace_back(tick - 1000, blood.sprays().back().count);
        }
    }
    const decltype(beats) expected{{0, 240},   {38, 240},  {76, 240},  {114, 240}, {152, 240},
                                   {190, 240}, {228, 211}, {266, 150}, {304, 90},  {342, 29}};
    EXPECT_EQ(beats, expected);
    EXPECT_TRUE(blood.sprays().empty());
    EXPECT_EQ(blood.totals().stains, 1920U);
    EXPECT_EQ(blood.totals().drops, 1920U);
}

TEST(Blood, ASeveranceAndAChannelDifferInTheirSeedAlone) {
    const Wound severance{{0, 1, 0}, {1, 1, 0}, 0.05F, 0.8F, WoundKind::severance};
    Wound channel = severance;
    channel.kind = WoundKind::channel;

    Blood severed(level_floor);
    Blood bored(level_floor);
    severed.add(0, severance);
    bored.add(0, channel);
    for (std::uint32_t tick = 0; tick < 400; ++tick) {
        severed.step(tick);
        bored.step(tick);
        ASSERT_EQ(severed.totals().drops, bored.totals().drops);
        ASSERT_EQ(wounds_of(severed).size(), wounds_of(bored).size());
        EXPECT_EQ(feel_of(severance, tick).shake, feel_of(channel, tick).shake);
    }

    Spray from_channel = spray_from(channel, 5, 2);
    const Spray from_severance = spray_from(severance, 5, 2);
    EXPECT_NE(from_channel.seed, from_severance.seed);
    from_channel.seed = from_severance.seed;
    std::vector<Stain> channels;
    std::vector<Stain> severances;
    land_drops(from_channel, level_floor, channels);
    land_drops(from_severance, level_floor, severances);
    EXPECT_EQ(channels.size(), 96U);
    EXPECT_EQ(channels, severances);
}

TEST(Blood, AStainAppearsOnTheTickThatItLandsAndNoAreaIsLost) {
    Blood blood(level_floor, demo_blood);
    blood.add(0, random_wound(3));
    std::size_t seen = 0;
    double area = 0;
    for (std::uint32_t tick = 0; tick < 500; ++tick) {
        blood.step(tick);
        for (; seen < blood.stains().size(); ++seen) {
            const Stain& stain = blood.stains()[seen];
            ASSERT_EQ(stain.tick, tick);
            area += std::numbers::pi * stain.radius * stain.radius;
        }
    }
    EXPECT_EQ(seen, blood.totals().drops);
    EXPECT_NEAR(pooled_area(blood) / area, 1, 1e-6);
}

TEST(Blood, ThreeShotsInOnePlaceMakeOneGrowingPool) {
    Body body(bake_builtin("humanoid", 6));
    Blood blood(humanoids_floor);
    Outcome outcome;
    float radius = 0;
    for (std::uint32_t shot = 0; shot < 3; ++shot) {
        const float y = 0.1F * static_cast<float>(shot);
        must(body.cut(body.standing(), Bore{{0, y, 0.6F}, {0, y, -0.6F}, 0.035F}, outcome));
        for (const Plug& plug : outcome.ejecta) {
            const Vec3 landing{plug.direction.x / 5, -0.92F, -1 + plug.direction.y / 5};
            blood.add(plug_stain(plug.volume, {landing}, 100 * shot + 20));
        }
        step_through(blood, 100 * shot, 100 * shot + 99);
        ASSERT_EQ(blood.pools().all().size(), 1U);
        EXPECT_GT(blood.pools().all()[0].radius, radius * 1.1F);
        radius = blood.pools().all()[0].radius;
    }

    // So do the drops of three wounds that face the floor.
    Blood drops(level_floor, demo_blood);
    radius = 0;
    for (std::uint32_t shot = 0; shot < 3; ++shot) {
        drops.add(0, {{0, 0.5F, 0}, {0, -1, 0}, 0.02F, 1, WoundKind::channel});
        step_through(drops, 400 * shot, 400 * shot + 399);
        ASSERT_EQ(drops.pools().all().size(), 1U);
        EXPECT_GT(drops.pools().all()[0].radius, radius * 1.1F);
        radius = drops.pools().all()[0].radius;
    }
}

TEST(Blood, EachWoundBleedsFromWhereItsIslandNowIs) {
    Body body(bake_builtin("humanoid", 6));
    Blood blood(humanoids_floor, demo_blood);
    Outcome outcome;
    blood.place(7, body.standing(), translation({10, 0, 0}));
    must(body.damage(std::array{BondDamage{BondId{0}}}, outcome));
    const IslandId head = outcome.detached.at(0);
    blood.follow(7, outcome);
    blood.step(0);
    ASSERT_EQ(blood.sprays().size(), 2U);
    for (const Spray& spray : blood.sprays()) {
        EXPECT_LT(distance_between(spray.at, {10, 0.32F, 0}), 1e-5F);
    }

    blood.place(7, head, quarter_turn({0, 0, 5}));
    blood.place(7, head, translation({not_a_number, 0, 0}));
    blood.place(8, body.standing(), translation({-99, 0, 0}));
    blood.step(38);
    EXPECT_LT(distance_between(wounds_of(blood)[0].wound.at, {10, 0.32F, 0}), 1e-5F);
    EXPECT_LT(distance_between(blood.sprays().back().at, {-0.32F, 0, 5}), 1e-5F);
    EXPECT_LT(distance_between(blood.sprays().back().normal, {1, 0, 0}), 1e-5F);

    // The stump goes with the part of the torso that it is on, though that is now a shard in another island.
    must(body.cut(body.standing(), Slice{{0, 0.3F, 0}, {0, 1, 0}}, outcome));
    blood.follow(7, outcome);
    blood.step(39);
    EXPECT_EQ(wounds_of(blood)[0].wound.island, outcome.detached.at(0));

    const std::size_t open = wounds_of(blood).size();
    must(body.release(head, outcome));
    blood.follow(7, outcome);
    blood.step(40);
    EXPECT_EQ(wounds_of(blood).size(), open - 1);
    blood.forget(8);
    EXPECT_EQ(wounds_of(blood).size(), open - 1);
    blood.forget(7);
    blood.step(41);
    EXPECT_TRUE(wounds_of(blood).empty());
}

TEST(Blood, AModelInCentimetresBleedsInMetres) {
    Blood blood(level_floor);
    blood.add(0, {.at = {0, 100, 0}, .normal = {3, 0, 0}, .area = 500, .island = IslandId{0}});
    blood.place(0, IslandId{0}, {-0.01F, 0, 0, 0, 0, 0.01F, 0, 0, 0, 0, 0.01F, 0, 0, 0, 0, 1});
    blood.step(0);
    ASSERT_EQ(blood.sprays().size(), 1U);
    EXPECT_EQ(blood.sprays()[0].count, 120U);
    EXPECT_LT(distance_between(blood.sprays()[0].at, {0, 1, 0}), 1e-6F);
    EXPECT_LT(distance_between(blood.sprays()[0].normal, {-1, 0, 0}), 1e-6F);
}

RC_GTEST_PROP(Blood, OneLongStepEqualsManyShortOnes, ()) {
    const std::uint32_t seed = some_seed();
    Blood short_steps(level_floor, demo_blood);
    Blood long_steps(level_floor, demo_blood);
    std::uint32_t tick = 0;
    for (std::uint32_t round = 0; round < 3; ++round) {
        const std::uint32_t next = tick + 1 + detail::derive_seed(seed, round) % 700;
        Wound wound = random_wound(seed + round);
        wound.area = 0.005F;
        const Stain late = plug_stain(0.001F, {}, next + seed % 1000);
        step_through(short_steps, tick, next - 1);
        for (Blood* blood : {&short_steps, &long_steps}) {
            blood->add(0, wound);
            blood->add(late);
            blood->step(next);
        }
        tick = next;
    }
    step_through(short_steps, tick, tick + 1300);
    long_steps.step(tick + 1300);
    RC_ASSERT(long_steps.totals().stains == long_steps.totals().drops + 3);
    RC_ASSERT(short_steps.totals().stains == long_steps.totals().stains);
    RC_ASSERT(short_steps.digest() == long_steps.digest());
}

TEST(Blood, WithTheFluidOffWoundsStillOpenAndClot) {
    Blood blood(level_floor, {.fluid = false});
    blood.add(0, random_wound(1));
    blood.add(plug_stain(0.001F, {}, 0));
    step_through(blood, 0, 300);
    ASSERT_EQ(wounds_of(blood).size(), 1U);
    EXPECT_EQ(wounds_of(blood)[0].flow, 0.4F);
    EXPECT_TRUE(blood.sprays().empty() && blood.stains().empty() && blood.pools().all().empty());
    blood.step(360);
    EXPECT_TRUE(wounds_of(blood).empty());
}

TEST(Blood, FullCapacitiesAndBadNumbersHaveDefinedResults) {
    Blood small(level_floor, {.max_wounds = 2, .max_stains = 10, .max_pools = 3});
    Blood large(level_floor);
    for (std::uint32_t seed = 0; seed < 5; ++seed) {
        small.add(seed, random_wound(seed));
        if (seed >= 3) large.add(seed, random_wound(seed));
    }
    small.add(0, {.at = {not_a_number, 0, 0}, .area = 1});
    small.add(0, {.area = -1});
    small.add(Stain{.at = {endless, 0, 0}, .radius = 1});
    small.add(Stain{.radius = -1});
    for (Blood* blood : {&small, &large}) {
        blood->step(4'000'000'000);
        blood->step(5);
        ASSERT_EQ(wounds_of(*blood).size(), 2U);
        EXPECT_EQ(wounds_of(*blood)[0].body, 3U);
        blood->step(0xFFFFFFFF);
    }
    EXPECT_EQ(small.totals().wounds, 5U);
    EXPECT_EQ(small.stains().size(), 10U);
    EXPECT_EQ(small.totals().stains, large.totals().stains);
    EXPECT_NEAR(pooled_area(small) / pooled_area(large), 1, 1e-6);
    for (const Stain& stain : small.stains()) {
        EXPECT_GE(stain.tick, large.stains()[(large.totals().stains - 10) % 8192].tick);
    }

    small.clear();
    EXPECT_EQ(small.digest(), Blood().digest());
}

}  // namespace
}  // namespace sunder::test
