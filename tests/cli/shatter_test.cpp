// What `sunder shatter` reports and writes, and what it leaves alone.
#include "cli/command_test.hpp"

namespace sunder::cli_test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::MatchesRegex;

class Shatter : public CommandTest {
protected:
    /// The material of the cut faces of the bust, with these options.
    Json interior(const Words& options) const {
        Words arguments = {"shatter", "builtin:bust", "-o", "out.glb"};
        arguments.insert(arguments.end(), options.begin(), options.end());
        report(arguments);
        const Json glb = read_glb("out.glb");
        const Json fragment = fragment_nodes(glb).at(0);
        for (const Json& primitive : primitives_of(glb, fragment)) {
            if (primitive["extras"]["sunder"]["surface"] != "cut") continue;
            return glb["materials"][primitive["material"].get<int>()]["pbrMetallicRoughness"];
        }
        throw std::runtime_error("the first fragment has no cut face");
    }
};

TEST_F(Shatter, ReportsAsOneJsonObject) {
    write("cube.obj", cube_obj);
    Json made = report({"shatter", "cube.obj", "-o", "out.glb"});
    EXPECT_EQ(made["pieces"], 32);
    EXPECT_GE(made["bonds"], 31);
    EXPECT_EQ(made["islands"], 1);
    EXPECT_NEAR(made["volume"], 1, 1e-5);
    EXPECT_THAT(made["digest"].get<std::string>(), MatchesRegex("[0-9a-f]{16}"));
    EXPECT_TRUE(made["repairs"].is_array());
    EXPECT_TRUE(made.at("shortfall").is_null());
    for (const char* step : {"read", "bake", "write"}) {
        EXPECT_TRUE(made["ms"][step].is_number()) << step;
    }
}

TEST_F(Shatter, ReportsInWordsAndShowsNoProgressInAPipe) {
    const Finished finished = run({"shatter", "builtin:humanoid", "--pieces", "6", "-o", "out.glb"});
    EXPECT_EQ(finished.status, 0);
    EXPECT_THAT(finished.out, HasSubstr("builtin:humanoid -> out.glb: 6 pieces, 5 bonds, 1 island"));
    EXPECT_EQ(finished.err, "");
}

TEST_F(Shatter, WritesANodeWithItsMassForEachPiece) {
    write("cube.obj", cube_obj);
    report({"shatter", "cube.obj", "--pieces", "9", "--density", "500", "-o", "out.glb"});
    const std::vector<Json> nodes = fragment_nodes(read_glb("out.glb"));
    double mass = 0;
    for (const Json& node : nodes) {
        mass += node.at("/extensions/OMI_physics_body/motion/mass"_json_pointer).get<double>();
    }
    EXPECT_EQ(nodes.size(), 9);
    EXPECT_NEAR(mass, 500, 0.01);
    EXPECT_THAT(files(), ElementsAre("cube.obj", "out.glb"));
}

TEST_F(Shatter, WritesTheSameBytesOnAnyNumberOfThreads) {
    for (const std::string threads : {"1", "2", "7"}) {
        report({"shatter", "builtin:vase", "--threads", threads, "-o", threads + ".glb"});
    }
    EXPECT_FALSE(read("1.glb").empty());
    EXPECT_TRUE(read("1.glb") == read("2.glb"));
    EXPECT_TRUE(read("1.glb") == read("7.glb"));
}

TEST_F(Shatter, MakesGlassAndFleshGlossyInside) {
    EXPECT_LT(interior({})["roughnessFactor"], 0.4);
    EXPECT_LT(interior({"--material", "glass"})["roughnessFactor"], 0.4);
    EXPECT_GT(interior({"--material", "stone"})["roughnessFactor"], 0.7);
    EXPECT_GT(interior({"--material", "wood"})["roughnessFactor"], 0.7);
}

TEST_F(Shatter, ColoursTheInsideAsAsked) {
    EXPECT_EQ(interior({"--interior-color", "0.25,0.5,0"})["baseColorFactor"], Json({0.25, 0.5, 0, 1}));
}

TEST_F(Shatter, NamesTheOptionThatStoppedItShort) {
    Json made = report({"shatter", "builtin:wall", "--max-depth", "2", "-o", "out.glb"});
    EXPECT_EQ(made["pieces"], 4);
    EXPECT_EQ(made["shortfall"], "max_depth");

    const Finished finished = run({"shatter", "builtin:wall", "--min-fraction", "0.7", "-o", "out.glb"});
    EXPECT_EQ(finished.status, 0);
    EXPECT_THAT(finished.err, HasSubstr("of the 32 asked for: --min-fraction"));
}

TEST_F(Shatter, LeavesAnOldOutputAloneWhenItFails) {
    write("bad.glb", "glTF, but cut short");
    write("out.glb", "old");
    expect_failure({"shatter", "bad.glb", "-o", "out.glb"}, 1, {"bad.glb"});
    expect_failure({"shatter", "absent.obj", "-o", "out.glb"}, 1, {"absent.obj"});
    EXPECT_EQ(read("out.glb"), "old");
    EXPECT_THAT(files(), ElementsAre("bad.glb", "out.glb"));
}

TEST_F(Shatter, FailsWhenItCannotWrite) {
    expect_failure({"shatter", "builtin:bust", "-o", "absent/out.glb"}, 1, {"absent/out.glb"});
    EXPECT_THAT(files(), IsEmpty());
    write("taken", "a file");
    expect_failure({"shatter", "builtin:bust", "builtin:wall", "-o", "taken"}, 1, {"taken", "folder"});
}

TEST_F(Shatter, GivesItsErrorAsJsonToo) {
    const Finished finished = run({"shatter", "absent.obj", "-o", "out.glb", "--json"});
    EXPECT_EQ(finished.status, 1);
    EXPECT_EQ("sunder: " + Json::parse(finished.out).at("error").get<std::string>() + "\n", finished.err);
}

TEST_F(Shatter, NeverReplacesAnInput) {
    report({"shatter", "builtin:bust", "-o", "bust.glb"});
    const std::string before = read("bust.glb");
    std::filesystem::create_directory_symlink(".", folder() / "alias");
    expect_failure({"shatter", "bust.glb", "-o", "./bust.glb"}, 1, {"bust.glb", "input"});
    expect_failure({"shatter", "bust.glb", "-o", "alias"}, 1, {"bust.glb", "input"});
    expect_failure({"shatter", "builtin:wall", "--cells", "bust.glb", "-o", "bust.glb"}, 1, {"bust.glb", "input"});
    EXPECT_TRUE(read("bust.glb") == before);
}

TEST_F(Shatter, RefusesAMisleadingOutputName) {
    expect_failure({"shatter", "builtin:bust", "-o", "out.obj"}, 2, {"out.obj", ".glb"});
    expect_failure({"shatter", "builtin:bust", "builtin:wall", "-o", "out.glb"}, 2, {"out.glb", "folder"});
    EXPECT_THAT(files(), IsEmpty());
}

TEST_F(Shatter, PutsOneModelInAFolderWhenAsked) {
    EXPECT_EQ(report({"shatter", "builtin:bust", "-o", "new/folder/"})["output"], "new/folder/bust.glb");
    EXPECT_THAT(files("new/folder"), ElementsAre("bust.glb"));
}

TEST_F(Shatter, GoesOnAfterABadModelInABatch) {
    write("bad.stl", "");
    write("cube.obj", cube_obj);
    const Finished finished = run({"shatter", "builtin:bust", "bad.stl", "cube.obj", "-o", "out", "--json"});
    EXPECT_EQ(finished.status, 1);
    EXPECT_THAT(finished.err, MatchesRegex("sunder: bad.stl[^\n]+\n"));
    EXPECT_THAT(files("out"), ElementsAre("bust.glb", "cube.glb"));

    Json batch = Json::parse(finished.out);
    EXPECT_EQ(batch["failed"], 1);
    EXPECT_TRUE(batch["models"][1].contains("error"));
    EXPECT_EQ(batch["models"][2]["pieces"], 32);
}

TEST_F(Shatter, NumbersEqualStemsInABatch) {
    const Words models = {"a/cube.obj", "b/CUBE.OBJ", "cube-2.obj"};
    for (const std::string& model : models) {
        write(model, cube_obj);
    }
    Json batch = report({"shatter", models[0], models[1], models[2], "-o", "out"});
    EXPECT_THAT(files("out"), ElementsAre("CUBE-3.glb", "cube-2.glb", "cube.glb"));
    EXPECT_EQ(batch["models"][2]["output"], "out/cube-2.glb");
}

TEST_F(Shatter, ItsOwnOutputGainsNoMoreMaterials) {
    report({"shatter", "builtin:bust", "--material", "stone", "--roughness", "0", "--pieces", "2", "-o", "first.glb"});
    report({"shatter", "first.glb", "--material", "stone", "--roughness", "0", "--pieces", "4", "-o", "second.glb"});
    report({"shatter", "second.glb", "--material", "stone", "--roughness", "0", "--pieces", "8", "-o", "third.glb"});
    EXPECT_EQ(read_glb("third.glb")["materials"], read_glb("second.glb")["materials"]);
}

TEST_F(Shatter, AFoldersReportListsItsModelsEvenIfThereIsOne) {
    Json found = report({"shatter", "builtin:bust", "--bleeds", "true", "-o", "out/"});
    EXPECT_EQ(found["failed"], 0);
    EXPECT_EQ(found["models"].at(0)["digest"], found["digest"]);
}

}  // namespace
}  // namespace sunder::cli_test
