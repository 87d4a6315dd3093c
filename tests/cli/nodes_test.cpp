// --skip, --keep and --sheet.
#include "cli/command_test.hpp"

namespace sunder::cli_test {
namespace {

using testing::DoubleNear;
using testing::ElementsAre;

class Nodes : public CommandTest {
protected:
    /// A row of boxes, with volumes 8, 1, 2 and 4.
    Nodes() {
        write_cubes("house.gltf", R"([
            {"name": "House", "children": [1, 2]},
            {"name": "Wall", "mesh": 0, "scale": [8, 1, 1], "translation": [-8, 0, 0]},
            {"name": "Door", "children": [3, 4, 5]},
            {"name": "Plank", "mesh": 0},
            {"name": "Plank", "mesh": 0, "scale": [2, 1, 1], "translation": [1, 0, 0]},
            {"name": "Iron.Bar", "mesh": 0, "scale": [4, 1, 1], "translation": [3, 0, 0]}])");
    }

    Json inspect(Words options) const {
        options.insert(options.begin(), "inspect");
        options.emplace_back("house.gltf");
        return report(options);
    }

    std::vector<double> kept_volumes(const Words& options) const {
        const Json found = inspect(options);
        std::vector<double> volumes;
        for (const Json& fragment : found.at("fragments")) {
            if (fragment.at("kept")) volumes.push_back(fragment.at("volume"));
        }
        std::sort(volumes.begin(), volumes.end());
        return volumes;
    }
};

TEST_F(Nodes, SkipTakesNamesAncestorsAndStars) {
    const std::vector<std::pair<std::string, double>> left_by = {
        {"Wall", 7}, {"Plank", 12}, {"Door", 8}, {"Iron*", 11}, {"*r", 8}, {"*l*k", 12}, {"W**all*", 7}};
    for (const auto& [pattern, volume] : left_by) {
        EXPECT_NEAR(inspect({"--skip", pattern})["volume"], volume, 1e-4) << pattern;
    }
    EXPECT_NEAR(inspect({"--skip", "Wall", "--skip", "Plank"})["volume"], 4, 1e-4);
}

TEST_F(Nodes, APatternThatMatchesNothingListsTheNames) {
    for (const char* flag : {"--skip", "--keep", "--sheet"}) {
        expect_failure({"inspect", "house.gltf", flag, "Roof*"}, 1, {"house.gltf", "'Roof*'", "House, Wall, Door"});
    }
    for (const char* near_miss : {"Wal", "wall", "Wal*ll", "Iron?Bar"}) {
        expect_failure({"inspect", "house.gltf", "--skip", near_miss}, 1, {near_miss});
    }
}

TEST_F(Nodes, SkippingEverythingIsAnError) {
    expect_failure({"inspect", "house.gltf", "--skip", "*"}, 1, {"house.gltf", "nothing is left"});
}

TEST_F(Nodes, SkipDropsABuiltinsCellWithItsPart) {
    Json found = report({"inspect", "builtin:humanoid", "--skip", "*_arm", "--pieces", "4"});
    ASSERT_EQ(found["pieces"], 4);
    EXPECT_NEAR(found["fragments"][2]["center"][1], -0.62, 1e-5);
    for (const Json& repair : found["repairs"]) {
        EXPECT_NE(repair.at("kind"), "empty_cell");
    }
}

TEST_F(Nodes, KeepMakesOneFragmentOfAllUnderANode) {
    EXPECT_THAT(kept_volumes({"--keep", "Door"}), ElementsAre(DoubleNear(7, 1e-4)));
}

TEST_F(Nodes, KeepMakesAFragmentOfEachNodeThatMatches) {
    EXPECT_THAT(kept_volumes({"--keep", "Plank"}), ElementsAre(DoubleNear(1, 1e-4), DoubleNear(2, 1e-4)));
}

TEST_F(Nodes, SkipWinsOverKeep) {
    EXPECT_THAT(kept_volumes({"--keep", "Door", "--skip", "Iron.Bar"}), ElementsAre(DoubleNear(3, 1e-4)));
}

TEST_F(Nodes, KeepingEverythingIsReported) {
    Json found = inspect({"--keep", "House"});
    EXPECT_EQ(found["pieces"], 1);
    EXPECT_EQ(found["shortfall"], "kept");
}

TEST_F(Nodes, KeepWorksOnABuiltinsPart) {
    Json found = report({"inspect", "builtin:bust", "--keep", "head"});
    const auto is_whole_head = [](const Json& fragment) {
        return fragment.at("kept") && std::abs(fragment.at("volume").get<double>() - 0.039304) < 1e-5;
    };
    EXPECT_EQ(std::count_if(found["fragments"].begin(), found["fragments"].end(), is_whole_head), 1);
}

TEST_F(Nodes, ASolidIsPatchedThoughItLooksLikeASheet) {
    write("dish.obj", "o dish\nv 0 0 0\nv 1 0 0\nv 0 0 1\nv 0.3 -0.01 0.3\nf 2 1 4\nf 3 2 4\nf 1 3 4\n");
    EXPECT_EQ(report({"inspect", "dish.obj"})["source"]["sheets"], 1);
    EXPECT_NEAR(report({"inspect", "dish.obj", "--solid", "dish"})["volume"], 0.005 / 3, 1e-6);
}

TEST_F(Nodes, ASheetEnclosesNothing) {
    Json found = inspect({"--sheet", "Wall"});
    EXPECT_EQ(found["source"]["sheets"], 1);
    EXPECT_NEAR(found["volume"], 7, 1e-4);
}

}  // namespace
}  // namespace sunder::cli_test
