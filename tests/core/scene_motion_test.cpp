// How things move in a scene: what the game places, what it breaks between steps, what lands, and what rests.
#include "checks/levels.hpp"
#include "checks/stored.hpp"
#include "math/vec.hpp"

#include <gtest/gtest.h>

#include <numbers>

namespace sunder::test {
namespace {

using namespace detail;

float height_of(const Scene& scene, SceneIsland island) {
    return must(scene.motion(island)).rest_to_world[13];
}

void cut_between_steps(Scene& scene, BodyId body, const Cut& cut) {
    Edit edit;
    Outcome outcome;
    must(scene.body(body)->resolve(IslandId{0}, cut, edit));
    must(scene.apply(body, edit.bytes, outcome));
}

TEST(SceneMotion, WhatBurstsOnAHeavyPropGivesItOnlyItsMomentum) {
    Scene scene;
    const BodyId crate = must(scene.add(LevelAssets::get().crate, identity_matrix, {.velocity = {20, 0, 0}}));
    const float momentum = 20 * must(scene.body(crate)->mass(IslandId{0})).mass;
    must(scene.step());
    const std::array motions{IslandMotion{standing_of(crate), identity_matrix, {0.3F, 0, 0}}};
    const std::array contacts{Contact{standing_of(crate), {}, {.id = 7, .mass = 5000}, {0.25F, 0.25F, 0}, {-1, 0, 0}}};
    must(scene.step({motions, contacts}));
    ASSERT_EQ(scene.changes().physics.props.size(), 1U);
    EXPECT_GT(scene.changes().physics.props[0].velocity.x, 0);
    EXPECT_LT(scene.changes().physics.props[0].velocity.x, momentum / 5000);
}

TEST(SceneMotion, ManyThingsThatLandTogetherAllBreak) {
    Scene scene;
    constexpr std::size_t count = 20;
    for (std::size_t i = 0; i < count; ++i) {
        const Vec3 at{3 * static_cast<float>(i), 0.5F, 0};
        must(scene.add(LevelAssets::get().crate, placement(at), {.velocity = {0, -18, 0}}));
    }
    ToyGame game;
    game.step(scene, 65);
    std::set<BodyId> broken;
    for (const SceneEvent& event : game.events()) {
        if (event.kind == SceneEventKind::broke) broken.insert(event.island.body);
    }
    EXPECT_EQ(broken.size(), count);
}

TEST(SceneMotion, WhatIsCutInEveryTickFallsAsItsTwinDoesAndSoDoItsParts) {
    Scene scene;
    const BodyId crate = must(scene.add(LevelAssets::get().crate, placement({0, 50, 0})));
    const BodyId twin = must(scene.add(LevelAssets::get().crate, placement({5, 50, 0})));
    ToyGame game;
    game.step(scene);
    for (int tick = 0; tick < 10; ++tick) {
        cut_between_steps(scene, crate, Slice{{0.24F - 0.01F * static_cast<float>(tick), 0, 0}, {1, 0, 0}});
        game.step(scene);
    }
    ASSERT_GT(scene.body(crate)->island_count(), 10U);
    EXPECT_LT(height_of(scene, standing_of(twin)), 49.9F);
    for (const Island& island : islands_of(*scene.body(crate))) {
        EXPECT_NEAR(height_of(scene, {crate, island.id}), height_of(scene, standing_of(twin)), 1e-3);
    }
}

TEST(SceneMotion, AHeldBodyHasTheVelocityAndSpinOfTheWholeTick) {
    Scene scene;
    const BodyId crate = must(scene.add(LevelAssets::get().crate, identity_matrix, {.is_held = true}));
    must(scene.step());
    must(scene.place(crate, placement({0.05F, 0, 0}, 1)));
    must(scene.place(crate, placement({0.1F, 0, 0}, 3)));
    must(scene.step());
    EXPECT_NEAR(must(scene.motion(standing_of(crate))).velocity.x, 6, 0.01);
    EXPECT_NEAR(must(scene.motion(standing_of(crate))).angular_velocity.y, std::numbers::pi, 0.01);

    // It was put there, and did not turn.
    must(scene.place(crate, placement({0.1F, 0, 0}, 180)));
    must(scene.step());
    EXPECT_EQ(must(scene.motion(standing_of(crate))).angular_velocity, Vec3{});
}

TEST(SceneMotion, AStructureIsPlacedWithAllItsAnchoredParts) {
    Scene scene;
    const BodyId pane = must(scene.add(LevelAssets::get().pane));
    cut_between_steps(scene, pane, Slice{{0, 0.5F, 0}, {1, 0, 0}});
    must(scene.place(pane, placement({0, 10, 0})));
    ASSERT_EQ(scene.body(pane)->island_count(), 2U);
    for (const Island& island : islands_of(*scene.body(pane))) {
        EXPECT_EQ(height_of(scene, {pane, island.id}), 10);
    }
}

TEST(SceneMotion, AStructureThatIsTurnedOnItsSideGivesWay) {
    Scene scene({.gravity = {0, -200, 0}});
    const BodyId pane = must(scene.add(LevelAssets::get().pane));
    ToyGame game;
    game.step(scene, 10);
    const std::uint64_t whole = Body(LevelAssets::get().pane).digest();
    EXPECT_EQ(scene.body(pane)->digest(), whole);
    must(scene.place(pane, {1, 0, 0, 0, 0, 0, 1, 0, 0, -1, 0, 0, 0, 30, 0, 1}));
    game.step(scene, 10);
    EXPECT_NE(scene.body(pane)->digest(), whole);
}

class CrateOnATable : public testing::Test {
protected:
    void SetUp() override {
        const float top = LevelAssets::get().table.report().bounds_max.y;
        table = must(scene.add(LevelAssets::get().table));
        crate = must(scene.add(LevelAssets::get().crate, placement({0, top, 0})));
        must(scene.step());
        const std::array motions{IslandMotion{standing_of(crate), placement({0, top, 0}), {}, {}, true}};
        const std::array contacts{Contact{standing_of(crate), standing_of(table), {}, {0, top, 0}, {0, 1, 0}}};
        must(scene.step({motions, contacts}));
        wait_a_second();
    }

    void wait_a_second() {
        for (int tick = 0; tick < 60; ++tick) {
            must(scene.step());
        }
    }

    bool loads_asleep() const {
        Bytes save;
        must(scene.save(save));
        return must(must(Scene::load(save)).motion(standing_of(crate))).is_asleep;
    }

    Scene scene;
    BodyId table = BodyId::none;
    BodyId crate = BodyId::none;
};

TEST_F(CrateOnATable, WeighsOnItUntilItIsRemoved) {
    EXPECT_EQ(scene.loads_on(table).size(), 1U);
    must(scene.remove(crate));
    wait_a_second();
    EXPECT_TRUE(scene.loads_on(table).empty());
}

TEST_F(CrateOnATable, IsSavedAwakeOnceTheTableHasGone) {
    EXPECT_TRUE(loads_asleep());
    must(scene.remove(table));
    EXPECT_FALSE(loads_asleep());
    must(scene.step());
    EXPECT_FALSE(loads_asleep());
}

}  // namespace
}  // namespace sunder::test
