// A scene's attacks, budget, rubble and structures, in a toy engine. tests/adapters has it in real ones.
#include "checks/levels.hpp"
#include "checks/structures.hpp"
#include "checks/walker.hpp"
#include "core/targets.hpp"
#include "math/vec.hpp"

#include <gtest/gtest.h>

#include <cmath>

namespace sunder::test {
namespace {

using namespace detail;

std::vector<SceneEvent> events_of(const ToyGame& game, SceneEventKind kind) {
    std::vector<SceneEvent> found = game.events();
    std::erase_if(found, [&](const SceneEvent& event) { return event.kind != kind; });
    return found;
}

/// A loose stone cube with this edge, in one piece, that comes off a larger one which is then removed.
SceneIsland add_rubble(Scene& scene, Vec3 at, float edge) {
    const Shape small = box({0, edge / 2, 0}, Vec3{edge, edge, edge} * 0.5F);
    const Asset asset = bake_together({{small, material_of(stone())}, {box({0, 5, 0}), material_of(metal())}}, flat(2));
    const BodyId id = must(scene.add(asset, placement(at)));
    Edit edit;
    Outcome outcome;
    must(scene.body(id)->resolve(IslandId{0}, Blast{{}, 10, 10}, edit));
    must(scene.apply(id, edit.bytes, outcome));
    must(scene.remove(standing_of(id)));
    return {id, outcome.detached.at(0)};
}

TEST(Scene, AnyFightLeavesArraysThatAddUpAndPeersAndSavesThatAgree) {
    for (std::uint32_t seed = 0; seed < 6; ++seed) {
        EXPECT_NO_THROW(play_level(seed, 90)) << seed;
    }
}

TEST(Scene, TheSameCallsGiveTheSameArrays) {
    EXPECT_EQ(play_level(7, 45), play_level(7, 45));
}

TEST(Scene, ARayFindsTheNearestBodyWhereItStands) {
    Scene scene;
    const Asset wall = bake_plate(stone(), 0.1F);
    const BodyId far = must(scene.add(wall, placement({0, 1, 0}, 90)));
    const BodyId near = must(scene.add(wall, placement({2, 1, 0}, 90)));
    std::optional<SceneHit> hit;
    must(scene.cast_ray({5, 1.2F, 0.1F}, {-5, 1.2F, 0.1F}, hit));
    EXPECT_EQ(hit.value_or(SceneHit{}).island, standing_of(near));
    EXPECT_NEAR(hit.value_or(SceneHit{}).distance, 3, 1e-4);
    EXPECT_NEAR(hit.value_or(SceneHit{}).normal.x, 1, 1e-4);
    EXPECT_NEAR(hit.value_or(SceneHit{}).rest.point.y, 0.2, 1e-4);
    must(scene.cast_ray({5, 1.2F, 0.1F}, {-5, 1.2F, 0.1F}, hit, near));
    EXPECT_EQ(hit.value_or(SceneHit{}).island, standing_of(far));
    must(scene.cast_ray({5, 2, 0}, {-5, 2, 0}, hit));
    EXPECT_FALSE(hit);
}

TEST(Scene, ABulletGoesFromBodyToBodyUntilItHasNoEnergy) {
    Scene scene;
    const Asset board = bake_plate(wood(), 0.02F);
    const BodyId behind = must(scene.add(board, placement({0, 1, -3})));
    const BodyId wall = must(scene.add(bake_plate(stone(), 0.25F), placement({0, 1, -2})));
    const BodyId first = must(scene.add(board, placement({0, 1, 0})));
    const BodyId shooter = must(scene.add(board, placement({0, 1, 1})));
    must(scene.attack(Bullet{{0.1F, 1.1F, 2}, {0.1F, 1.1F, -9}, rifle_radius, 1800}, {.tag = 9, .ignored = shooter}));
    ToyGame game;
    game.come_to_rest(scene);

    std::vector<SceneEvent> struck = events_of(game, SceneEventKind::struck);
    std::erase_if(struck, [](const SceneEvent& event) { return event.tag != 9; });
    ASSERT_EQ(struck.size(), 2U);
    EXPECT_EQ(struck[0].island, standing_of(first));
    EXPECT_EQ(struck[0].material, material_of(wood()));
    EXPECT_NEAR(struck[0].energy, 0.2e9 * rifle_area * 0.02, 1);
    EXPECT_EQ(struck[1].island, standing_of(wall));
    EXPECT_NEAR(struck[1].at.z, -2, 1e-4);
    EXPECT_NEAR(struck[0].energy + struck[1].energy, 1800, 0.01);
    EXPECT_NE(scene.body(first)->digest(), Body(board).digest());
    EXPECT_EQ(scene.body(behind)->digest(), Body(board).digest());
    EXPECT_EQ(scene.body(shooter)->digest(), Body(board).digest());
}

TEST(Scene, ABulletMeetsWhatStandsBetweenTwoPartsOfOneIsland) {
    Scene scene({.settles = false});
    const BodyId table = must(scene.add(LevelAssets::get().table));
    const BodyId pane = must(scene.add(LevelAssets::get().pane, placement({0, 0, 1.75F}, 90)));
    must(scene.attack(Bullet{{-4, 0.4F, 1.75F}, {4, 0.4F, 1.75F}, 0.00285F, 1e6F}));
    ToyGame game;
    game.step(scene);
    std::vector<BodyId> order;
    for (const SceneEvent& event : events_of(game, SceneEventKind::struck)) {
        if (order.empty() || order.back() != event.island.body) order.push_back(event.island.body);
    }
    EXPECT_EQ(order, (std::vector{table, pane, table}));
}

TEST(Scene, ABulletHitsAtOnceWhileAnEarlierExplosionStillWaits) {
    Scene scene;
    for (const float x : {-1.05F, -0.35F, 0.35F, 1.05F}) {
        must(scene.add(LevelAssets::get().crate, placement({x, 0, 0})));
    }
    const BodyId figure = must(scene.add(LevelAssets::get().figure, placement({50, 0, 0}), {.is_held = true}));
    must(scene.attack(Explosion{{0, 0.2F, 0}, 3, 2e4F}));
    must(scene.attack(Bullet{{50, 1.2F, -5}, {50, 1.2F, 5}, 0.00285F, 1800}));
    const std::uint64_t unhurt = scene.body(figure)->digest();
    ToyGame game;
    game.step(scene);
    ASSERT_GT(scene.changes().waiting, 2U);
    must(scene.place(figure, placement({52, 0, 0})));
    game.step(scene, 20);
    EXPECT_NE(scene.body(figure)->digest(), unhurt);
}

TEST(Scene, AnAttackThatWaitsReachesWhatHasComeOffMeanwhile) {
    Scene scene({.settles = false});
    const BodyId crate = must(scene.add(LevelAssets::get().crate));
    for (const Vec3 normal : {Vec3{1, 0, 0}, Vec3{0, 1, 0}, Vec3{0, 0, 1}}) {
        must(scene.attack(Slice{{0.01F, 0.26F, 0.01F}, normal, 1}));
    }
    ToyGame game;
    game.step(scene, 20);
    EXPECT_EQ(scene.body(crate)->island_count(), 8U);
}

TEST(Scene, WhatHasMostOfItsBodysMatterIsNoRubble) {
    Scene scene({.rubble = {.max_pieces = 0}});
    const BodyId pane = must(scene.add(LevelAssets::get().pane));
    must(scene.attack(Slice{{0, 0.1F, 0}, {0, 1, 0}}, {.only = pane}));
    must(scene.step());
    EXPECT_EQ(scene.body(pane)->island_count(), 2U);
    EXPECT_EQ(scene.rubble_count(), 0U);
}

TEST(Scene, ABulletThatCutsNothingLeavesAMarkThatFollowsItsBody) {
    Scene scene;
    const BodyId plate = must(scene.add(bake_plate(metal(), 0.05F), placement({0, 1, 0})));
    must(scene.attack(Bullet{{0.1F, 1.1F, 2}, {0.1F, 1.1F, -2}, rifle_radius, 100}));
    must(scene.place(plate, placement({0, 1, 0})));
    must(scene.step());
    ASSERT_EQ(scene.marks().count(), 1U);
    must(scene.place(plate, placement({5, 1, 0})));
    must(scene.step());
    EXPECT_NEAR(scene.marks().vertices()[0].position.x, 5.1, 0.02);
}

TEST(Scene, AnExplosionBreaksAllThatItReachesAndPushesWhatIsLoose) {
    Scene scene;
    const Asset wall = bake_plate(brick(), 0.1F);
    const BodyId left = must(scene.add(wall, placement({0, 0.5F, 0.2F})));
    const BodyId right = must(scene.add(wall, placement({0, 0.5F, -0.1F})));
    const BodyId distant = must(scene.add(wall, placement({0, 0.5F, -1.5F})));
    const BodyId crate = must(scene.add(LevelAssets::get().crate, placement({1.2F, 0, 0})));
    must(scene.attack(Explosion{{0, 0.5F, 0}, 0.4F, 1e5F}));
    ToyGame game;
    game.step(scene);
    EXPECT_GT(must(scene.motion(standing_of(crate))).velocity.x, 0.5F);
    game.come_to_rest(scene);
    EXPECT_GT(scene.body(left)->island_count(), 3U);
    EXPECT_GT(scene.body(right)->island_count(), 3U);
    EXPECT_EQ(scene.body(distant)->digest(), Body(wall).digest());
    EXPECT_EQ(scene.body(crate)->island_count(), 1U);
    EXPECT_FALSE(events_of(game, SceneEventKind::broke).empty());
    EXPECT_EQ(game.find_difference(scene), "");
}

TEST(Scene, ACharacterIsHitInItsPoseAndItsLimbGoesOnAndBleeds) {
    Scene scene(level_options());
    const BodyId figure = must(scene.add(LevelAssets::get().figure, identity_matrix, {.is_held = true}));
    ToyGame game;
    for (int tick = 0; tick < 3; ++tick) {
        must(scene.place(figure, placement({0.05F * static_cast<float>(tick), 0, 0})));
        must(scene.pose(figure, Walker().pose(0.25F, 10)));
        if (tick == 2) must(scene.attack(Slice{{0.1F, 1.55F, 10}, {0, 1, 0}, 0.3F}, {.thrown = Throw{}}));
        game.step(scene);
    }
    std::optional<SceneHit> hit;
    must(scene.cast_ray({3, 1.2F, 10}, {-3, 1.2F, 10}, hit));
    EXPECT_TRUE(hit);
    must(scene.cast_ray({3, 1.2F, 0}, {-3, 1.2F, 0}, hit));
    EXPECT_FALSE(hit);
    ASSERT_EQ(scene.body(figure)->island_count(), 2U);
    EXPECT_NEAR(must(scene.motion({figure, IslandId{1}})).velocity.x, 3, 1e-3);
    game.step(scene, 60);
    EXPECT_EQ(must(scene.motion(standing_of(figure))).velocity, Vec3{});
    ASSERT_FALSE(scene.blood().stains().empty());
    EXPECT_NEAR(scene.blood().stains()[0].at.z, 10, 7);
}

TEST(Scene, WhatDoesNotFitTheBudgetWaitsItsTurn) {
    Scene scene({.work = 1500, .settles = false});
    must(scene.add(bake_plate(wood(), 0.05F, 2), placement({0, 1, 0})));
    ToyGame game;
    game.step(scene);
    for (std::uint32_t shot = 1; shot <= 30; ++shot) {
        const float x = 0.06F * static_cast<float>(shot) - 0.9F;
        must(scene.attack(Bullet{{x, 1.3F, 2}, {x, 1.3F, -2}, rifle_radius, 1800}, {.tag = shot}));
    }
    int steps = 0;
    for (bool waits = true; waits; ++steps) {
        game.step(scene);
        EXPECT_LE(scene.changes().work, 2250U);
        waits = scene.changes().waiting > 0;
    }
    EXPECT_GT(steps, 10);
    std::vector<std::uint64_t> order;
    for (const SceneEvent& event : events_of(game, SceneEventKind::struck)) {
        if (event.tag > 0) order.push_back(event.tag);
    }
    EXPECT_EQ(order.size(), 30U);
    EXPECT_TRUE(std::ranges::is_sorted(order));
    game.come_to_rest(scene);
    EXPECT_EQ(game.find_difference(scene), "");
}

TEST(Scene, EverythingGetsDoneOnTheLeastBudget) {
    Scene scene({.work = 1});
    const BodyId pane = must(scene.add(LevelAssets::get().pane));
    must(scene.attack(Bullet{{0, 0.5F, 2}, {0, 0.5F, -2}, rifle_radius, 1800}));
    must(scene.attack(Slice{{0, 0.3F, 0}, {0, 1, 0}, 1}));
    ToyGame game;
    game.come_to_rest(scene);
    EXPECT_LT(anchored_mass(*scene.body(pane)), 0.31 * 15);
    EXPECT_EQ(game.find_difference(scene), "");
}

TEST(Scene, AStructureFallsAfterDamageAndBreaksWhereItLands) {
    for (const bool settles : {true, false}) {
        Scene scene({.settles = settles});
        const BodyId table = must(scene.add(LevelAssets::get().table, placement({10, 0, 0}, 90)));
        const double whole = anchored_mass(*scene.body(table));
        for (const Vec3 column : {Vec3{11.75F, 1, 1.75F}, Vec3{8.25F, 1, 1.75F}, Vec3{8.25F, 1, -1.75F}}) {
            must(scene.attack(Slice{column, {0, 1, 0}, 0.5F}));
        }
        ToyGame game;
        game.come_to_rest(scene);
        EXPECT_EQ(anchored_mass(*scene.body(table)) < whole / 2, settles);
        EXPECT_EQ(scene.rubble_count() > 2, settles);
    }
}

/// A pane that a prop of 2 kg has just met at this speed.
SceneChanges hit_by_prop(Scene& scene, float speed) {
    const BodyId pane = must(scene.add(LevelAssets::get().pane));
    must(scene.step());
    const std::array contacts{Contact{.island = standing_of(pane),
                                      .prop = {.id = 77, .mass = 2, .velocity = {0, 0, -speed}},
                                      .at = {0.1F, 0.6F, 0.003F},
                                      .normal = {0, 0, -1}}};
    must(scene.step({.contacts = contacts}));
    return scene.changes();
}

TEST(Scene, APropThatBreaksThroughKeepsMostOfItsSpeedAndPassesThePiecesForAWhile) {
    Scene scene;
    const SceneChanges changes = hit_by_prop(scene, 25);
    ASSERT_EQ(changes.physics.props.size(), 1U);
    EXPECT_EQ(changes.physics.props[0].prop, 77U);
    EXPECT_LT(changes.physics.props[0].velocity.z, -20);
    EXPECT_GT(changes.physics.props[0].velocity.z, -25);
    const auto count_pairs = [](const SceneChanges& step, bool passes) {
        return std::ranges::count_if(step.physics.pairs,
                                     [&](const PassingPair& pair) { return pair.prop == 77 && pair.passes == passes; });
    };
    std::ptrdiff_t passing = count_pairs(changes, true);
    EXPECT_GT(passing, 2);
    for (int tick = 0; tick < 30; ++tick) {
        must(scene.step());
        passing -= count_pairs(scene.changes(), false);
    }
    EXPECT_EQ(passing, 0);
}

TEST(Scene, AContactBreaksNothingIfItIsSoftOrCollisionsAreOff) {
    Scene soft;
    Scene off({.collisions = false});
    EXPECT_TRUE(hit_by_prop(soft, 2).outcomes.empty());
    EXPECT_TRUE(hit_by_prop(off, 25).outcomes.empty());
    ASSERT_EQ(soft.changes().events.size(), 1U);
    EXPECT_NEAR(soft.changes().events[0].energy, 4, 1e-3);
}

TEST(Scene, TheSmallestOldestAndFarthestRubbleGoesFirst) {
    const auto survives = [](Vec3 at, float edge, int age) {
        Scene scene({.rubble = {.max_pieces = 1}});
        must(scene.set_viewers(std::array{Vec3{}}));
        const SceneIsland piece = add_rubble(scene, at, edge);
        ToyGame game;
        game.step(scene, age);
        const SceneIsland usual = add_rubble(scene, {0, 0, 5}, 0.3F);
        game.step(scene);
        EXPECT_EQ(scene.rubble_count(), 1U);
        EXPECT_EQ(events_of(game, SceneEventKind::crumbled).size(), 1U);
        EXPECT_NE(static_cast<bool>(scene.motion(piece)), static_cast<bool>(scene.motion(usual)));
        return static_cast<bool>(scene.motion(piece));
    };
    EXPECT_TRUE(survives({5, 0, 0}, 0.4F, 0));
    EXPECT_FALSE(survives({5, 0, 0}, 0.2F, 0));
    EXPECT_FALSE(survives({5, 0, 0}, 0.4F, 1200));
    EXPECT_FALSE(survives({50, 0, 0}, 0.4F, 0));
}

TEST(Scene, CrumbsBecomeDustAndNeverGetRigidBodies) {
    Scene scene({.rubble = {.crumb_size = 10}, .settles = false});
    const BodyId wall = must(scene.add(bake_plate(stone(), 0.1F), placement({0, 1, 0})));
    ToyGame game;
    game.step(scene);
    must(scene.attack(Explosion{{0, 1, 0}, 0.3F, 5e4F}));
    game.step(scene);
    EXPECT_TRUE(scene.changes().physics.made.empty());
    EXPECT_EQ(scene.rubble_count(), 0U);
    double dust = 0;
    for (const SceneEvent& event : events_of(game, SceneEventKind::crumbled)) {
        dust += std::pow(event.size, 3) * event.material.density;
    }
    EXPECT_GT(dust, 1);
    EXPECT_NEAR(dust + anchored_mass(*scene.body(wall)), 240, 0.01);
}

TEST(Scene, WhatFallsOutOfTheWorldLeavesNothingBehind) {
    Scene scene({.rubble = {.max_fall = 10}});
    const BodyId crate = must(scene.add(LevelAssets::get().crate));
    ToyGame game;
    game.has_ground = false;
    game.step(scene, 80);
    EXPECT_NE(scene.body(crate), nullptr);
    game.step(scene, 20);
    EXPECT_EQ(scene.body(crate), nullptr);
    EXPECT_EQ(game.shape_count() + game.batch_count(), 0U);
    EXPECT_EQ(scene.remove(crate).error().code, ErrorCode::retired_id);
    EXPECT_EQ(scene.remove(BodyId{1}).error().code, ErrorCode::unknown_id);
}

TEST(Scene, ABodyAtItsLimitOfShardsStillStopsBulletsAndBreaks) {
    Scene scene;
    const BodyId wall = must(scene.add(bake_plate(brick(), 0.25F, 1, 32), placement({0, 0.5F, 0}), {.max_shards = 0}));
    must(scene.attack(Bullet{{0, 0.5F, 2}, {0, 0.5F, -2}, rifle_radius, 1800}));
    must(scene.attack(Explosion{{0, 0.8F, 0}, 0.4F, 1e5F}));
    must(scene.step());
    must(scene.step());
    EXPECT_EQ(scene.marks().count(), 1U);
    EXPECT_LE(scene.body(wall)->fragment_count(), 32U);
    EXPECT_GT(scene.rubble_count(), 0U);
}

TEST(Scene, BadInputIsRefusedAndChangesNothing) {
    Scene scene(level_options());
    build_level(scene);
    must(scene.step());
    std::vector<std::byte> before;
    must(scene.save(before));

    const float nan = std::nanf("");
    Matrix scaled = identity_matrix;
    scaled[0] = 2;
    const SceneIsland crate = standing_of(BodyId{2});
    const std::array motions{IslandMotion{crate, placement({0, 9, 0})},
                             IslandMotion{.island = crate, .velocity = {nan, 0, 0}}};
    const std::array contacts{Contact{.island = crate}};
    std::optional<SceneHit> hit;
    Outcome outcome;
    for (const Status& status :
         {scene.attack(Slice{{}, {0, 1, 0}}), scene.attack(Bullet{{}, {}, 0.01F, 1}),
          scene.attack(Explosion{{nan, 0, 0}, 1, 1}), scene.attack(Blast{{}, 2, 1}),
          scene.attack(Bore{{}, {1, 0, 0}, 0.1F, 2}), scene.attack(Impact{{1.5F, 0.2F, 0}, 1}),
          scene.attack(Blast{{}, 1, 2}, {.only = BodyId{9}}),
          scene.attack(Blast{{}, 1, 2}, {.thrown = Throw{.spin = nan}}), scene.place(BodyId{2}, scaled),
          scene.pose(BodyId{3}, std::span(&identity_matrix, 1)), scene.push(crate, {}, {0, nan, 0}),
          scene.apply(BodyId{0}, before, outcome), scene.set_viewers(std::array{Vec3{nan, 0, 0}}),
          scene.step({.motions = motions}), scene.step({.contacts = contacts}), scene.cast_ray({}, {nan, 0, 0}, hit),
          scene.receive(before)}) {
        EXPECT_FALSE(status);
        EXPECT_GT(status.error().message.size(), 15U);
    }
    EXPECT_FALSE(scene.add(LevelAssets::get().crate, scaled));
    std::vector<std::byte> after;
    must(scene.save(after));
    EXPECT_EQ(before, after);
}

TEST(Scene, OnlySoManyAttacksMayWait) {
    Scene scene;
    for (std::uint32_t i = 0; i < Scene::max_waiting_attacks; ++i) {
        must(scene.attack(Blast{{}, 1, 2}));
    }
    EXPECT_EQ(scene.attack(Blast{{}, 1, 2}).error().code, ErrorCode::limit_exceeded);
    must(scene.step());
    EXPECT_TRUE(scene.attack(Blast{{}, 1, 2}));
}

}  // namespace
}  // namespace sunder::test
