// Every way of storing a glTF mesh gives the geometry of the plain one.
#include "gltf_file.hpp"

#include <draco/compression/encode.h>
#include <draco/mesh/triangle_soup_mesh_builder.h>
#include <meshoptimizer.h>

#include <cmath>

namespace sunder::io::testing {
namespace {

class Gltf : public InFolder {
protected:
    Model read_file() const { return read("model.glb", file.glb()); }
    Json& attribute(const char* semantic) { return file.primitive()["attributes"][semantic]; }

    GltfFile file = GltfFile::square();
};

TEST_F(Gltf, ReadsTextAndBinaryInAnyLetterCaseAndPath) {
    expect_triangles(read("MODEL.GLB", file.glb()), square_triangles());
    write("café b/a b+é.bin", file.binary);
    expect_triangles(read("café b/a é.Gltf", "\xEF\xBB\xBF" + file.gltf("a%20b+%C3%A9.bin")), square_triangles());
}

TEST_F(Gltf, ReadsAnEmbeddedBuffer) {
    const Model model = read("model.gltf", R"({"asset": {"version": "2.0"},
        "buffers": [{"byteLength": 9, "uri": "data:any/type;base64,AAAAAQAAAAEA"}],
        "bufferViews": [{"buffer": 0, "byteLength": 9}],
        "accessors": [{"bufferView": 0, "componentType": 5121, "type": "VEC3", "count": 3.0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}]})");
    expect_triangles(model, {{{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}}}});
}

TEST_F(Gltf, ReadsStripsAndFans) {
    file.primitive()["indices"] = file.add<std::uint8_t>("SCALAR", {1, 2, 0, 3, 3});
    file.primitive()["mode"] = 5;
    expect_triangles(read_file(), square_triangles());

    file.primitive().erase("indices");
    file.primitive()["mode"] = 6;
    expect_triangles(read_file(), square_triangles());
}

TEST_F(Gltf, ReadsInterleavedAccessors) {
    const std::size_t view = file.add_view(bytes_of<float>({9, 0, 0, 0, 9, 1, 0, 0, 9, 1, 1, 0, 9, 0, 1, 0}));
    file.json["bufferViews"][view]["byteStride"] = 16;
    file.json["accessors"][0].update({{"bufferView", view}, {"byteOffset", 4}});
    expect_triangles(read_file(), square_triangles());
}

TEST_F(Gltf, ReadsSparseAccessorsWithNoViewOfTheirOwn) {
    const auto make_sparse = [&](std::size_t accessor, const std::string& places, const std::string& values) {
        Json sparse{{"count", places.size()}};
        sparse["indices"] = {{"bufferView", file.add_view(places)}, {"componentType", 5121}};
        sparse["values"] = {{"bufferView", file.add_view(values)}};
        file.json["accessors"][accessor].erase("bufferView");
        file.json["accessors"][accessor]["sparse"] = sparse;
    };
    make_sparse(0, "\1\2\3", bytes_of<float>({1, 0, 0, 1, 1, 0, 0, 1, 0}));
    make_sparse(1, "\1\2\4\5", bytes_of<std::uint16_t>({1, 2, 2, 3}));
    expect_triangles(read_file(), square_triangles());
}

TEST_F(Gltf, Dequantises) {
    constexpr std::int16_t low = -32768;
    constexpr std::int16_t high = 32767;
    attribute("POSITION") =
        file.add<std::int16_t>("VEC3", {low, low, 0, high, low, 0, high, high, 0, low, high, 0}, true);
    file.json["nodes"][0].update({{"translation", {0.5, 0.5, 0}}, {"scale", {0.5, 0.5, 0.5}}});
    file.json["extensionsRequired"] = {"KHR_mesh_quantization"};
    expect_triangles(read_file(), square_triangles());
}

TEST_F(Gltf, DecodesMeshopt) {
    const std::vector<float> positions = file.values<float>(0);
    const std::vector<unsigned> indices{0, 1, 2, 0, 2, 3};
    std::vector<unsigned char> encoded(1024);
    const auto compress = [&](std::size_t view, std::size_t size, const char* mode, int count, int stride) {
        Json stream = file.json["bufferViews"][file.add_view(bytes_of(encoded).substr(0, size))];
        stream.update({{"mode", mode}, {"count", count}, {"byteStride", stride}});
        file.json["bufferViews"][view]["buffer"] = 1;
        file.json["bufferViews"][view]["extensions"]["EXT_meshopt_compression"] = stream;
    };
    compress(0, meshopt_encodeVertexBuffer(encoded.data(), encoded.size(), positions.data(), 4, 12), "ATTRIBUTES", 4,
             12);
    compress(1, meshopt_encodeIndexBuffer(encoded.data(), encoded.size(), indices.data(), 6), "TRIANGLES", 6, 2);
    file.json["buffers"][1] = Json::parse(R"({"byteLength": 9999,
        "extensions": {"EXT_meshopt_compression": {"fallback": true}}})");
    expect_triangles(read_file(), square_triangles());

    Json& stream = file.json["bufferViews"][0]["extensions"]["EXT_meshopt_compression"];
    stream["byteLength"] = 40;
    expect_refused("model.glb", file.glb(), "meshopt data that is damaged");
    stream["count"] = 1'000'000;
    expect_refused("model.glb", file.glb(), "count far past");
    stream["count"] = 1'000'000'000;
    expect_refused("model.glb", file.glb(), "8 GiB", ErrorCode::limit_exceeded);
    stream["byteStride"] = 3;
    expect_refused("model.glb", file.glb(), "invalid mode, filter, count or stride");
}

std::string draco_square(int method = draco::MESH_SEQUENTIAL_ENCODING) {
    const std::vector<Vec3> corners{{0, 0, 0}, {1, 0, 0}, {1, 1, 0}, {0, 1, 0}};
    draco::TriangleSoupMeshBuilder builder;
    builder.Start(2);
    const int positions = builder.AddAttribute(draco::GeometryAttribute::POSITION, 3, draco::DT_FLOAT32);
    for (std::uint32_t i = 0; i < 2; ++i) {
        builder.SetAttributeValuesForFace(positions, draco::FaceIndex(i), corners.data(), &corners[i + 1],
                                          &corners[i + 2]);
    }
    draco::Encoder encoder;
    encoder.SetEncodingMethod(method);
    draco::EncoderBuffer buffer;
    EXPECT_TRUE(encoder.EncodeMeshToBuffer(*builder.Finalize(), &buffer).ok());
    return {buffer.data(), buffer.size()};
}

TEST_F(Gltf, DecodesDraco) {
    Json& extension = file.primitive()["extensions"]["KHR_draco_mesh_compression"];
    extension = {{"bufferView", file.add_view(draco_square())}, {"attributes", {{"POSITION", 0}}}};
    file.json["accessors"][0].erase("bufferView");
    file.json["accessors"][1].erase("bufferView");
    expect_triangles(read_file(), square_triangles());

    extension["attributes"]["POSITION"] = 7;
    expect_refused("model.glb", file.glb(), "Draco data lacks");
    extension["bufferView"] = file.add_view(draco_square().substr(0, 20));
    expect_refused("model.glb", file.glb(), "Draco data that is damaged");
}

TEST_F(Gltf, CountsTheTrianglesOfADracoStreamBeforeDecodingIt) {
    // The accessors tell of one triangle, and the stream has two. It is cut short, so it could not be decoded.
    file.json["accessors"][1]["count"] = 3;
    file.json["accessors"][2] = {{"componentType", 5126}, {"type", "VEC3"}, {"count", 10'000'001}};
    file.json["nodes"][0]["extensions"]["EXT_mesh_gpu_instancing"]["attributes"]["SCALE"] = 2;
    for (const int method : {draco::MESH_SEQUENTIAL_ENCODING, draco::MESH_EDGEBREAKER_ENCODING}) {
        file.primitive()["extensions"]["KHR_draco_mesh_compression"] = {
            {"bufferView", file.add_view(draco_square(method).substr(0, 16))}, {"attributes", {{"POSITION", 0}}}};
        expect_refused("model.glb", file.glb(), "20 million", ErrorCode::limit_exceeded);
    }
}

TEST_F(Gltf, AppliesMorphWeightsOfTheNodeOrElseTheMesh) {
    file.primitive()["targets"][0]["POSITION"] = file.add<float>("VEC3", {0, 0, 4, 0, 0, 4, 0, 0, 4, 0, 0, 4});
    expect_triangles(read_file(), square_triangles());
    file.json["meshes"][0]["weights"] = {0.5};
    expect_triangles(read_file(), square_triangles({0, 0, 2}));
    file.json["nodes"][0]["weights"] = {0.25};
    expect_triangles(read_file(), square_triangles({0, 0, 1}));
}

TEST_F(Gltf, ShowsTheDefaultSceneAndSharesBuffersBetweenNodes) {
    file.json["nodes"] = Json::parse(R"([{"mesh": 0},
        {"name": "root", "children": [2, 3], "rotation": [0, 0, 0.70710678, 0.70710678]},
        {"name": "left", "mesh": 0, "translation": [5, 0, 0]},
        {"mesh": 0, "matrix": [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 7, 1]}])");
    file.json["scenes"][1]["nodes"] = {1};
    file.json["scene"] = 1;
    const Model model = read("model.glb", file.glb(), {.scale = 2});

    expect_triangles(model, {{{{0, 10, 0}, {0, 12, 0}, {-2, 12, 0}}},
                             {{{0, 10, 0}, {-2, 12, 0}, {-2, 10, 0}}},
                             {{{0, 0, 14}, {0, 2, 14}, {-2, 2, 14}}},
                             {{{0, 0, 14}, {-2, 2, 14}, {-2, 0, 14}}}});
    EXPECT_EQ(model.node_paths, (decltype(model.node_paths){{"root", "left"}, {"root", "node_3"}}));
    EXPECT_EQ(model.parts.at(0).name, "left");
    EXPECT_EQ(model.parts.at(1).tag, 1U);
    EXPECT_EQ(model.parts.at(0).positions.data(), model.parts.at(1).positions.data());
}

TEST_F(Gltf, ExpandsGpuInstances) {
    file.json["nodes"][0]["scale"] = {1, 1, 2};
    file.json["nodes"][0]["extensions"]["EXT_mesh_gpu_instancing"]["attributes"]["TRANSLATION"] =
        file.add<float>("VEC3", {0, 0, 1, 0, 0, 3});
    const auto first = square_triangles({0, 0, 2});
    const auto second = square_triangles({0, 0, 6});
    expect_triangles(read_file(), {first[0], first[1], second[0], second[1]});
}

TEST_F(Gltf, CarriesEveryChannel) {
    attribute("NORMAL") = file.add<std::int8_t>("VEC3", {0, 0, 127, 0, 0, 127, 0, 0, 127, 0, 127, 0}, true);
    attribute("TANGENT") = file.add<float>("VEC4", {1, 0, 0, 1, 1, 0, 0, 1, 1, 0, 0, 1, 1, 0, 0, -1});
    attribute("TEXCOORD_0") = file.add<float>("VEC2", {0, 0, 0, 0, 0, 0, 2, 3});
    attribute("TEXCOORD_1") = file.add<std::uint16_t>("VEC2", {0, 0, 0, 0, 0, 0, 65535, 0}, true);
    attribute("COLOR_0") = file.add<std::uint8_t>("VEC3", {0, 0, 0, 0, 0, 0, 0, 0, 0, 255, 0, 51}, true);
    const Model model = read_file();

    const Part& part = model.parts.at(0);
    EXPECT_EQ(part.normals[3], (Vec3{0, 1, 0}));
    EXPECT_EQ(part.tangents[3], (Vec4{1, 0, 0, -1}));
    EXPECT_EQ(part.uv_sets.at(0)[3], (Vec2{2, 3}));
    EXPECT_EQ(part.uv_sets.at(1)[3], (Vec2{1, 0}));
    EXPECT_EQ(part.color_sets.at(0)[3], (Vec4{1, 0, 0.2F, 1}));
}

TEST_F(Gltf, MakesFlatNormalsWhereThereAreNone) {
    attribute("POSITION") = file.add<float>("VEC3", {0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1});
    const Model model = read_file();
    const Part& part = model.parts.at(0);
    for (std::size_t corner = 0; corner < 6; ++corner) {
        EXPECT_EQ(part.normals[part.indices[corner]], (corner < 3 ? Vec3{0, 0, 1} : Vec3{1, 0, 0}));
    }
}

TEST_F(Gltf, MendsNormalsAndUvsThatAreNotNumbers) {
    attribute("NORMAL") = file.add<float>("VEC3", std::vector<float>(12, NAN));
    attribute("TEXCOORD_0") = file.add<float>("VEC2", std::vector<float>(8, INFINITY));
    const Model model = read_file();
    EXPECT_EQ(model.parts.at(0).normals[0], (Vec3{0, 0, 1}));
    EXPECT_EQ(model.parts.at(0).uv_sets.at(0)[0], Vec2{});
    EXPECT_EQ(model.warnings.size(), 2U);
}

template <class T>
std::vector<T> at_each_corner(const std::vector<T>& value) {
    std::vector<T> values;
    for (int corner = 0; corner < 4; ++corner) {
        values.insert(values.end(), value.begin(), value.end());
    }
    return values;
}

TEST_F(Gltf, PosesASkinAndIgnoresItsNodesTransform) {
    attribute("NORMAL") = file.add("VEC3", at_each_corner<float>({0, 0, 1}));
    attribute("TANGENT") = file.add("VEC4", at_each_corner<float>({0, 1, 0, -1}));
    attribute("JOINTS_0") = file.add("VEC4", at_each_corner<std::uint8_t>({0, 9, 9, 9}));
    attribute("WEIGHTS_0") = file.add("VEC4", at_each_corner<float>({1, 0, 0, 0}));
    file.json["nodes"] = Json::parse(R"([{"mesh": 0, "skin": 0, "translation": [100, 0, 0]},
        {"rotation": [1, 0, 0, 0], "translation": [0, 0, 5]}])");
    const auto inverse_bind = file.add<float>("MAT4", {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, -1, 0, 1});
    file.json["skins"][0] = {{"joints", {1}}, {"inverseBindMatrices", inverse_bind}};
    const Model model = read_file();

    expect_triangles(model, {{{{0, 1, 5}, {1, 1, 5}, {1, 0, 5}}}, {{{0, 1, 5}, {1, 0, 5}, {0, 0, 5}}}});
    EXPECT_EQ(model.parts.at(0).normals[0], (Vec3{0, 0, -1}));
    EXPECT_EQ(model.parts.at(0).tangents[0], (Vec4{0, -1, 0, -1}));
    EXPECT_EQ(model.parts.at(0).joints[0], (Joints{0, 0, 0, 0}));

    attribute("WEIGHTS_0") = file.add("VEC4", at_each_corner<float>({0.5F, 0.5F, 0, 0}));
    expect_refused("model.glb", file.glb(), "joint index out of range");
}

TEST_F(Gltf, PosesWithEightInfluencesAndKeepsTheStrongestFour) {
    attribute("JOINTS_0") = file.add("VEC4", at_each_corner<std::uint8_t>({0, 1, 2, 3}));
    attribute("JOINTS_1") = file.add("VEC4", at_each_corner<std::uint8_t>({4, 0, 0, 0}));
    attribute("WEIGHTS_0") = file.add("VEC4", at_each_corner<float>({0.04F, 0.24F, 0.12F, 0.12F}));
    attribute("WEIGHTS_1") = file.add("VEC4", at_each_corner<float>({0.48F, 0, 0, 0}));
    file.json["nodes"] = Json::parse(R"([{"mesh": 0, "skin": 0}, {"translation": [0, 0, 25]}, {}, {}, {}, {}])");
    file.json["skins"][0]["joints"] = {1, 2, 3, 4, 5};
    const Model model = read_file();

    expect_triangles(model, square_triangles({0, 0, 1}));
    EXPECT_EQ(model.parts.at(0).joints[0], (Joints{4, 1, 2, 3}));
    EXPECT_EQ(model.parts.at(0).weights[0], (Vec4{0.5F, 0.25F, 0.125F, 0.125F}));
}

}  // namespace
}  // namespace sunder::io::testing
