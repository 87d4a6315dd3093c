// Model files as people really have them, through the command.
#include "cli/command_test.hpp"

#include <map>

namespace sunder::cli_test {
namespace {

namespace fs = std::filesystem;

std::string with_each(std::string text, const std::string& from, const std::string& to) {
    for (std::size_t at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size())) {
        text.replace(at, from.size(), to);
    }
    return text;
}

class ModelFiles : public CommandTest {
protected:
    void expect_refused(const std::string& name, const std::string& content, const std::string& cause) const {
        write(name, content);
        const Words before = files();
        expect_failure({"shatter", name, "-o", "out.glb"}, 1, {name + ": ", cause});
        expect_failure({"bake", name, "-o", "out.sunder"}, 1, {name + ": ", cause});
        EXPECT_EQ(files(), before);
    }

    /// The cube as glTF, with one property set. Its buffer is in cube.bin.
    std::string gltf_with(const char* pointer, const Json& value) const {
        write_cubes("cube.gltf", R"([{"mesh": 0}])");
        Json gltf = Json::parse(read("cube.gltf"));
        gltf[Json::json_pointer(pointer)] = value;
        return gltf.dump();
    }

    const std::string stl = "solid\nfacet\nvertex 0 0 0\nvertex 1 0 0\nvertex 0 0.5 0\nendfacet\nendsolid\n";
    const std::string ply =
        "ply\nformat ascii 1.0\nelement vertex 3\nproperty float x\nproperty float y\nproperty float z\n"
        "element face 1\nproperty list uchar int vertex_indices\nend_header\n0 0 0\n1 0 0\n0 0.5 0\n3 0 1 2\n";
    const std::string obj = "v 0 0 0\nv 1 0 0\nv 0 0.5 0\nf 1 2 3\n";
    const std::string fbx =
        "FBXHeaderExtension: {\nFBXVersion: 7400\n}\nObjects: {\nGeometry: 1, \"Geometry::\", \"Mesh\" {\n"
        "Vertices: *9 {\na: 0,0,0,1,0,0,0,0.5,0\n}\nPolygonVertexIndex: *3 {\na: 0,1,-3\n}\n}\n"
        "Model: 2, \"Model::a\", \"Mesh\" {\nVersion: 232\n}\n}\nConnections: {\nC: \"OO\",2,0\nC: \"OO\",1,2\n}\n";
    const std::map<std::string, std::string> texts{{"a.obj", obj}, {"a.stl", stl}, {"a.ply", ply}, {"a.fbx", fbx}};
};

TEST_F(ModelFiles, GiveTheCleanResultAsWindowsSavesThem) {
    for (const auto& [name, text] : texts) {
        const std::string other = "d\u00E9cor (copie)/caf\u00E9 " + name;
        write(name, text);
        write(other, "\xEF\xBB\xBF" + with_each(with_each(text, "\n", "\r\n"), " ", "\t"));
        EXPECT_EQ(report({"inspect", other, "--pieces", "2"}).at("digest"),
                  report({"inspect", name, "--pieces", "2"}).at("digest"));
    }
}

TEST_F(ModelFiles, AreRefusedForNanPositionsAndDecimalCommas) {
    for (const auto& [name, text] : texts) {
        expect_refused(name, with_each(text, "0.5", "nan"), "NaN");
        expect_refused(name, with_each(text, "0.5", "0,5"), "decimal comma");
    }
    const std::string gltf = gltf_with("/nodes/0/scale", {1, 0.5, 1});
    expect_refused("a.gltf", with_each(gltf, "0.5", "0,5"), "decimal comma");
    write("cube.bin", read("cube.bin").replace(0, 4, "\xFF\xFF\xFF\xFF"));
    expect_refused("a.gltf", gltf, "NaN");
}

TEST_F(ModelFiles, AreRefusedForAnIndexOutOfRange) {
    expect_refused("a.obj", obj + "f 1 2 4\n", "index out of range");
    expect_refused("a.ply", with_each(ply, "0 1 2", "0 1 3"), "index out of range");
    expect_refused("a.fbx", with_each(fbx, "-3", "-4"), "index out of range");
    expect_refused("a.gltf", gltf_with("/accessors/0/count", 23), "index out of range");
}

TEST_F(ModelFiles, AreRefusedIfTruncatedOrEmpty) {
    report({"shatter", "builtin:bust", "-o", "whole.glb"});
    std::map<std::string, std::string> wholes = texts;
    wholes.insert({{"a.glb", read("whole.glb")}, {"a.gltf", gltf_with("/scene", 0)}});
    for (const auto& [name, whole] : wholes) {
        expect_refused(name, whole.substr(0, whole.size() - 3), "truncated");
        expect_refused(name, "", "is empty");
    }
}

TEST_F(ModelFiles, AreRefusedWithOnlyPointsOrLines) {
    expect_refused("a.obj", with_each(obj, "f ", "l "), "only points or lines");
    expect_refused("a.ply", with_each(ply, "3 0 1 2", "2 0 1"), "only points or lines");
    expect_refused("a.fbx", with_each(fbx, "0,1,-3", "-1,1,-3"), "only points or lines");
    expect_refused("a.gltf", gltf_with("/meshes/0/primitives/0/mode", 1), "only points or lines");
}

TEST_F(ModelFiles, AreRefusedForANodeCycle) {
    expect_refused("a.gltf", gltf_with("/nodes/0/children/0", 0), "cycle");
    expect_refused("a.fbx", with_each(fbx, ",2,0\n", ",2,0\nC: \"OO\",2,2\n"), "cycle");
}

TEST_F(ModelFiles, AreRefusedForACountFarPastTheirSize) {
    expect_refused("a.gltf", gltf_with("/accessors/0/count", 4'000'000'000), "count of 4000000000");
    expect_refused("a.ply", with_each(ply, "face 1", "face 4000000000"), "says 4000000000");
    expect_refused("a.fbx", with_each(fbx, "*3", "*4000000000"), "says 4000000000");
    expect_refused("a.stl", std::string(80, '\0') + "\xFF\xFF\xFF\xFF", "says 4294967295");
}

class GltfSamples : public CommandTest {
protected:
    void SetUp() override {
        if (!fs::exists(samples)) GTEST_SKIP() << "there are no models in " << samples;
    }

    const fs::path samples = fs::path(SUNDER_SOURCE_DIR) / ".." / "shared" / "models" / "gltf-samples";
};

/// Compression rounds positions and reorders triangles, so the fragments themselves may differ.
void expect_same_source(const Json& found, const Json& plain) {
    const Json& source = found.at("source");
    const Json& expected = plain.at("source");
    EXPECT_EQ(source.at("triangles"), expected.at("triangles"));
    EXPECT_NEAR(found.at("volume"), plain.at("volume"), 2e-3 * plain.at("volume").get<double>());
    for (std::size_t axis = 0; axis < 3; ++axis) {
        const double size =
            expected.at("bounds_max").at(axis).get<double>() - expected.at("bounds_min").at(axis).get<double>();
        EXPECT_NEAR(source.at("bounds_min").at(axis), expected.at("bounds_min").at(axis), 2e-3 * size);
        EXPECT_NEAR(source.at("bounds_max").at(axis), expected.at("bounds_max").at(axis), 2e-3 * size);
    }
}

TEST_F(GltfSamples, ShatterAndPassTheAuditAlikeInEveryEncoding) {
    std::map<fs::path, Json> first_of_sample;
    std::size_t count = 0;
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(samples)) {
        const fs::path& path = entry.path();
        if (path.extension() != ".gltf" && path.extension() != ".glb") continue;
        SCOPED_TRACE(path);
        const Json made = report({"shatter", path, "-o", "out.glb"});
        EXPECT_GE(made.at("pieces"), 32);
        EXPECT_EQ(fragment_nodes(read_glb("out.glb")).size(), made.at("pieces"));

        const Json found = report({"inspect", path});
        EXPECT_EQ(found.at("digest"), made.at("digest"));
        EXPECT_EQ(found.at("failed_audits"), 0);
        expect_same_source(found, first_of_sample.try_emplace(path.parent_path().parent_path(), found).first->second);
        ++count;
    }
    EXPECT_GE(count, 43);
}

}  // namespace
}  // namespace sunder::cli_test
