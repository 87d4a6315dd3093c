// The options for models that move.
#include "command_test.hpp"

namespace sunder::cli_test {
namespace {

using Animated = CommandTest;

TEST_F(Animated, InspectListsAnimations) {
    const Json inspected = report({"inspect", "builtin:mannequin"});
    EXPECT_EQ(inspected.at("animations"), Json::parse(R"([{"name": "walk", "duration": 1.1}])"));
    EXPECT_EQ(inspected.at("failed_audits"), 0);
    EXPECT_EQ(inspected.at("source").at("shells"), 3);
    EXPECT_NEAR(inspected.at("source").at("bounds_min").at(1).get<double>(), 0, 0.003);
    EXPECT_NEAR(inspected.at("source").at("bounds_max").at(1).get<double>(), 1.8, 0.05);
}

TEST_F(Animated, AModelIsShatteredInThePoseGiven) {
    const auto depth_at = [&](const char* time) {
        const Json source = report({"inspect", "builtin:mannequin", "--skip", "stick", "--scale", "2", "--pieces", "4",
                                    "--animation", "walk", "--time", time})
                                .at("source");
        EXPECT_NEAR(source.at("bounds_min").at(1).get<double>(), 0, 0.03);
        return source.at("bounds_max").at(2).get<double>() - source.at("bounds_min").at(2).get<double>();
    };
    // The feet are far apart as a heel lands, and pass each other a quarter of a stride later.
    EXPECT_GT(depth_at("0"), depth_at("0.3") + 0.5);
}

TEST_F(Animated, BadRequestsAreExplained) {
    write("cube.obj", cube_obj);
    expect_failure({"inspect", "builtin:mannequin", "--animation", "run"}, 1, {"'run'", "there are walk"});
    expect_failure({"inspect", "cube.obj", "--animation", "run"}, 1, {"cube.obj", "has none"});
    expect_failure({"inspect", "builtin:mannequin", "--time", "1"}, 2, {"--animation"});
    expect_failure({"inspect", "builtin:mannequin", "--animation", "walk", "--time", "-1"}, 2, {"--time"});
    expect_failure({"shatter", "cube.obj", "--skinned", "-o", "out.glb"}, 1, {"cube.obj", "no skeleton"});
}

TEST_F(Animated, AnAssetThatWasNotBakedAsACharacterSaysSoWhenItIsUsedAsOne) {
    report({"bake", "builtin:mannequin", "--pieces", "4", "-o", "statue.sunder"});
    EXPECT_THAT(run({"shatter", "statue.sunder", "--skinned", "-o", "out.glb"}).err,
                testing::HasSubstr("bake its source again"));
    EXPECT_EQ(run({"shatter", "statue.sunder", "-o", "out.glb"}).err, "");
}

TEST_F(Animated, AStoredAssetGivesTheSkinnedGlbOfItsSource) {
    report({"shatter", "builtin:mannequin", "--skinned", "--pieces", "8", "-o", "direct.glb"});
    report({"bake", "builtin:mannequin", "--skinned", "--pieces", "8", "-o", "stored.sunder"});
    report({"shatter", "stored.sunder", "--skinned", "-o", "stored.glb"});
    EXPECT_TRUE(read("direct.glb") == read("stored.glb"));
    const Json glb = read_glb("stored.glb");
    EXPECT_EQ(glb.at("animations").at(0).at("name"), "walk");
    EXPECT_EQ(glb.at("nodes").at(0).at("skin"), 0);
}

TEST_F(Animated, AScriptCutsAModelWhereItsPoseHasIt) {
    // As the left heel lands, that shin is well ahead of where it stands at rest.
    const auto play_in = [&](const std::string& animation, const char* time) {
        write("walk.json", R"({"model": "builtin:mannequin", "ticks": 60, "events": [
            {"tick": 0, "pose": {"animation": ")" +
                               animation + R"(", "time": )" + time + R"(}},
            {"tick": 1, "snapshot": {}},
            {"tick": 2, "bore": {"from": [0, 1.25, 1], "to": [0, 1.25, -1], "radius": 0.02}},
            {"tick": 3, "slice": {"at": [0.1, 0.3, 0.23], "normal": [0, 1, 0], "radius": 0.12}}]})");
        return Words{"play", "walk.json", "-o", "out.glb"};
    };
    const Json hit = report(play_in("walk", "0"));
    EXPECT_EQ(hit.at("islands"), 2);
    EXPECT_GT(hit.at("stains"), 0);
    EXPECT_GT(fragment_nodes(read_glb("out.glb")).size(), hit.at("fragments"));
    EXPECT_EQ(report(play_in("walk", "0.45")).at("islands"), 1);
    expect_failure(play_in("run", "0"), 1, {"events[0].pose", "there are walk"});
}

TEST_F(Animated, WhatIsKeptCanBeBroken) {
    const auto kept_count = [&](const Words& arguments) {
        const Json fragments = report(arguments).at("fragments");
        return std::count_if(fragments.begin(), fragments.end(),
                             [](const Json& one) { return one.at("kept") == true; });
    };
    EXPECT_EQ(kept_count({"inspect", "builtin:mannequin"}), 2);
    EXPECT_EQ(kept_count({"inspect", "builtin:mannequin", "--break", "stick"}), 1);
}

}  // namespace
}  // namespace sunder::cli_test
