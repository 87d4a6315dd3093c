// A bullet spends its energy on the matter that it meets, and leaves what that material would show.
#include "checks/dice.hpp"
#include "checks/walker.hpp"
#include "core/posing.hpp"
#include "core/targets.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cmath>

namespace sunder::test {
namespace {

std::optional<Hit> ray_between(const Body& body, Vec3 from, Vec3 to) {
    std::optional<Hit> hit;
    must(body.cast_ray(body.standing(), from, to, hit));
    return hit;
}

/// The extents, on x and y, of what is missing from a face of a plate at this z. `side` is 1 for the front.
Vec2 damage_on_face(const Body& body, float z, float side) {
    Vec2 low{1, 1};
    Vec2 high{-1, -1};
    for (int row = -60; row <= 60; ++row) {
        for (int column = -60; column <= 60; ++column) {
            const Vec2 at{0.0015F * static_cast<float>(column), 0.0015F * static_cast<float>(row)};
            if (ray_between(body, {at.x, at.y, z + side * 0.01F}, {at.x, at.y, z - side * 2e-4F})) continue;
            low = {std::min(low.x, at.x), std::min(low.y, at.y)};
            high = {std::max(high.x, at.x), std::max(high.y, at.y)};
        }
    }
    return {high.x - low.x, high.y - low.y};
}

/// What a rifle leaves on the front and the back of a plate that it goes through.
std::pair<Vec2, Vec2> rifle_damage(const BakeOptions& options, float thickness) {
    Body body(bake_plate(options, thickness));
    EXPECT_GT(harmed(body, rifle_at(0, 0)).energy_left, 0);
    return {damage_on_face(body, 0, 1), damage_on_face(body, -thickness, -1)};
}

TEST(Bullets, GoAsDeepAsTheirEnergyOverHardnessTimesArea) {
    for (std::uint32_t seed = 0; seed < 45; ++seed) {
        SCOPED_TRACE(seed);
        Dice dice(seed);
        const BakeOptions options = all_presets[seed % all_presets.size()]();
        Body body(bake_plate(options, 0.5F, 2, 40));
        const double depth = 0.005 + 0.4 * dice.share();
        const Vec3 at{dice.share() - 0.5F, dice.share() - 0.5F, 0};
        const Vec3 lean{0.6F * dice.share() - 0.3F, 0.6F * dice.share() - 0.3F, -1};
        const auto energy = static_cast<float>(depth * options.material.hardness * rifle_area);
        const Bullet bullet{sum_of(at, lean, -3), sum_of(at, lean, 3), rifle_radius, energy};
        const Outcome outcome = harmed(body, bullet);
        EXPECT_NEAR(outcome.depth, depth, 1e-3 * depth);
        EXPECT_EQ(outcome.energy_left, 0);
        EXPECT_EQ(outcome.energy_spent, energy);
        ASSERT_EQ(outcome.passages.size(), 1U);
        EXPECT_LT(apart(outcome.passages[0].entry.point, at), 1e-5);
        EXPECT_FALSE(outcome.passages[0].exit);
        // Cracks take the pit's floor away with the rest.
        if (options.material.bullet_hole == BulletHole::cracks) continue;
        EXPECT_NEAR(apart(ray_between(body, bullet.from, bullet.to).value_or(Hit{}).point, at), depth, 0.01 * depth);
    }
}

TEST(Bullets, SpendTheirEnergyLayerByLayer) {
    const auto layer = [](float front, float thickness, const BakeOptions& options) {
        return std::pair{box({0, 0, front - thickness / 2}, {0.5F, 0.5F, thickness / 2}), material_of(options)};
    };
    Body body(bake_together({layer(0, 0.02F, plaster()), layer(-0.02F, 0.03F, wood()), layer(-0.1F, 0.002F, metal()),
                             layer(-0.2F, 0.3F, stone())}));
    const Bullet bullet = rifle_at(0.1F, 0.2F);
    std::vector<Passage> traced;
    must(body.trace(body.standing(), bullet, traced));
    const Outcome outcome = harmed(body, bullet);
    ASSERT_EQ(outcome.passages.size(), 4U);
    ASSERT_EQ(traced.size(), 4U);

    double left = 1800;
    const std::array<double, 3> depths{0.02, 0.03, 0.002};
    for (std::size_t i = 0; i < depths.size(); ++i) {
        const Passage& passage = outcome.passages[i];
        left -= depths[i] * passage.entry.material.hardness * rifle_area;
        EXPECT_EQ(passage.entry.source.part, i);
        EXPECT_NEAR(passage.energy_left, left, 0.2);
        EXPECT_EQ(passage.energy_left, traced[i].energy_left);
        EXPECT_NEAR(passage.entry.point.z - passage.exit.value_or(Hit{}).point.z, depths[i], 1e-5);
    }
    EXPECT_NEAR(outcome.depth, 0.052 + left / (1.7e9 * rifle_area), 1e-5);
    EXPECT_EQ(outcome.channels.size(), 4U);
}

TEST(Bullets, MeetTheInnerMaterialWhereTwoOverlap) {
    Body body(bake_together({{box({}, {0.06F, 0.2F, 0.06F}), material_of(flesh())},
                             {box({}, {0.02F, 0.15F, 0.02F}), material_of(bone())}}));
    const Outcome outcome = harmed(body, rifle_at(0.003F, 0.01F));
    EXPECT_NEAR(outcome.energy_spent, (0.08 * 0.15e9 + 0.04 * 0.6e9) * rifle_area, 0.5);
    ASSERT_EQ(outcome.passages.size(), 3U);
    EXPECT_EQ(outcome.passages[1].entry.material, material_of(bone()));
    EXPECT_FALSE(ray_between(body, {0.003F, 0.01F, 1}, {0.003F, 0.01F, -1}));
}

TEST(Bullets, MeetTheManualsFigures) {
    const auto shoot = [](const BakeOptions& options, float thickness, float energy) {
        Body body(bake_plate(options, thickness));
        return harmed(body, rifle_at(0, 0, energy));
    };
    EXPECT_GT(shoot(wood(), 0.02F, 1800).energy_left, 1600);
    EXPECT_GT(shoot(plaster(), 0.02F, 1800).energy_left, 1600);
    EXPECT_THAT(shoot(stone(), 0.25F, 1800).depth, testing::AllOf(testing::Gt(0.03), testing::Lt(0.06)));
    EXPECT_EQ(shoot(metal(), 0.01F, 500).energy_left, 0);
}

TEST(Bullets, AreSlowedOrStoppedByAKeptPartAndDoNotCutIt) {
    const Shape plate = box({0, 0, 0.002F}, {0.2F, 0.2F, 0.002F});
    const Shape block = box({0, 0, -0.5F});
    std::array parts{plate.part(), block.part()};
    parts[0].role = Role::kept;
    parts[0].material = material_of(metal());
    Body body(must(bake(parts)));
    const std::uint64_t digest = body.digest();
    const Outcome stopped = harmed(body, rifle_at(0, 0, 500));
    EXPECT_EQ(stopped.energy_left, 0);
    EXPECT_EQ(body.digest(), digest);

    const Outcome slowed = harmed(body, rifle_at(0, 0));
    EXPECT_NEAR(slowed.depth, 0.004 + (1800 - 0.004 * 9e9 * rifle_area) / (1.7e9 * rifle_area), 1e-5);
    EXPECT_FALSE(slowed.ejecta.empty());
    EXPECT_TRUE(body.fragment(slowed.passages.at(0).entry.fragment));
}

TEST(Bullets, GoThroughASheetByItsThickness) {
    BakeOptions options = metal();
    options.thickness = 0.002F;
    Body body(bake_shape(square(), options));
    EXPECT_NEAR(harmed(body, rifle_at(0.2F, 0.2F)).energy_spent, 0.002 * 9e9 * rifle_area, 0.1);
    EXPECT_FALSE(ray_between(body, {0.2F, 0.2F, 1}, {0.2F, 0.2F, -1}));
    EXPECT_TRUE(harmed(body, rifle_at(0.3F, 0.1F, 300)).ejecta.empty());
}

TEST(Bullets, ThatBarelyEnterOrMissChangeNothing) {
    Body body(bake_plate(metal(), 0.02F));
    const std::uint64_t digest = body.digest();
    const Outcome mark = harmed(body, rifle_at(0.1F, 0, 200));
    ASSERT_EQ(mark.passages.size(), 1U);
    EXPECT_EQ(mark.passages[0].entry.normal, (Vec3{0, 0, 1}));
    EXPECT_EQ(mark.energy_left, 0);
    const Outcome miss = harmed(body, rifle_at(3, 0));
    EXPECT_TRUE(miss.passages.empty());
    EXPECT_EQ(miss.energy_left, 1800);
    EXPECT_EQ(body.digest(), digest);
}

TEST(BulletHoles, InStoneAreACraterThatIsWiderWhereItComesOut) {
    const auto [front, back] = rifle_damage(stone(), 0.035F);
    EXPECT_GT(front.x, 8 * rifle_radius);
    EXPECT_GT(back.x * back.y, 2 * front.x * front.y);
}

TEST(BulletHoles, InWoodAreSplintersAlongTheGrain) {
    BakeOptions options = wood();
    options.material.grain_axis = {1, 0, 0};
    const auto [front, back] = rifle_damage(options, 0.02F);
    EXPECT_GT(back.x, 2.5 * back.y);
    EXPECT_GT(back.x, 2 * front.x);
}

TEST(BulletHoles, InMetalAreCleanAndInFleshAreTorn) {
    const auto [front, back] = rifle_damage(metal(), 0.004F);
    EXPECT_NEAR(front.x, 2 * rifle_radius, 0.0015);
    EXPECT_EQ(front, back);
    const auto [entry, exit] = rifle_damage(flesh(), 0.15F);
    EXPECT_LT(entry.x, 4 * rifle_radius);
    EXPECT_GT(exit.x, 3 * entry.x);
}

TEST(BulletHoles, InAWindowCrackTheGlassAndGoOnAndChipTheStoneAndStop) {
    Body body(bake_window());
    const double pane = standing_mass(body, 1);
    const std::uint32_t count = body.fragment_count();
    const Outcome through = harmed(body, rifle_at(0.1F, 0.05F));
    EXPECT_NEAR(through.energy_left, 1800 - 0.006 * 1e9 * rifle_area, 0.5);
    EXPECT_GE(body.fragment_count(), count + 5);
    EXPECT_GT(standing_mass(body, 1), 0.98 * pane);

    const Outcome stopped = harmed(body, rifle_at(1, 0.05F));
    EXPECT_EQ(stopped.energy_left, 0);
    EXPECT_GT(volume_of(stopped.ejecta), 10 * rifle_area * stopped.depth);
    EXPECT_TRUE(stopped.detached.empty());
}

TEST(BulletHoles, InGlassBringItDownAfterAFew) {
    const Asset asset = bake_window();
    for (std::uint32_t seed = 0; seed < 10; ++seed) {
        Body body(asset);
        const double pane = standing_mass(body, 1);
        Dice dice(seed);
        for (int shot = 0, hits = 0; shot < 100 && hits < 6; ++shot) {
            const float x = 0.8F * dice.share() - 0.4F;
            hits += harmed(body, rifle_at(x, 0.8F * dice.share() - 0.4F)).passages.empty() ? 0 : 1;
        }
        EXPECT_LT(standing_mass(body, 1), 0.5 * pane) << seed;
    }
}

TEST(Bullets, InAPoseGoThroughEveryLimbInTheirWay) {
    const Walker walker;
    const Asset asset = walker.baked();
    std::size_t through_several = 0;
    for (std::uint32_t seed = 0; seed < 60; ++seed) {
        SCOPED_TRACE(seed);
        Dice dice(seed);
        Body body(asset);
        must(body.pose(body.standing(), walker.pose(dice.share(), 5)));
        const float y = 0.2F + 1.3F * dice.share();
        const float z = 5 + 0.16F * dice.share() - 0.08F;
        const Bullet bullet{{2, y, z}, {-2, y, z}, rifle_radius, 1e4F};
        const std::optional<Hit> first = ray_between(body, bullet.from, bullet.to);
        const std::optional<Hit> last = ray_between(body, bullet.to, bullet.from);
        const Outcome outcome = harmed(body, bullet);
        ASSERT_EQ(outcome.passages.empty(), !first);
        if (!first || !last) continue;
        EXPECT_LT(apart(outcome.passages.front().entry.point, first->point), 0.02);
        EXPECT_LT(apart(outcome.passages.back().exit.value_or(Hit{}).point, last->point), 0.03);
        EXPECT_NEAR(outcome.energy_spent, outcome.depth * 0.15e9 * rifle_area, 0.01 * outcome.energy_spent);
        EXPECT_GE(outcome.wounds.size(), outcome.passages.size());
        through_several += outcome.passages.size() > 1 ? 1 : 0;
    }
    EXPECT_GT(through_several, 10U);
}

}  // namespace
}  // namespace sunder::test
