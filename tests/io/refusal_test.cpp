// Files that cannot be read at all, and broken glTF, each get one line that names the cause.
#include "gltf_file.hpp"

#include <cmath>

namespace sunder::io::testing {
namespace {

class Refusal : public InFolder {
protected:
    /// Sets one property of the square, given as a JSON pointer and JSON text.
    void expect_edit_refused(const char* pointer, const char* value, std::string_view cause,
                             ErrorCode code = ErrorCode::invalid_input) const {
        GltfFile edited = file;
        edited.json[Json::json_pointer(pointer)] = Json::parse(value);
        expect_refused("model.glb", edited.glb(), cause, code);
    }

    GltfFile file = GltfFile::square();
};

TEST_F(Refusal, NamesWhatIsWrongWithTheFileItself) {
    for (const char* name : {"a.glb", "a.gltf", "a.fbx", "a.obj", "a.stl", "a.ply"}) {
        expect_refused(name, "", "is empty");
        expect_refused(name, "\n<!DOCTYPE html><html>Not found</html>", "is a web page");
        expect_refused(name, "PK\3\4 and more", "is a ZIP archive");
        expect_refused(name, "\x1F\x8B and more", "gzip");
    }
    expect_refused("a.dae", "<COLLADA/>", "is not a .glb", ErrorCode::unsupported);
    expect_refused("a.glb", "version https://git-lfs.github.com/spec/v1\n", "Git LFS");
    EXPECT_EQ(read_model(path("missing.glb")).error().code, ErrorCode::file_access);
    EXPECT_TRUE(read_model(path("")).error().message.ends_with("is a folder, not a file"));
}

TEST_F(Refusal, NamesTheUsualFaultsOfJson) {
    file.json["nodes"][0]["translation"] = {0.5, 0, 0};
    file.json["materials"][0]["alphaCutoff"] = 0.25;
    const std::string text = file.gltf("a.bin");
    expect_refused("a.gltf", replaced(text, "0.5", "0,5"), "decimal comma");
    expect_refused("a.gltf", replaced(text, "0.25", "0,25"), "decimal comma");
    expect_refused("a.gltf", replaced(text, "0.5", "NaN"), "NaN or infinite");
    expect_refused("a.gltf", replaced(text, "square", "carr\xE9"), "save it as UTF-8");
    expect_refused("a.gltf", in_utf16(text), "UTF-16", ErrorCode::unsupported);
    expect_refused("a.gltf", "\xFF\xFE" + in_utf16(text), "UTF-16", ErrorCode::unsupported);

    write("a.bin", "version https://git-lfs.github.com/spec/v1\n");
    expect_refused("a.gltf", text, "\"a.bin\" is a Git LFS pointer");
}

TEST_F(Refusal, AddsUpWhatGltfDecodesToBeforeItReadsABuffer) {
    file.json["accessors"][0] = {{"componentType", 5126}, {"type", "VEC3"}, {"count", 60'000'000}};
    file.json["meshes"][0]["primitives"] = std::vector<Json>(13, file.primitive());
    expect_refused("a.gltf", file.gltf("absent.bin"), "8 GiB", ErrorCode::limit_exceeded);
}

TEST_F(Refusal, ChecksTheOptions) {
    const auto model = write("model.glb", file.glb());
    for (const float scale : {0.0F, -1.0F, NAN, INFINITY}) {
        EXPECT_EQ(read_model(model, {.scale = scale}).error().code, ErrorCode::invalid_option);
    }
    EXPECT_EQ(read_model(model, {.search = {path("nowhere")}}).error().code, ErrorCode::file_access);
}

TEST_F(Refusal, SeesATruncationAtAnyLength) {
    const std::string glb = file.glb();
    for (std::size_t size = 4; size < glb.size(); ++size) {
        expect_refused("model.glb", glb.substr(0, size), "truncated");
    }
    expect_refused("model.gltf", file.gltf("a.bin").substr(0, 100), "truncated");
    write("a.bin", file.binary.substr(0, 10));
    expect_refused("model.gltf", file.gltf("a.bin"), "truncated");
}

TEST_F(Refusal, SeesBadPositionsAndIndices) {
    file.primitive()["indices"] = file.add<std::uint32_t>("SCALAR", {0, 1, 4});
    expect_refused("model.glb", file.glb(), "index out of range: 4, with 4 vertices");
    file.primitive()["indices"] = file.add<std::uint32_t>("SCALAR", {0, 1, 2, 3});
    expect_refused("model.glb", file.glb(), "no multiple of 3");
    file.primitive().erase("indices");
    file.primitive()["attributes"]["POSITION"] = file.add<float>("VEC3", {0, 0, 0, 1, NAN, 0, 0, 1, 0});
    expect_refused("model.glb", file.glb(), "NaN");
}

TEST_F(Refusal, SeesReferencesToNothing) {
    for (const char* pointer : {"/scene", "/scenes/0/nodes/0", "/nodes/0/mesh", "/nodes/0/skin", "/nodes/0/children/0",
                                "/meshes/0/primitives/0/attributes/NORMAL", "/meshes/0/primitives/0/material",
                                "/accessors/0/bufferView", "/bufferViews/0/buffer", "/textures/0/source",
                                "/textures/0/sampler", "/images/0/bufferView", "/materials/0/normalTexture/index"}) {
        expect_edit_refused(pointer, "2", "index out of range");
    }
    expect_edit_refused("/meshes/0/primitives/0/indices", "2", "out of bounds");
}

TEST_F(Refusal, SeesPropertiesOfTheWrongType) {
    expect_edit_refused("/nodes/0/translation", R"(["1,5", 0, 0])", "\"/nodes/0/translation/0\" must be a number");
    expect_edit_refused("/nodes/0/scale", "[1, 2]", "must be 3 numbers");
    expect_edit_refused("/nodes/0/scale", "[1e300, 1, 1]", "transform that is NaN or infinite");
    expect_edit_refused("/accessors/0/byteOffset", "-4", "whole number");
    expect_edit_refused("/accessors/0/type", R"("VEC2")", "wrong number of components");
    expect_edit_refused("/accessors/1/componentType", "5122", "does not suit");
}

TEST_F(Refusal, SeesCountsPastTheData) {
    expect_edit_refused("/accessors/0/count", "5", "past the end");
    expect_edit_refused("/accessors/1/count", "4000000000000", "past the end");
    expect_edit_refused("/bufferViews/0/byteLength", "4000000000", "past the end");
    expect_edit_refused("/buffers/0/byteLength", "4000000000", "truncated");
}

TEST_F(Refusal, SeesOnlyPointsOrLines) {
    expect_edit_refused("/meshes/0/primitives/0/mode", "0", "only points or lines");
    expect_edit_refused("/meshes/0/primitives/0/mode", "1", "only points or lines");
}

TEST_F(Refusal, SeesNodeCycles) {
    expect_edit_refused("/nodes", R"([{"mesh": 0, "children": [0]}])", "cycle");
    expect_edit_refused("/nodes", R"([{"mesh": 0, "children": [1]}, {"children": [0]}])", "cycle");
    expect_edit_refused("/nodes", R"([{"children": [1]}, {"children": [2]}, {"children": [1]}])", "cycle");
}

TEST_F(Refusal, NamesWhatIsNotSupported) {
    expect_edit_refused("/asset/version", R"("1.0")", "glTF 2.0", ErrorCode::unsupported);
    expect_edit_refused("/extensionsRequired", R"(["EXT_novel"])", "EXT_novel", ErrorCode::unsupported);
}

TEST_F(Refusal, HoldsTheLimitOnNesting) {
    for (int node = 0; node < 1023; ++node) {
        file.json["nodes"][node]["children"] = {node + 1};
    }
    file.json["nodes"][1023]["mesh"] = 0;
    EXPECT_EQ(read("model.glb", file.glb()).node_paths.back().size(), 1024U);
    file.json["nodes"][1023]["children"] = {1024};
    expect_edit_refused("/nodes/1024", "{}", "1,024", ErrorCode::limit_exceeded);
    expect_refused("model.gltf", std::string(1'000'000, '['), "1,024", ErrorCode::limit_exceeded);
}

TEST_F(Refusal, HoldsTheLimitsOnSize) {
    file.json["accessors"][2] = {{"componentType", 5126}, {"type", "VEC3"}, {"count", 10'000'001}};
    expect_edit_refused("/nodes/0/extensions/EXT_mesh_gpu_instancing/attributes/SCALE", "2", "20 million",
                        ErrorCode::limit_exceeded);

    std::filesystem::resize_file(write("huge.glb", ""), (std::uintmax_t{2} << 30U) + 1);
    EXPECT_EQ(read_model(path("huge.glb")).error().code, ErrorCode::limit_exceeded);
}

TEST_F(Refusal, HoldsTheCallersLimitOnNodes) {
    file.json["nodes"] = Json::parse(R"([{"mesh": 0, "children": [1]}, {"children": [2]}, {"mesh": 0}])");
    const std::string solid = "solid\nvertex 0 0 0\nvertex 1 0 0\nvertex 0 1 0\nendsolid\n";
    const std::string groups = "v 0 0 0\nv 1 0 0\nv 0 1 0\no a\ng a\nf 1 2 3\nf 1 2 3\no b\nf 1 2 3\no c\n";
    for (const auto& model : {write("a.glb", file.glb()), write("a.stl", solid + solid), write("a.obj", groups)}) {
        EXPECT_TRUE(read_model(model, {.max_nodes = 2})) << model;
        const Result<Model> refused = read_model(model, {.max_nodes = 1});
        ASSERT_FALSE(refused) << model;
        EXPECT_EQ(refused.error().code, ErrorCode::limit_exceeded);
    }
}

TEST_F(Refusal, KeepsBuffersWithinTheModelsFolder) {
    const std::filesystem::path outside = write("model-other/a.bin", file.binary);
    write("model/keep", "");
    std::filesystem::create_symlink(outside, path("model/link.bin"));
    for (const std::string& uri : {std::string("../model-other/a.bin"), outside.string(), std::string("link.bin")}) {
        expect_refused("model/a.gltf", file.gltf(uri), "outside the model's folder", ErrorCode::file_access);
        expect_triangles(read("model/a.gltf", file.gltf(uri), {.search = {path("model-other")}}), square_triangles());
    }
    expect_refused("model/a.gltf", file.gltf("file://" + outside.string()), "is a URL", ErrorCode::file_access);
    expect_refused("model/a.gltf", file.gltf("a.bin"), "\"a.bin\" is missing", ErrorCode::file_access);
}

}  // namespace
}  // namespace sunder::io::testing
