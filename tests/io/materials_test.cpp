// Materials and textures, from a model's file to the GLB.
#include "gltf_file.hpp"

#include <sunder/io/glb.hpp>
#include <sunder/io/materials.hpp>

#include <stb_image.h>
#include <stb_image_write.h>

namespace sunder::io::testing {
namespace {

using Pixel = std::array<unsigned char, 4>;

void append_to_string(void* text, void* data, int size) {
    static_cast<std::string*>(text)->append(static_cast<const char*>(data), static_cast<std::size_t>(size));
}

/// With bytes after its end, which encoding it again would lose.
std::string png_of(const Pixel& pixel) {
    std::string bytes;
    stbi_write_png_to_func(append_to_string, &bytes, 1, 1, 4, pixel.data(), 0);
    return bytes + "untouched";
}

class Materials : public InFolder {
protected:
    /// Writes one triangle in the first part's slot, with no UVs.
    GltfFile written(const Model& model, bool one_sided = false) const {
        GlbFragment fragment;
        fragment.mesh.positions = fragment.collider.points = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}};
        fragment.mesh.indices = fragment.collider.indices = {0, 1, 2};
        fragment.mesh.primitives = {{Surface::skin, model.parts.at(0).slot, 0, 3, 0, 3}};
        fragment.mesh.primitives[0].one_sided = one_sided;
        EXPECT_TRUE(write_glb(path("out.glb"), {&fragment, 1}, model));
        return GltfFile::from_glb(contents_of(path("out.glb")));
    }

    Model read_obj(const std::string& material, const ReadOptions& options = {}) const {
        write("model/a b.mtl", "\xEF\xBB\xBFnewmtl Material #25\r\n" + material);
        return read("model/a.obj", "mtllib a b.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nusemtl Material #25\nf 1 2 3\n",
                    options);
    }

    static std::string first_image(const GltfFile& file) {
        return file.view_bytes(file.json.at("images").at(0).at("bufferView"));
    }

    const std::string png = png_of({200, 100, 50, 255});
};

TEST_F(Materials, PassThroughGltfUnchanged) {
    const Json appearance = Json::parse(R"({
        "materials": [{"name": "glass", "alphaCutoff": 0.5, "extras": {"empty": [], "none": null},
            "pbrMetallicRoughness": {"metallicFactor": 1, "baseColorTexture": {"index": 0}},
            "extensions": {"KHR_materials_unlit": {}, "KHR_materials_transmission": {"transmissionTexture":
                {"index": 0, "extensions": {"KHR_texture_transform": {"texCoord": 1, "scale": [2, 2]}}}}}}],
        "textures": [{"source": 0, "sampler": 0, "extensions": {"EXT_texture_webp": {"source": 1}}}],
        "samplers": [{"wrapS": 10497, "magFilter": 9728}]})");
    const std::string webp = "RIFF....WEBPVP8 ";
    GltfFile source = GltfFile::square();
    source.json.update(appearance);
    source.json["asset"]["copyright"] = "An artist";
    source.json["images"] = {{{"uri", "a.png"}}, {{"bufferView", source.add_view(webp)}, {"name", "small"}}};
    source.json["extensionsRequired"] = {"KHR_mesh_quantization", "KHR_texture_transform"};
    source.primitive()["material"] = 0;
    write("a.png", png);
    GltfFile file = written(read("a.glb", source.glb()));

    for (const auto& list : appearance.items()) {
        EXPECT_EQ(file.json[list.key()], list.value());
    }
    EXPECT_EQ(first_image(file), png);
    EXPECT_EQ(file.view_bytes(file.json["images"][1]["bufferView"]), webp);
    EXPECT_EQ(file.json["images"][1]["mimeType"], "image/webp");
    EXPECT_EQ(file.json["asset"]["copyright"], "An artist");
    EXPECT_EQ(file.json["extensionsRequired"], Json({"KHR_texture_transform"}));
    EXPECT_EQ(file.json["extensionsUsed"],
              Json({"EXT_texture_webp", "KHR_materials_transmission", "KHR_materials_unlit", "KHR_texture_transform",
                    "OMI_physics_body", "OMI_physics_shape"}));
    EXPECT_EQ(file.values<float>(file.primitive()["attributes"]["TEXCOORD_1"]), std::vector<float>(6));
}

TEST_F(Materials, AreGivenToAProgramThatDrawsThem) {
    GltfFile source = GltfFile::square();
    source.json.update(Json::parse(R"({
        "materials": [{"name": "leaf", "alphaMode": "MASK", "alphaCutoff": 0.25, "doubleSided": true,
            "pbrMetallicRoughness": {"baseColorFactor": [1, 0.5, 0, 1], "metallicFactor": 0, "baseColorTexture":
                {"index": 0, "extensions": {"KHR_texture_transform": {"offset": [0.5, 0], "scale": [2, 3]}}}}}],
        "textures": [{"source": 0, "sampler": 0}], "samplers": [{"wrapS": 33071, "wrapT": 33648}],
        "images": [{"uri": "leaf.png"}]})"));
    source.json["meshes"][0]["primitives"][0]["material"] = 0;
    write("leaf.png", png);
    const Model model = read("leaf.glb", source.glb());

    const SkinMaterial leaf = materials_of(model).at(model.parts.at(0).slot);
    EXPECT_EQ(leaf.name, "leaf");
    EXPECT_EQ(leaf.base_color.y, 0.5F);
    EXPECT_EQ(leaf.metallic, 0);
    EXPECT_EQ(leaf.roughness, 1);
    EXPECT_EQ(leaf.alpha_mode, AlphaMode::mask);
    EXPECT_EQ(leaf.alpha_cutoff, 0.25F);
    EXPECT_TRUE(leaf.double_sided);
    EXPECT_FALSE(leaf.normal_texture);

    const Texture texture = leaf.base_color_texture.value();
    EXPECT_EQ(texture.uv_transform, (std::array<float, 6>{2, 0, 0, 3, 0.5F, 0}));
    EXPECT_EQ(texture.wrap_u, Wrap::clamp);
    EXPECT_EQ(texture.wrap_v, Wrap::mirror);
    const Result<Image> image = decode_image(model, texture.image);
    ASSERT_TRUE(image);
    EXPECT_EQ(image->pixels, (std::vector<std::uint8_t>{200, 100, 50, 255}));
    EXPECT_FALSE(decode_image(model, texture.image + 1));
    EXPECT_TRUE(materials_of(Model{}).empty());
}

TEST_F(Materials, LoseOnlyTheTexturesThatCannotBeHad) {
    GltfFile source = GltfFile::square();
    source.json.update(Json::parse(R"({"images": [{"uri": "../far.png"}, {"uri": "broken.png"}, {"uri": "near.png"}],
        "textures": [{"source": 0}, {"source": 1}, {"source": 2}], "extensionsRequired": ["KHR_texture_transform"],
        "materials": [{"normalTexture": {"index": 0, "extensions": {"KHR_texture_transform": {}}},
                       "occlusionTexture": {"index": 1}, "emissiveTexture": {"index": 2}}]})"));
    write("far.png", png);
    write("model/broken.png", png.substr(0, 12));
    write("model/near.png", png);
    const Model model = read("model/a.glb", source.glb());

    ASSERT_EQ(model.warnings.size(), 2U);
    EXPECT_NE(model.warnings[0].find("outside the model's folder"), std::string::npos);
    EXPECT_NE(model.warnings[1].find("damaged"), std::string::npos);
    GltfFile file = written(model);
    EXPECT_EQ(file.json["materials"][0], Json::parse(R"({"emissiveTexture": {"index": 0}})"));
    EXPECT_EQ(file.json["textures"], Json::parse(R"([{"source": 0}])"));
    EXPECT_FALSE(file.json.contains("extensionsRequired"));
    EXPECT_EQ(file.json["materials"][file.primitive()["material"].get<std::size_t>()]["name"], "sunder_plain");

    EXPECT_EQ(written(read("model/a.glb", source.glb(), {.search = {path("")}})).json["images"].size(), 2U);
}

TEST_F(Materials, AreCopiedForAPrimitiveThatMustBeOneSided) {
    GltfFile file = written(read_obj("Kd 1 0 0\n"), true);
    Json copy = file.json["materials"][file.primitive()["material"].get<std::size_t>()];
    EXPECT_FALSE(copy.contains("doubleSided"));
    copy["doubleSided"] = true;
    EXPECT_EQ(copy, file.json["materials"][0]);
}

TEST_F(Materials, OfObjBecomeNonMetallic) {
    GltfFile file = written(read_obj("\tKd 0.5 0.25 1\r\n\tKe 0 1 0\r\n\tNs 250\r\n\td 0.5\r\n"));
    EXPECT_EQ(file.json["materials"], Json::parse(R"([{"name": "Material #25", "alphaMode": "BLEND",
        "doubleSided": true, "emissiveFactor": [0, 1, 0], "pbrMetallicRoughness":
        {"baseColorFactor": [0.5, 0.25, 1, 0.5], "metallicFactor": 0, "roughnessFactor": 0.5}}])"));
}

TEST_F(Materials, OfObjGoToTheirOwnFaces) {
    write("a.mtl", "newmtl red\nKd 1 0 0\nnewmtl caf\xE9\nKd 0 0 1\n");
    const Model model = read("a.obj",
                             "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\nusemtl caf\xE9\nf 1 2 3\nusemtl red\nf 1 2 3\n"
                             "g lid\nf 1 2 3\nmtllib a.mtl\n");
    GltfFile file = written(model);
    Json names;
    for (const Part& part : model.parts) {
        names.push_back(file.json["materials"][part.slot]["name"]);
    }
    EXPECT_EQ(names, Json({"DefaultMaterial", "caf\xEF\xBF\xBD", "red", "red"}));
}

TEST_F(Materials, FindATextureByItsNameUnderAnArtistsPath) {
    const std::string material = "Kd 0 0 0\nmap_Kd C:\\Users\\Zoé\\My Art\\old wood.PNG\n";
    const Model without = read_obj(material);
    EXPECT_EQ(without.warnings.size(), 1U);
    EXPECT_FALSE(written(without).json.contains("images"));

    for (const char* place :
         {"model/old wood.PNG", "model/Old Wood.png", "model/Textures/old wood.PNG", "searched/old wood.PNG"}) {
        write("searched/keep", "");
        write(place, png);
        GltfFile file = written(read_obj(material, {.search = {path("searched")}}));
        EXPECT_EQ(first_image(file), png) << place;
        EXPECT_EQ(file.json["materials"][0]["pbrMetallicRoughness"]["baseColorFactor"], Json({1, 1, 1, 1}));
        std::filesystem::remove(path(place));
    }
}

TEST_F(Materials, LoseOnlyTheFaultyLinesOfAnMtlFile) {
    write("model/a b.png", png);
    const Model model = read_obj("Ns 0,5\nKe spectral lamp.rfl\nd\nmap_kd -s 2 2 -clamp on a b.png\n");
    EXPECT_EQ(model.warnings.size(), 3U);
    GltfFile file = written(model);
    EXPECT_EQ(first_image(file), png);
    EXPECT_EQ(file.json["samplers"][0]["wrapS"], 33071);

    write("b.mtl", "map_Kd early.png\n");
    EXPECT_EQ(read("b.obj", "mtllib b.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n").warnings.size(), 1U);
}

TEST_F(Materials, TakeANameInQuotes) {
    write("model/old wood.png", png);
    EXPECT_EQ(first_image(written(read_obj("map_Kd \"old wood.png\"\n"))), png);
}

TEST_F(Materials, AreNotLostWithoutAWarning) {
    const std::vector<std::pair<std::string, std::string>> libraries{{"", "is in no MTL file"},
                                                                     {"newmtl Oak\n", "is in no MTL file"},
                                                                     {in_utf16("newmtl oak\n"), "UTF-16"},
                                                                     {"newmtl oak\nKd\u00A01 0 0\n", "no-break space"}};
    for (const auto& [library, cause] : libraries) {
        write("a.mtl", library);
        const Model model = read("a.obj", "mtllib a.mtl\nusemtl oak\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
        ASSERT_EQ(model.warnings.size(), 1U) << cause;
        EXPECT_NE(model.warnings[0].find(cause), std::string::npos) << model.warnings[0];
    }
}

TEST_F(Materials, ConvertOtherImagesToPng) {
    const Pixel pixel{10, 20, 30, 4};
    std::string tga;
    stbi_write_tga_to_func(append_to_string, &tga, 1, 1, 4, pixel.data());
    write("model/leaf.tga", tga);
    GltfFile file = written(read_obj("map_Kd leaf.tga\nmap_d leaf.tga\n"));
    EXPECT_EQ(file.json["materials"][0]["alphaMode"], "MASK");

    const std::string image = first_image(file);
    ASSERT_TRUE(image.starts_with("\x89PNG"));
    const std::vector<unsigned char> bytes(image.begin(), image.end());
    int width = 0;
    int height = 0;
    const std::unique_ptr<unsigned char, void (*)(void*)> decoded(
        stbi_load_from_memory(bytes.data(), static_cast<int>(bytes.size()), &width, &height, nullptr, 4),
        stbi_image_free);
    ASSERT_NE(decoded, nullptr);
    EXPECT_TRUE(std::equal(pixel.begin(), pixel.end(), decoded.get()));
}

TEST_F(Materials, TakeABumpMapOnlyIfItHoldsNormals) {
    write("model/bump.png", png_of({128, 128, 255, 255}));
    EXPECT_TRUE(written(read_obj("map_Bump -bm 1 bump.png\n")).json["materials"][0].contains("normalTexture"));
    write("model/bump.png", png_of({128, 128, 128, 255}));
    EXPECT_FALSE(written(read_obj("map_Bump -bm 1 bump.png\n")).json.contains("images"));
}

}  // namespace
}  // namespace sunder::io::testing
