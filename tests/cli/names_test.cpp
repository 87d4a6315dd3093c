// Names from a model stay plain text, wherever they go.
#include "cli/command_test.hpp"

#include <algorithm>

namespace sunder::cli_test {
namespace {

/// Quotes, format braces, escape sequences, other control characters, and a reversal of the text's direction.
const std::string odd_name = Json::parse(R"("a\"'\\ {0} {} %s%n $(b) \u001b[2J\u009b\r\n\u0000\u007f\u202ez")");
const std::string odd_name_start = R"(a"'\ {0} {} %s%n $(b) )";

bool is_plain(const std::string& text) {
    const auto is_printable = [](unsigned char letter) { return letter == '\n' || (letter >= ' ' && letter < 0x7F); };
    return std::all_of(text.begin(), text.end(), is_printable);
}

class Names : public CommandTest {
protected:
    /// A moving cube whose node, mesh, material, animation and missing texture all have the odd name.
    void SetUp() override {
        write_cubes("odd.gltf", R"([{"mesh": 0}])");
        Json gltf = Json::parse(read("odd.gltf"));
        gltf["accessors"].push_back({{"componentType", 5126}, {"type", "SCALAR"}, {"count", 1}});
        gltf["accessors"].push_back({{"componentType", 5126}, {"type", "VEC3"}, {"count", 1}});
        gltf["animations"] = Json::parse(R"([{"samplers": [{"input": 2, "output": 3}],
            "channels": [{"sampler": 0, "target": {"node": 0, "path": "translation"}}]}])");
        gltf["meshes"][0]["primitives"][0]["material"] = 0;
        gltf["images"][0]["uri"] = odd_name;
        for (const char* list : {"nodes", "meshes", "materials", "animations"}) {
            gltf[list][0]["name"] = odd_name;
        }
        write("odd.gltf", gltf.dump());
    }
};

TEST_F(Names, CannotControlATerminal) {
    for (const Words& arguments : {Words{"inspect", "odd.gltf"}, Words{"inspect", "odd.gltf", "--keep", "lid"},
                                   Words{"inspect", "odd.gltf", "--animation", "run"}}) {
        const Finished finished = run(arguments);
        EXPECT_THAT(finished.out + finished.err, testing::HasSubstr(odd_name_start));
        EXPECT_TRUE(is_plain(finished.out + finished.err)) << finished.out << finished.err;
        EXPECT_EQ(std::count(finished.err.begin(), finished.err.end(), '\n'), 1) << finished.err;
    }
}

TEST_F(Names, ComeThroughJsonAStoredAssetAndTheGlbAsText) {
    report({"bake", "odd.gltf", "--skinned", "-o", "odd.sunder"});
    for (const char* model : {"odd.gltf", "odd.sunder"}) {
        const std::string text = run({"inspect", model, "--json"}).out;
        EXPECT_TRUE(is_plain(text));
        EXPECT_EQ(Json::parse(text)["source"]["parts"][0]["name"], odd_name);
        EXPECT_THAT(Json::parse(text)["animations"][0]["name"].get<std::string>(), testing::StartsWith(odd_name_start));

        report({"shatter", model, "--skinned", "-o", "out.glb"});
        Json glb = read_glb("out.glb");
        EXPECT_EQ(glb["materials"][0]["name"], odd_name);
        EXPECT_EQ(glb["animations"][0]["name"], Json::parse(text)["animations"][0]["name"]);
    }
}

TEST_F(Names, ThatAreNotUtf8AreMadeValid) {
    const std::string name = "caf\xE9 \"{}\" \xC3";
    const std::string valid = "caf\uFFFD \"{}\" \uFFFD";
    write("a.mtl", "newmtl " + name + "\nKd 1 0 0\n");
    write(name + ".obj", "mtllib a.mtl\no " + name + "\nusemtl " + name + '\n' + cube_obj);
    EXPECT_EQ(report({"inspect", name + ".obj"})["source"]["parts"][0]["name"], valid);
    EXPECT_EQ(report({"shatter", name + ".obj", "builtin:bust", "-o", "out"})["models"][0]["model"], valid + ".obj");
    EXPECT_EQ(read_glb("out/" + name + ".glb")["materials"][0]["name"], valid);
}

TEST_F(Names, WithAnAccentStoredAnotherWayHaveARemedy) {
    write("a.obj", "o cafe\u0301\n" + cube_obj);
    expect_failure({"inspect", "a.obj", "--keep", "caf\u00E9"}, 1, {"try * in its letter's place"});
    EXPECT_EQ(report({"inspect", "a.obj", "--keep", "caf*"})["pieces"], 1);
}

}  // namespace
}  // namespace sunder::cli_test
