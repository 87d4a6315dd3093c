// What a model is stood on and read as: --anchor, --up and --include.
#include "cli/command_test.hpp"

#include <map>

namespace sunder::cli_test {
namespace {

class Standing : public CommandTest {
protected:
    /// A column 4 high, from the origin.
    void write_column() const { write_cubes("column.gltf", R"([{"mesh": 0, "scale": [1, 4, 1]}])"); }

    /// The heights of the bodies' centres, by whether they are "static" or "dynamic".
    std::map<std::string, std::vector<double>> bodies_in(const std::string& name) const {
        std::map<std::string, std::vector<double>> heights;
        const Json glb = read_glb(name);
        for (const std::size_t root : glb["scenes"][0]["nodes"]) {
            const Json& node = glb["nodes"][root];
            heights[node["extensions"]["OMI_physics_body"]["motion"]["type"]].push_back(node["translation"][1]);
        }
        return heights;
    }
};

TEST_F(Standing, AnchoredFragmentsAreStatic) {
    using testing::Each;
    write_column();
    const Json shattered = report({"shatter", "column.gltf", "--anchor", "ground", "-o", "a.glb"});
    auto bodies = bodies_in("a.glb");
    EXPECT_THAT(bodies["static"], testing::AllOf(testing::Not(testing::IsEmpty()), Each(testing::Lt(1))));
    EXPECT_GT(bodies["dynamic"].size(), 16U);
    EXPECT_EQ(read_glb("a.glb")["scenes"][0]["extras"]["sunder"]["bonds"].size(), shattered["bonds"]);

    report({"shatter", "--anchor", "2,9,2,-1,7.9,-1", "column.gltf", "--scale", "2", "-o", "a.glb"});
    EXPECT_THAT(bodies_in("a.glb")["static"], testing::AllOf(testing::Not(testing::IsEmpty()), Each(testing::Gt(6))));
}

TEST_F(Standing, AfterPlayEachIslandIsOneBody) {
    write_column();
    for (const char* anchor : {R"("ground")", "[0, 0, 0, 1, 0.1, 1]", R"(["ground", [0, 0, 0, 1, 0.1, 1]])"}) {
        write("a.json", R"({"model": "column.gltf", "bake": {"anchor": )" + std::string(anchor) +
                            R"(}, "events": [{"tick": 0, "slice": {"at": [0, 1, 0], "normal": [0, 1, 0]}}]})");
        report({"play", "a.json", "-o", "a.glb"});
        auto bodies = bodies_in("a.glb");
        EXPECT_THAT(bodies["static"], testing::ElementsAre(testing::DoubleNear(0.5, 1e-3)));
        EXPECT_THAT(bodies["dynamic"], testing::ElementsAre(testing::DoubleNear(2.5, 1e-3)));
    }
}

TEST_F(Standing, ABadAnchorIsRefused) {
    write_column();
    expect_failure({"inspect", "column.gltf", "--anchor", "0,0,0"}, 2, {"--anchor", "six numbers"});
    expect_failure({"inspect", "column.gltf", "--anchor", "ground", "--anchor", "5,5,5,6,6,6"}, 1,
                   {"5,5,5,6,6,6 touches nothing", "0,0,0,1,4,1"});
    write("a.json", R"({"model": "column.gltf", "bake": {"anchor": ["floor"]}, "events": []})");
    expect_failure({"play", "a.json"}, 1, {"bake.anchor[0]", "ground"});
}

TEST_F(Standing, UpTurnsOnlyAFormatThatDoesNotSay) {
    write("cube.obj", cube_obj);
    EXPECT_EQ(report({"inspect", "cube.obj", "--up", "z"})["source"]["bounds_min"], Json({0, 0, -1}));
    write("a.json", R"({"model": "cube.obj", "bake": {"up": "z", "anchor": [0, 0, -1, 1, 1, -0.9]}, "events": []})");
    EXPECT_FALSE(report({"play", "a.json"}).contains("error"));

    write_column();
    const Json column = report({"inspect", "column.gltf", "--up", "z"});
    EXPECT_EQ(column["source"]["bounds_max"], Json({1, 4, 1}));
    EXPECT_EQ(column["warnings"].size(), 1U);
    expect_failure({"inspect", "cube.obj", "--up", "x"}, 2, {"--up", "y"});
}

TEST_F(Standing, WhatIsLeftOutIsReportedAndCanBeBroughtBack) {
    write_cubes("rock.gltf", R"([{"name": "rock", "mesh": 0, "children": [1]},
                                 {"name": "UCX_rock", "mesh": 0, "translation": [2, 0, 0]}])");
    const Json plain = report({"inspect", "rock.gltf"});
    EXPECT_NEAR(plain["volume"], 1, 1e-4);
    EXPECT_EQ(plain["left_out"], Json::parse(R"([{"name": "UCX_rock", "reason": "collision"}])"));
    EXPECT_EQ(report({"inspect", "rock.gltf", "--skip", "UCX_*"})["digest"], plain["digest"]);

    const Json whole = report({"inspect", "rock.gltf", "--include", "UCX_*"});
    EXPECT_NEAR(whole["volume"], 2, 1e-4);
    EXPECT_TRUE(whole["left_out"].empty());
    expect_failure({"inspect", "rock.gltf", "--include", "UBX_*"}, 1, {"no node to include", "UCX_rock"});
    EXPECT_EQ(report({"inspect", "rock.gltf", "--include", "*", "--cells", "rock.gltf", "--pieces", "2"})["pieces"], 2);
}

}  // namespace
}  // namespace sunder::cli_test
