// How the command line is read, and that each option reaches the bake.
#include "cli/command_test.hpp"

namespace sunder::cli_test {
namespace {

using testing::HasSubstr;

class Options : public CommandTest {
protected:
    Options() { write("cube.obj", cube_obj); }

    /// A hash of the GLB that the cube gives with these options.
    std::size_t outcome(Words options) const {
        options.insert(options.begin(), {"shatter", "cube.obj", "-o", "out.glb"});
        report(options);
        return std::hash<std::string>{}(read("out.glb"));
    }
};

TEST_F(Options, HelpHasAnExample) {
    const std::vector<Words> lines = {{"--help"},        {"shatter", "--help"}, {"bake", "-h"},
                                      {"inspect", "-h"}, {"play", "-h"},        {"stress", "-h"}};
    for (const Words& arguments : lines) {
        const Finished finished = run(arguments);
        EXPECT_EQ(finished.status, 0);
        EXPECT_THAT(finished.out, HasSubstr("Example"));
    }
}

TEST_F(Options, VersionIsPrinted) {
    const Finished finished = run({"--version"});
    EXPECT_EQ(finished.status, 0);
    EXPECT_THAT(finished.out, testing::ContainsRegex("^sunder [0-9]+\\.[0-9]+\\.[0-9]+"));
}

TEST_F(Options, BadUsageExitsWithTwo) {
    expect_failure({}, 2, {"shatter"});
    expect_failure({"smash", "cube.obj"}, 2, {"'smash' is not a command"});
    expect_failure({"shatter", "cube.obj"}, 2, {"--output"});
    expect_failure({"shatter", "-o", "out.glb"}, 2, {"MODEL"});
    expect_failure({"inspect", "cube.obj", "second.obj"}, 2, {"second.obj"});
    expect_failure({"inspect", "cube.obj", "--colour"}, 2, {"--colour"});
    expect_failure({"inspect", "cube.obj", "--material", "cheese"}, 2,
                   {"cheese", "stone, brick, plaster, wood, glass, clay, metal, flesh, bone"});
    expect_failure({"inspect", "cube.obj", "--pattern", "planes", "--site", "0,0,0"}, 2, {"--site"});
}

TEST_F(Options, ABadValueIsNamed) {
    const std::vector<std::pair<std::string, std::string>> values = {
        {"--pieces", "0"},      {"--pieces", "2.5"},        {"--pieces", "1000001"}, {"--pieces", "many"},
        {"--seed", "-1"},       {"--seed", "0x100000000"},  {"--soften", "1.5"},     {"--soften", "0,5"},
        {"--relief", "nan"},    {"--density", "0"},         {"--thickness", "inf"},  {"--collider-points", "7"},
        {"--scale", "0"},       {"--scale", "nan"},         {"--threads", "-1"},     {"--site", "1,2"},
        {"--pattern", "tiles"}, {"--grain-axis", "1,0,up"},
    };
    for (const auto& [flag, value] : values) {
        expect_failure({"inspect", "cube.obj", flag, value}, 2, {flag, "'" + value + "'"});
    }
}

TEST_F(Options, AStrengthIsFiniteAndInRange) {
    for (const std::string flag : {"--stiffness", "--tension", "--compression", "--hardness"}) {
        for (const std::string value : {"0", "0.5", "-1", "2e15", "inf", "nan", "3MPa"}) {
            expect_failure({"inspect", "cube.obj", flag, value}, 2, {flag, "a number from 1 to 1e+15", value});
        }
    }
    expect_failure({"inspect", "cube.obj", "--shear", "0.5"}, 2, {"--shear takes 0, or a number from 1 to 1e+15"});
    expect_failure({"inspect", "cube.obj", "--tension-across", "inf"}, 2, {"--tension-across takes 0, or"});
    expect_failure({"inspect", "cube.obj", "--fracture-energy", "0"}, 2, {"from 0.001 to 1e+12"});
    expect_failure({"inspect", "cube.obj", "--fracture-energy-across", "2e12"}, 2, {"0, or a number from 0.001"});
    expect_failure({"inspect", "cube.obj", "--piece-size", "-1"}, 2, {"--piece-size takes a number from 0 up"});
    expect_failure({"inspect", "cube.obj", "--bullet-hole", "big"}, 2, {"crater, splinters, cracks, clean, torn"});
}

TEST_F(Options, TheBakeTakesBothEndsOfEachStrengthsRange) {
    for (const auto& [stress, energy] : {std::pair{"1", "1e-3"}, std::pair{"1e15", "1e12"}}) {
        Words line = {"inspect", "cube.obj", "--pieces", "2", "--fracture-energy", energy, "--fracture-energy-across",
                      energy};
        for (const char* flag :
             {"--stiffness", "--tension", "--compression", "--shear", "--hardness", "--tension-across"}) {
            line.insert(line.end(), {flag, stress});
        }
        EXPECT_EQ(report(line)["pieces"], 2);
    }
}

TEST_F(Options, APieceSizeTakesThePlaceOfACount) {
    Json found = report({"inspect", "cube.obj", "--piece-size", "0.25", "--pieces", "2"});
    EXPECT_NEAR(found["pieces"], 64, 16);
    EXPECT_THAT(run({"inspect", "cube.obj", "--piece-size", "0.25", "--max-depth", "1"}).err,
                HasSubstr("2 pieces, fewer than were asked for: --max-depth"));
}

TEST_F(Options, BadUsageIsJsonWhenAsked) {
    const Finished finished = run({"inspect", "cube.obj", "--pieces", "0", "--json"});
    EXPECT_EQ(finished.status, 2);
    EXPECT_THAT(Json::parse(finished.out).at("error").get<std::string>(), HasSubstr("--pieces"));
}

TEST_F(Options, SeedIsDecimalOrHex) {
    EXPECT_EQ(outcome({"--seed", "0xC0FFEE"}), outcome({}));
    EXPECT_EQ(outcome({"--seed", "0xffffffff"}), outcome({"--seed", "4294967295"}));
    EXPECT_EQ(outcome({"--seed", "010"}), outcome({"--seed", "10"}));
    EXPECT_NE(outcome({"--seed", "10"}), outcome({}));
}

TEST_F(Options, EachOptionChangesTheResult) {
    const std::vector<Words> settings = {
        {"--soften", "0.5"},      {"--relief", "0.5"},    {"--plane-jitter", "0"},    {"--size-spread", "1"},
        {"--weak-axis", "0"},     {"--sharpness", "1"},   {"--collider-points", "8"}, {"--grain", "1"},
        {"--pattern", "voronoi"}, {"--material", "wood"},
    };
    const std::size_t usual = outcome({});
    for (const Words& setting : settings) {
        EXPECT_NE(outcome(setting), usual) << setting[0];
    }
    EXPECT_NE(outcome({"--grain", "1", "--grain-axis", "-1,0,0"}), outcome({"--grain", "1", "--grain-axis", "0,1,0"}));
}

TEST_F(Options, AnOptionOverridesTheMaterialInEitherOrder) {
    const std::size_t option_last = outcome({"--material", "flesh", "--soften", "0"});
    EXPECT_EQ(outcome({"--soften", "0", "--material", "flesh"}), option_last);
    EXPECT_NE(outcome({"--material", "flesh"}), option_last);
}

TEST_F(Options, TheLastOfARepeatedOptionWins) {
    EXPECT_EQ(report({"inspect", "cube.obj", "--pieces", "3", "--pieces", "5"})["pieces"], 5);
}

TEST_F(Options, AMaterialKeepsABuiltinsCells) {
    Json found = report({"inspect", "builtin:bust", "--pieces", "2", "--material", "wood"});
    EXPECT_NEAR(found["fragments"][0]["mass"], 0.21 * 600, 0.01);
}

TEST_F(Options, SitesPlaceVoronoiCells) {
    Json found = report({"inspect", "--site", "-0.1,0.5,0.5", "--site", "0.6,0.5,0.5", "cube.obj"});
    ASSERT_EQ(found["pieces"], 2);
    EXPECT_NEAR(found["fragments"][0]["volume"], 0.25, 1e-5);
    EXPECT_NEAR(found["bonds"][0]["area"], 1, 1e-5);
}

TEST_F(Options, ScaleMultipliesAFile) {
    EXPECT_NEAR(report({"inspect", "cube.obj", "--scale", "2"})["volume"], 8, 1e-4);
}

TEST_F(Options, ScaleMultipliesABuiltinAndItsCells) {
    Json found = report({"inspect", "builtin:bust", "--pieces", "2", "--scale", "10"});
    EXPECT_NEAR(found["fragments"][0]["volume"], 210, 0.01);
    EXPECT_NEAR(found["fragments"][0]["cell"]["volume"], 210, 0.01);
}

TEST_F(Options, CellsAreTheRootsAndScaleWithTheModel) {
    write_cubes("cells.gltf", R"([{"children": [1, 2]},
        {"name": "low", "mesh": 0, "scale": [1, 0.25, 1]},
        {"name": "high", "mesh": 0, "scale": [1, 0.75, 1], "translation": [0, 0.25, 0]}])");
    Json found = report({"inspect", "cube.obj", "--cells", "cells.gltf", "--pieces", "2", "--scale", "2"});
    EXPECT_NEAR(found["fragments"][0]["volume"], 2, 1e-4);
    EXPECT_NEAR(found["fragments"][1]["volume"], 6, 1e-4);
}

TEST_F(Options, BadCellsAreNamed) {
    write("cells.obj", "o dented\n" + topless_cube_obj + "v 0.5 0.5 0.5\nf 4 8 9\nf 8 7 9\nf 7 3 9\nf 3 4 9\n");
    expect_failure({"inspect", "cube.obj", "--cells", "cells.obj"}, 1, {"cells.obj", "dented", "concave"});
    expect_failure({"inspect", "cube.obj", "--cells", "absent.obj"}, 1, {"absent.obj"});
}

TEST_F(Options, SearchAdmitsABufferOutsideTheModelsFolder) {
    write_cubes("near.gltf", R"([{"mesh": 0}])");
    Json gltf = Json::parse(read("near.gltf"));
    gltf["buffers"][0]["uri"] = "../cube.bin";
    write("models/far.gltf", gltf.dump());
    expect_failure({"inspect", "models/far.gltf"}, 1, {"far.gltf", "cube.bin"});
    EXPECT_NEAR(report({"inspect", "--search", ".", "models/far.gltf"})["volume"], 1, 1e-5);
}

}  // namespace
}  // namespace sunder::cli_test
