// How a scene behaves when an engine drives it. `Engine` is as in stage.hpp.
#pragma once

#include "adapters/stage.hpp"
#include "checks/dice.hpp"
#include "core/targets.hpp"

#ifdef SUNDER_READS_SCRIPTS
#include "common/job.hpp"
#endif

#include <filesystem>
#include <optional>

namespace sunder::test {

template <class Engine>
class Scenes : public testing::Test {
protected:
    using Ball = typename Engine::Ball;

    /// How many pieces there are once it has landed, with those that crumbled. The asset stands on y = 0.
    static std::size_t pieces_after_drop(const Asset& asset, float height) {
        Stage<Engine> stage(Scene({.rubble = {.crumb_size = 0}}));
        stage.add(asset, {0, height, 0});
        stage.tick(static_cast<int>(60 * std::sqrt(2 * height / 9.81F)) + 30);
        stage.expect_in_step();
        return stage.islands().size();
    }

    /// At any of these heights an engine finds the contact at another time within a tick.
    static void expect_to_survive(const Shape& shape, BakeOptions options, float height) {
        for (const std::uint32_t seed : {BakeOptions{}.seed, 1U, 2U}) {
            options.seed = seed;
            const Asset asset = bake_shape(shape, options);
            for (const float share : {1.0F, 0.98F, 0.92F, 0.75F}) {
                EXPECT_EQ(pieces_after_drop(asset, share * height), 1U) << "seed " << seed << ", at " << share;
            }
        }
    }

    static Asset crate() { return bake_shape(hollow_box({0.3F, 0.3F, 0.3F}, 0.02F), wood()); }

    /// 1 m square and 1 cm thick, about the origin.
    static Asset pane() { return bake_plate(glass(), 0.01F); }
    static Asset stone_wall() { return bake_plate(stone(), 0.25F, 3, 32); }

    /// It is thrown at what stands at a height of 3, from a distance that the caller varies, so that it arrives at
    /// different times within a tick.
    static BallSettings rock_from(float distance, float mass) {
        return {{0.05F, 3.1F, distance}, {0, 0, -25}, mass, std::cbrt(mass / 10000)};
    }

    static Asset rock_like(const BallSettings& rock) {
        BakeOptions options = stone();
        options.pieces = 4;
        return bake_shape(ball(6).scaled({rock.radius, rock.radius, rock.radius}), options);
    }

    /// A plaster shelf that reaches 1.5 m along x from its anchor, with its top at a height of 1.
    static Asset shelf() {
        BakeOptions options = plaster();
        options.pieces = 8;
        options.anchors = {{{-1, 0, -1}, {0.001F, 2, 1}}};
        return bake_shape(box({0.75F, 0.9F, 0}, {0.75F, 0.1F, 0.3F}), options);
    }

    /// A wall of 3 m that stands on the floor, and an explosion that will make a pile before it.
    static BodyId blow_up_a_wall(Stage<Engine>& stage) {
        const BodyId wall = stage.add(stone_wall(), {0, 1.5F, 0}).body;
        must(stage.scene.attack(Explosion{{0, 1.2F, 0.05F}, 0.8F, 100e3F}));
        return wall;
    }
};

TYPED_TEST_SUITE_P(Scenes);

TYPED_TEST_P(Scenes, ABottleSurvivesFiveCentimetresAndBreaksFromTwoMetres) {
    const Shape bottle = hollow_box({0.035F, 0.14F, 0.035F}, 0.003F);
    this->expect_to_survive(bottle, glass(), 0.05F);
    EXPECT_GE(this->pieces_after_drop(bake_shape(bottle, glass()), 2), 6U);
}

TYPED_TEST_P(Scenes, ACrateSurvivesOneMetreAndBreaksFromFifteen) {
    this->expect_to_survive(hollow_box({0.3F, 0.3F, 0.3F}, 0.02F), wood(), 1);
    EXPECT_GE(this->pieces_after_drop(this->crate(), 15), 6U);
}

TYPED_TEST_P(Scenes, AHarderLandingGivesMorePieces) {
    const Asset pot = bake_shape(hollow_box({0.1F, 0.15F, 0.1F}, 0.005F), clay());
    const std::size_t gentle = this->pieces_after_drop(pot, 1.5F);
    EXPECT_GT(gentle, 1U);
    EXPECT_GT(this->pieces_after_drop(pot, 12), gentle);
}

TYPED_TEST_P(Scenes, APaneThatFallsTenMetresBreaks) {
    const Shape upright = box({0, 0.5F, 0}, {0.5F, 0.5F, 0.003F});
    const Shape level = box({0, 0.003F, 0}, {0.5F, 0.003F, 0.5F});
    EXPECT_GE(this->pieces_after_drop(bake_shape(upright, glass()), 10), 6U);
    EXPECT_GE(this->pieces_after_drop(bake_shape(level, glass()), 10), 6U);
}

TYPED_TEST_P(Scenes, CratesThatRestForAMinuteAreUnharmed) {
    const Asset asset = this->crate();
    Stage<TypeParam> stage;
    must(stage.scene.add(asset));
    const BodyId upper = must(stage.scene.add(asset, placement({0, 0.6F, 0})));
    const std::uint64_t digest = stage.scene.digest();
    // For the first half they are kept awake, so that the scene has their contacts in every tick.
    for (int tick = 0; tick < 1800; ++tick) {
        if (tick % 10 == 9) must(stage.scene.push({upper, IslandId{0}}, {0, 0.9F, 0}, {0, -0.01F, 0}));
        stage.tick();
    }
    stage.tick(1800);
    EXPECT_EQ(stage.scene.digest(), digest);
    EXPECT_EQ(stage.event_count(SceneEventKind::broke), 0);
    EXPECT_EQ(stage.awake_count(), 0);
    EXPECT_TRUE(must(stage.scene.motion({upper, IslandId{0}})).is_asleep);
    EXPECT_NEAR(stage.center({upper, IslandId{0}}).y, 0.9F, 0.05F);
}

TYPED_TEST_P(Scenes, TheGamesRockPassesAPaneWithMostOfItsSpeed) {
    const Asset asset = this->pane();
    for (const BallSettings& settings : {this->rock_from(1, 1), this->rock_from(1.1F, 2), this->rock_from(1.2F, 5),
                                         this->rock_from(1.3F, 1), this->rock_from(0.9F, 3)}) {
        SCOPED_TRACE(testing::Message() << settings.mass << " kg from " << settings.at.z);
        Stage<TypeParam> stage;
        stage.add(asset, {0, 3, 0});
        const typename TypeParam::Ball rock(stage.world, settings);
        stage.tick(15);
        EXPECT_LT(rock.position().z, -2);
        EXPECT_LT(rock.velocity().z, -20);
        EXPECT_GT(rock.velocity().z, -25);
        EXPECT_GT(stage.event_count(SceneEventKind::broke), 0);
    }
}

TYPED_TEST_P(Scenes, TheScenesRockPassesAPaneWithMostOfItsSpeed) {
    const Asset asset = this->pane();
    for (const BallSettings& settings : {this->rock_from(1, 1), this->rock_from(1.1F, 2), this->rock_from(1.2F, 5),
                                         this->rock_from(1.3F, 1), this->rock_from(0.9F, 3)}) {
        SCOPED_TRACE(testing::Message() << settings.mass << " kg from " << settings.at.z);
        Stage<TypeParam> stage;
        stage.add(asset, {0, 3, 0});
        const SceneIsland rock = stage.add(this->rock_like(settings), settings.at, {.velocity = settings.velocity});
        stage.tick(15);
        EXPECT_LT(stage.center(rock).z, -2);
        EXPECT_LT(must(stage.scene.motion(rock)).velocity.z, -20);
        EXPECT_GT(stage.event_count(SceneEventKind::broke), 0);
    }
}

TYPED_TEST_P(Scenes, NoRockPassesAStoneWall) {
    const Asset asset = this->stone_wall();
    for (const BallSettings& settings : {this->rock_from(1, 1), this->rock_from(1.2F, 5)}) {
        Stage<TypeParam> stage;
        stage.add(asset, {0, 3, 0});
        BallSettings beside = settings;
        beside.at.x = 0.8F;
        const typename TypeParam::Ball own(stage.world, beside);
        const BodyId rock = stage.add(this->rock_like(settings), settings.at, {.velocity = settings.velocity}).body;
        stage.tick(30);
        EXPECT_GT(own.position().z, -0.1F);
        for (const SceneIsland island : stage.islands()) {
            EXPECT_TRUE(island.body != rock || stage.center(island).z > -0.1F);
        }
        EXPECT_GT(stage.event_count(SceneEventKind::struck), 1);
    }
}

TYPED_TEST_P(Scenes, NoSpinningChipSlipsThroughAPane) {
    Stage<TypeParam> stage(Scene({.rubble = {.crumb_size = 0}, .collisions = false}));
    stage.add(this->pane(), {0, 3, 0});
    Dice dice(1);
    for (std::uint32_t seed = 0; seed < 20; ++seed) {
        const Shape shape = ball(3, 0.3F, seed).scaled({0.025F, 0.012F, 0.02F}).turned(seed);
        const Asset asset = bake_shape(shape, flat(1 + seed % 3));
        for (int shot = 0; shot < 15; ++shot) {
            const Vec3 at{0.8F * dice.share() - 0.4F, 2.7F + 0.7F * dice.share(), 0.03F + 0.4F * dice.share()};
            const Vec3 spin{40 * dice.share(), 10, 0};
            const SceneIsland chip = stage.add(asset, at, {.velocity = {0, 0, -16}, .angular_velocity = spin});
            stage.tick(8);
            EXPECT_GT(stage.center(chip).z, -0.03F) << "chip " << seed << ", shot " << shot;
            must(stage.scene.remove(chip.body));
        }
    }
}

TYPED_TEST_P(Scenes, ARockMayBeDestroyedInAnyTickOfItsPassage) {
    const Asset asset = this->pane();
    for (int ticks = 1; ticks < 6; ++ticks) {
        Stage<TypeParam> stage;
        stage.add(asset, {0, 3, 0});
        std::optional<typename TypeParam::Ball> rock(std::in_place, stage.world, this->rock_from(1, 2));
        stage.tick(ticks);
        stage.world.step();
        rock.reset();
        const typename TypeParam::Ball next(stage.world, {.at = {5, 3, 0}});
        must(stage.physics.step());
        stage.tick(3);
        EXPECT_EQ(next.velocity().z, 0) << "it was taken for the rock";
    }
}

TYPED_TEST_P(Scenes, AShelfBearsALightPropAndBreaksUnderAHeavyOne) {
    const Asset asset = this->shelf();
    for (const float mass : {20.0F, 2000.0F}) {
        Stage<TypeParam> stage;
        const BodyId body = stage.add(asset).body;
        const float whole = stage.anchored_mass(body);
        const typename TypeParam::Ball weight(stage.world, {.at = {1.3F, 1.2F, 0}, .mass = mass, .radius = 0.2F});
        stage.tick(120);
        EXPECT_EQ(stage.anchored_mass(body) == whole, mass < 100) << mass << " kg";
        EXPECT_EQ(weight.position().y > 1.1F, mass < 100) << mass << " kg";
    }
}

TYPED_TEST_P(Scenes, APropThatSleepsOnAShelfStillWeighsOnIt) {
    const Asset asset = this->shelf();
    // The shelf bears one of these, and not two.
    const auto weight_at = [](float z) { return BallSettings{.at = {1.3F, 1.1F, z}, .mass = 170, .radius = 0.1F}; };
    for (const bool is_first_removed : {false, true}) {
        Stage<TypeParam> stage;
        const BodyId body = stage.add(asset).body;
        const float whole = stage.anchored_mass(body);
        std::optional<typename TypeParam::Ball> first(std::in_place, stage.world, weight_at(0.18F));
        stage.tick(300);
        ASSERT_FALSE(first->is_awake());
        ASSERT_EQ(stage.anchored_mass(body), whole);

        if (is_first_removed) first.reset();
        stage.tick(60);
        const typename TypeParam::Ball second(stage.world, weight_at(-0.18F));
        stage.tick(120);
        EXPECT_EQ(stage.anchored_mass(body) == whole, is_first_removed);
    }
}

TYPED_TEST_P(Scenes, AHeldBodyGoesWhereItIsPlacedAndFallsWhenLetGo) {
    Stage<TypeParam> stage;
    const SceneIsland held = stage.add(this->crate(), {0, 0.5F, 0}, {.is_held = true});
    for (int tick = 1; tick <= 60; ++tick) {
        must(stage.scene.place(held.body, placement({0.02F * static_cast<float>(tick), 0.5F, 0})));
        stage.tick();
    }
    ASSERT_TRUE(stage.settle(3));
    EXPECT_LT(apart(TypeParam::center(stage.world, stage.physics, held), {1.2F, 0.8F, 0}), 0.01F);
    must(stage.scene.hold(held.body, false));
    ASSERT_TRUE(stage.settle(6));
    EXPECT_LT(apart(stage.center(held), {1.2F, 0.3F, 0}), 0.05F);
    stage.expect_in_step();
}

TYPED_TEST_P(Scenes, APeerFollowsInAnEngineOfItsOwn) {
    Stage<TypeParam> server(Scene({.streams = true}));
    this->blow_up_a_wall(server);
    server.tick(10);
    std::vector<std::byte> save;
    must(server.scene.save(save));
    Stage<TypeParam> peer(must(Scene::join(save)));
    must(server.scene.attack(Explosion{{0.8F, 2.2F, 0.05F}, 0.5F, 50e3F}));
    for (int tick = 0; tick < 1200 && server.awake_count() + peer.awake_count() > 0; ++tick) {
        server.tick();
        const std::vector<std::byte>& message = server.scene.changes().message;
        if (!message.empty()) must(peer.scene.receive(message));
        peer.tick();
    }
    EXPECT_EQ(peer.scene.digest(), server.scene.digest());
    ASSERT_EQ(peer.islands(), server.islands());
    EXPECT_GT(peer.islands().size(), 10U);
    peer.expect_in_step();
    for (const SceneIsland island : server.islands()) {
        EXPECT_LT(apart(TypeParam::center(peer.world, peer.physics, island), server.center(island)), 0.02F);
    }
}

TYPED_TEST_P(Scenes, APileThatIsLoadedDoesNotJump) {
    Stage<TypeParam> first;
    this->blow_up_a_wall(first);
    ASSERT_TRUE(first.settle(20));
    std::vector<std::byte> save;
    must(first.scene.save(save));

    Stage<TypeParam> second(must(Scene::load(save)));
    second.tick(2);
    EXPECT_EQ(second.awake_count(), 0);
    for (const SceneIsland island : second.islands()) {
        must(second.scene.push(island, second.center(island), {0, -1e-4F, 0}));
    }
    second.tick(60);
    EXPECT_EQ(second.scene.digest(), first.scene.digest());
    second.expect_in_step();
    ASSERT_GT(first.islands().size(), 10U);
    for (const SceneIsland island : first.islands()) {
        EXPECT_LT(apart(second.center(island), first.center(island)), 0.03F);
    }
}

TYPED_TEST_P(Scenes, ThePhysicsMustSeeEveryStepAndTakesItsBodiesWithIt) {
    Stage<TypeParam> stage;
    stage.add(this->crate());
    EXPECT_EQ(TypeParam::create(stage.world, stage.scene).error().code, ErrorCode::mismatch);
    must(stage.scene.step());
    EXPECT_EQ(stage.physics.step().error().code, ErrorCode::mismatch);

    EXPECT_EQ(TypeParam::body_count(stage.world), 2U);
    stage.scene = Scene();
    stage.physics = must(TypeParam::create(stage.world, stage.scene));
    EXPECT_EQ(TypeParam::body_count(stage.world), 1U);
    stage.add(this->crate(), {0, 15, 0});
    stage.tick(120);
    EXPECT_GT(stage.event_count(SceneEventKind::broke), 0);
}

#ifdef SUNDER_READS_SCRIPTS
/// Gives the scene the script's slices, each in its tick.
template <class Engine>
void play_slices(const script::Script& script, Stage<Engine>& stage) {
    for (const script::Event& event : script.events) {
        const Cut* cut = std::get_if<Cut>(&event.action);
        if (cut == nullptr) continue;
        stage.tick(static_cast<int>(event.tick - stage.scene.tick()));
        must(stage.scene.attack(*cut));
    }
}

template <class Engine>
void expect_house_to_fall(const std::filesystem::path& path) {
    const script::Script script = must(script::read_script(path));
    app::ProgressLine line("house");
    Stage<Engine> stage;
    const BodyId house = stage.add(must(app::bake_one(script.model, script.bake, line)).asset).body;
    const float whole = stage.anchored_mass(house);
    play_slices(script, stage);

    EXPECT_TRUE(stage.settle(20)) << stage.awake_count() << " of " << stage.islands().size() << " are awake";
    stage.expect_in_step();
    EXPECT_LT(stage.anchored_mass(house), 0.2F * whole);
    EXPECT_GT(stage.islands().size(), 30U);
    float moment = 0;
    for (const SceneIsland island : stage.islands()) {
        const float mass = must(stage.scene.body(house)->mass(island.island)).mass;
        EXPECT_LT(mass, 0.5F * whole) << "it has not broken up";
        EXPECT_GT(stage.center(island).y, -0.02F);
        moment += mass * stage.center(island).y;
    }
    EXPECT_LT(moment / whole, 3) << "its centre of mass was at about 5.5 m";
}
#endif

TYPED_TEST_P(Scenes, TheSharedHouseFallsBreaksUpAndSleeps) {
#ifdef SUNDER_READS_SCRIPTS
    const auto path = std::filesystem::path(SUNDER_SOURCE_DIR) / ".." / "shared" / "scenes" / "house.json";
    if (!std::filesystem::exists(path)) GTEST_SKIP() << "there is no " << path;
    expect_house_to_fall<TypeParam>(path);
#else
    GTEST_SKIP() << "a script is baked only with SUNDER_BUILD_APPS";
#endif
}

REGISTER_TYPED_TEST_SUITE_P(Scenes, ABottleSurvivesFiveCentimetresAndBreaksFromTwoMetres,
                            ACrateSurvivesOneMetreAndBreaksFromFifteen, AHarderLandingGivesMorePieces,
                            APaneThatFallsTenMetresBreaks, CratesThatRestForAMinuteAreUnharmed,
                            TheGamesRockPassesAPaneWithMostOfItsSpeed, TheScenesRockPassesAPaneWithMostOfItsSpeed,
                            NoRockPassesAStoneWall, NoSpinningChipSlipsThroughAPane,
                            ARockMayBeDestroyedInAnyTickOfItsPassage, AShelfBearsALightPropAndBreaksUnderAHeavyOne,
                            APropThatSleepsOnAShelfStillWeighsOnIt, AHeldBodyGoesWhereItIsPlacedAndFallsWhenLetGo,
                            APeerFollowsInAnEngineOfItsOwn, APileThatIsLoadedDoesNotJump,
                            ThePhysicsMustSeeEveryStepAndTakesItsBodiesWithIt, TheSharedHouseFallsBreaksUpAndSleeps);

}  // namespace sunder::test
