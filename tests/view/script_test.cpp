// A script on the stage, against the same script with no scene.
#include "view/demos/shows.hpp"
#include "view/failure.hpp"
#include "view/viewer.hpp"

#include <fstream>

namespace sunder::app::view::test {
namespace {

/// Plays it both ways, and compares the bodies after each tick.
void expect_same_as_alone(const std::string& text) {
    const tools::ScratchFolder folder;
    std::ofstream(folder / "script.json") << text;
    Viewer viewer(find_show((folder / "script.json").string()), {});
    script::Player alone(viewer.subject().asset, viewer.show.script, viewer.subject().rig());
    const Actor& actor = *viewer.stage().actors().front();
    const std::uint64_t whole = actor.body().digest();
    viewer.play();
    for (std::uint32_t tick = 0; tick < viewer.show.script.ticks; ++tick) {
        viewer.tick();
        while (alone.is_due(tick)) {
            must(alone.play_next());
        }
        ASSERT_EQ(actor.body().digest(), alone.body().digest()) << "at tick " << tick;
    }
    EXPECT_NE(actor.body().digest(), whole);
    EXPECT_EQ(actor.replay().body().digest(), alone.body().digest());
}

TEST(ScriptOnStage, LeavesAWallAsItDoesAlone) {
    expect_same_as_alone(R"({"model": "builtin:wall", "bake": {"pieces": 24}, "ticks": 60, "events": [
        {"tick": 1, "bore": {"from": [0.3, 0.2, 1], "to": [0.3, 0.2, -1], "radius": 0.03}},
        {"tick": 1, "bullet": {"from": [-0.3, 0.2, 1], "to": [-0.3, 0.2, -1], "radius": 0.004, "energy": 3000}},
        {"tick": 5, "snapshot": {}},
        {"tick": 9, "explosion": {"at": [0.8, 0.5, 0.1], "radius": 0.3, "energy": 30000}},
        {"tick": 40, "slice": {"at": [0, 0.4, 0], "normal": [0.3, 1, 0]}}]})");
}

TEST(ScriptOnStage, CutsACharacterInThePoseThatItGives) {
    expect_same_as_alone(R"({"model": "builtin:mannequin", "ticks": 40, "events": [
        {"tick": 1, "pose": {"animation": "walk", "time": 0.3}},
        {"tick": 5, "slice": {"at": [0, 1.2, 0], "normal": [0.3, 1, 0]}}]})");
}

TEST(ScriptOnStage, GoesOnWhenNothingOfTheBodyIsLeft) {
    Viewer viewer(find_show("builtin:crate"), {});
    Stage& stage = viewer.stage();
    const script::Event bore{.action = Bore{.from = {0, 0, 50}, .to = {0, 0, -50}, .radius = 5}};
    for (int shot = 0; shot < 2; ++shot) {
        stage.play(0, {}, bore, {});
        viewer.tick();
        EXPECT_EQ(stage.scene().body(stage.actors().front()->id()), nullptr);
        EXPECT_EQ(stage.actors().front()->body().fragment_count(), 0U);
    }
    viewer.press(click_key);
    EXPECT_THAT(viewer.log().back(), HasSubstr("missed"));
}

// It settles, so the scene turns crumbs to dust. That must not come between the edits of one event.
TEST(ScriptOnStage, PlaysAnEventOnSeveralIslandsThatShedCrumbs) {
    const tools::ScratchFolder folder;
    std::ofstream(folder / "script.json") << R"({"model": "builtin:wall", "bake": {"pieces": 8, "scale": 0.1},
        "events": [
        {"tick": 0, "slice": {"at": [0, 0, 0], "normal": [1, 0, 0]}},
        {"tick": 0, "burst": {"at": [0, 0.03, 0.01], "radius": 0.02, "pieces": 32}},
        {"tick": 0, "settle": {}}]})";
    Viewer viewer(find_show((folder / "script.json").string()), {});
    viewer.play();
    viewer.tick();
    EXPECT_EQ(viewer.log().size(), 3U);
    Actor& actor = *viewer.stage().actors().front();
    EXPECT_LT(actor.body().island_count(), actor.player().body().island_count());
    EXPECT_EQ(actor.replay().body().digest(), actor.body().digest());
}

TEST(Stage, AModelBleedsAlikeInAnyUnits) {
    const auto stains_at_scale = [](float scale) {
        script::BakeRequest request{.scale = scale};
        Viewer viewer(find_show("builtin:humanoid", request), {});
        viewer.press('7');
        for (std::uint32_t tick = 0; tick < ticks_in_second; ++tick) {
            viewer.tick();
        }
        float area = 0;
        for (const Stain& stain : viewer.stage().scene().blood().stains()) {
            area += stain.radius * stain.radius / (viewer.stage().unit() * viewer.stage().unit());
        }
        return area;
    };
    const float small = stains_at_scale(0.25F);
    ASSERT_GT(small, 0);
    EXPECT_NEAR(stains_at_scale(64), small, 0.5F * small);
}

}  // namespace
}  // namespace sunder::app::view::test
