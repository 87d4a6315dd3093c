// Ribbons, and the feel of a hit.
#include "core/effects.hpp"

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <map>

namespace sunder::test {
namespace {

std::vector<RibbonVertex> vertices_of(const Ribbons& ribbons) {
    std::vector<RibbonVertex> vertices;
    ribbons.vertices({0, 0, 1e6F}, vertices);
    return vertices;
}

/// For strands that run along x at the height y, a step apart: the width at each point.
std::map<int, float> widths_along(const Ribbons& ribbons, float y = 0) {
    std::map<int, float> widths;
    for (const RibbonVertex& vertex : vertices_of(ribbons)) {
        if (std::abs(vertex.position.y - y) > 0.4F) continue;
        const auto step = static_cast<int>(std::lround(vertex.position.x));
        EXPECT_NEAR(vertex.position.x, step, 1e-4);
        widths[step] = 2 * std::abs(vertex.position.y - y);
    }
    return widths;
}

TEST(Ribbons, PointsStayWhereTheyWereEmittedAndThinToNothing) {
    for (const auto& [rate, life] : {std::pair{30U, 27}, {60U, 54}, {120U, 108}}) {
        Ribbons ribbons({.tick_rate = rate});
        const RibbonId id = ribbons.start({}, 0.2F);
        for (int tick = 0; tick <= 200; ++tick) {
            ribbons.move(id, {static_cast<float>(tick), 0, 0});
            ribbons.step();
        }
        const std::map<int, float> widths = widths_along(ribbons);
        EXPECT_EQ(widths.size(), life + 1);
        for (const auto& [emitted, width] : widths) {
            EXPECT_NEAR(width, 0.2 * (1 - (200.0 - emitted) / life), 1e-6);
        }
    }
}

TEST(Ribbons, OneThatStopsEndsInAPointAndFreesItsSlotAtOnce) {
    Ribbons ribbons({.max_ribbons = 1});
    const RibbonId first = ribbons.start({}, 0.2F);
    for (int tick = 0; tick < 10; ++tick) {
        ribbons.move(first, {static_cast<float>(tick), 0, 0});
        ribbons.step();
    }
    ribbons.stop(first);
    const RibbonId second = ribbons.start({50, 5, 0}, 0.2F);
    ASSERT_TRUE(second != RibbonId::none && second != first);
    ribbons.stop(first);
    ribbons.move(first, {99, 0, 0});

    for (int tick = 0; tick < 54; ++tick) {
        const std::map<int, float> widths = widths_along(ribbons);
        EXPECT_EQ(widths.rbegin()->first, 9);
        EXPECT_TRUE(widths.begin()->second == 0 && widths.rbegin()->second == 0);
        // No triangle joins the old strand to the new one.
        const std::vector<RibbonVertex> vertices = vertices_of(ribbons);
        for (std::size_t i = 0; i < vertices.size(); i += 3) {
            EXPECT_LT(distance_between(vertices[i].position, vertices[i + 2].position), 1.1F);
        }
        ribbons.move(second, {50.0F + static_cast<float>(tick), 5, 0});
        ribbons.step();
    }
    EXPECT_TRUE(widths_along(ribbons).empty());
    EXPECT_EQ(widths_along(ribbons, 5).size(), 54U);
    EXPECT_EQ(ribbons.running(), 1U);
}

TEST(Ribbons, AtTheCapANewPieceGetsNoneAndNoneIsEvicted) {
    Ribbons ribbons({.color = {0, 1, 0}});
    std::vector<RibbonId> ids(24);
    for (RibbonId& id : ids) {
        id = ribbons.start({});
    }
    for (int tick = 0; tick < 100; ++tick) {
        EXPECT_EQ(ribbons.start({}), RibbonId::none);
        for (std::size_t i = 0; i < ids.size(); ++i) {
            ribbons.move(ids[i], {static_cast<float>(tick), static_cast<float>(i), 0});
        }
        ribbons.step();
    }
    EXPECT_EQ(ribbons.running(), 24U);
    for (int i = 0; i < 24; ++i) {
        EXPECT_EQ(widths_along(ribbons, static_cast<float>(i)).rbegin()->first, 99);
    }
    const std::vector<RibbonVertex> vertices = vertices_of(ribbons);
    EXPECT_EQ(vertices.size(), 24U * 54 * 6);
    EXPECT_EQ(vertices[0].color, (Vec3{0, 1, 0}));
    EXPECT_GT(detail::area_vector(vertices[0].position, vertices[1].position, vertices[2].position).z, 0);

    ribbons.clear();
    EXPECT_TRUE(ribbons.running() == 0 && vertices_of(ribbons).empty());
}

TEST(Ribbons, BadNumbersHaveDefinedResults) {
    Ribbons ribbons;
    EXPECT_EQ(ribbons.start({not_a_number, 0, 0}), RibbonId::none);
    EXPECT_EQ(ribbons.start({}, -1), RibbonId::none);
    EXPECT_EQ(Ribbons({.fluid = false}).start({}), RibbonId::none);
    ribbons.move(RibbonId::none, {});
    const RibbonId id = ribbons.start({}, 3e38F);
    for (const float x : {0.0F, 0.0F, not_a_number, 3e38F, -3e38F, endless}) {
        ribbons.move(id, {x, 0, 0});
        ribbons.step();
    }
    std::vector<RibbonVertex> vertices;
    for (const Vec3 eye : {Vec3{}, Vec3{endless, 0, 0}}) {
        ribbons.vertices(eye, vertices);
        EXPECT_EQ(vertices.size(), 30U);
        for (const RibbonVertex& vertex : vertices) {
            EXPECT_TRUE(detail::is_finite(vertex.position) && detail::is_finite(vertex.normal));
        }
    }
}

TEST(Feel, TraumaAndHitStopFollowSeverity) {
    EXPECT_EQ(feel_of({}).trauma, 0.55F);
    EXPECT_EQ(feel_of({.severity = 5}).trauma, 1);
    EXPECT_EQ(feel_of({}).hit_stop, 3U);
    EXPECT_EQ(feel_of({.severity = 0.3F}).hit_stop, 0U);
    EXPECT_EQ(feel_of({}, 0, {.tick_rate = 120}).hit_stop, 6U);
    EXPECT_EQ(feel_of({}, 0, {.tick_rate = 200}).hit_stop, 11U);
    EXPECT_GT(feel_of({.severity = 3e38F}).hit_stop, 1'000'000U);
    for (const Wound& bad : {Wound{.severity = -1}, {.severity = not_a_number}, {.normal = {endless, 0, 0}}}) {
        EXPECT_TRUE(feel_of(bad).trauma == 0 && feel_of(bad).hit_stop == 0 && feel_of(bad).shake == Vec3{});
    }
}

RC_GTEST_PROP(Feel, ShakeLiesAlongTheNormalAndEndsAtZero, ()) {
    Wound wound = random_wound(some_seed());
    wound.severity = wound.at.y + 0.01F;
    const float trauma = feel_of(wound).trauma;
    const float amplitude = 0.045F * trauma * trauma;
    RC_ASSERT(std::abs(detail::dot(feel_of(wound).shake, wound.normal) - amplitude) < 1e-7F);
    bool swings_back = false;
    for (std::uint32_t age = 0; age < 20; ++age) {
        const Vec3 shake = feel_of(wound, age).shake;
        RC_ASSERT(detail::length(detail::cross(shake, wound.normal)) < 1e-7F);
        RC_ASSERT(detail::length(shake) <= amplitude * 1.0001F);
        RC_ASSERT((shake == Vec3{}) == (age >= 11));
        swings_back = swings_back || detail::dot(shake, wound.normal) < 0;
    }
    RC_ASSERT(swings_back);
}

}  // namespace
}  // namespace sunder::test
