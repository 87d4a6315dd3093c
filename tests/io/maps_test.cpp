// The metalness, roughness, opacity and placement of FBX and MTL materials, and the thickness of glass.
#include "fbx_file.hpp"
#include "gltf_file.hpp"

#include <sunder/io/glb.hpp>
#include <sunder/io/materials.hpp>

#include <gmock/gmock.h>

namespace sunder::io::testing {
namespace {

using Levels = std::vector<std::uint8_t>;

class Maps : public InFolder {
protected:
    /// One row of grey pixels.
    void write_grey(const std::string& name, const Levels& levels) const {
        write(name, "P5\n" + std::to_string(levels.size()) + " 1\n255\n" + bytes_of(levels));
    }

    Model from_mtl(const std::string& statements, const std::string& first_line = "") const {
        write("a.mtl", first_line + "\nnewmtl steel\n" + statements);
        return read("a.obj", "mtllib a.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nusemtl steel\nf 1 2 3\n");
    }

    struct FbxTexture {
        std::string driven;
        std::string file;
        std::string properties{};
    };

    Model from_fbx(const std::string& creator, const std::string& properties,
                   const std::vector<FbxTexture>& textures = {}) const {
        FbxFile file{.header = "Creator: \"" + creator + "\"\nSceneInfo: {\nProperties70: {\n" +
                               property("LastSaved|ApplicationName", "KString", '"' + creator + '"') + "}}"};
        file.add(3, "Material: %, \"Material::steel\", \"\" {\nProperties70: {\n" + properties + "}}");
        file.link(3, 2);
        int id = 4;
        for (const FbxTexture& texture : textures) {
            file.add(id, "Texture: %, \"Texture::\", \"\" {\nRelativeFilename: \"" + texture.file +
                             "\"\nProperties70: {\n" + texture.properties + "}}");
            file.link(id++, 3, texture.driven);
        }
        return read("a.fbx", file.text());
    }

    static SkinMaterial first(const Model& model) { return materials_of(model).at(0); }

    static Levels channel_of(const Model& model, const std::optional<Texture>& texture, std::size_t channel) {
        const Image image = *decode_image(model, texture.value().image);
        Levels levels;
        for (std::size_t at = channel; at < image.pixels.size(); at += 4) {
            levels.push_back(image.pixels[at]);
        }
        return levels;
    }

    /// Fails unless the colour map shows its point `to` at the mesh's `from`. V runs up in both, as in the file.
    static void expect_mapped(const Model& model, Vec2 from, Vec2 to) {
        const std::array<float, 6> m = first(model).base_color_texture.value().uv_transform;
        EXPECT_NEAR(m[0] * from.x + m[2] * (1 - from.y) + m[4], to.x, 1e-5);
        EXPECT_NEAR(m[1] * from.x + m[3] * (1 - from.y) + m[5], 1 - to.y, 1e-5);
    }
};

TEST_F(Maps, MetalnessAndRoughnessComeFromEachToolsOwnPlace) {
    const auto number = [](const std::string& name, const char* value) { return property(name, "Number", value); };
    const std::string phong = number("ReflectionFactor", "0.75") + number("ShininessExponent", "64");
    for (const Model& model :
         {from_mtl("Ns 9\nPm 0.75\nPr 0.2\n"), from_mtl("Ns 640\nKa 0.75 0.75 0.75\nillum 3\n", "# Blender 3.4.1"),
          from_fbx("Blender (stable FBX IO)", phong),
          from_fbx("FBX SDK", number("Maya|metallic", "0.75") + number("Maya|roughness", "0.2")),
          from_fbx("FBX SDK", number("3dsMax|Parameters|metalness", "0.75") +
                                  number("3dsMax|Parameters|roughness", "0.8") +
                                  number("3dsMax|Parameters|roughness_inv", "1"))}) {
        EXPECT_FLOAT_EQ(first(model).metallic, 0.75F);
        EXPECT_FLOAT_EQ(first(model).roughness, 0.2F);
    }
    EXPECT_EQ(first(from_fbx("FBX SDK", phong)).metallic, 0);
    EXPECT_EQ(first(from_fbx("Blender (stable FBX IO) - 2.76 (sub 0) - 3.6.2", phong)).metallic, 0);
    EXPECT_EQ(first(from_mtl("Ka 1 1 1\nillum 3\n")).metallic, 0);
}

TEST_F(Maps, MetalnessAndRoughnessMapsArePackedIntoOne) {
    write_grey("rough.pgm", {10, 200});
    write_grey("gloss.pgm", {245, 55});
    write_grey("metal.pgm", {90});
    for (const Model& model :
         {from_mtl("map_Pr rough.pgm\nmap_Pm metal.pgm\n"), from_mtl("map_Ns gloss.pgm\nmap_Pm metal.pgm\n"),
          from_mtl("map_Ns rough.pgm\nmap_refl metal.pgm\n", "# Blender MTL File"),
          from_fbx("Blender", "", {{"ShininessExponent", "rough.pgm"}, {"ReflectionFactor", "metal.pgm"}}),
          from_fbx("FBX SDK", "", {{"Maya|TEX_roughness_map", "rough.pgm"}, {"Maya|TEX_metallic_map", "metal.pgm"}})}) {
        const SkinMaterial material = first(model);
        EXPECT_EQ(channel_of(model, material.roughness_texture, 1), (Levels{10, 200}));
        EXPECT_EQ(channel_of(model, material.roughness_texture, 2), (Levels{90, 90}));
        EXPECT_EQ(material.metallic * material.roughness, 1);
        EXPECT_TRUE(model.warnings.empty());
    }
    const Model half_metal = from_mtl("map_Pr rough.pgm\nPm 0.5\n");
    EXPECT_EQ(channel_of(half_metal, first(half_metal).roughness_texture, 2), (Levels{255, 255}));
    EXPECT_EQ(first(half_metal).metallic, 0.5F);
}

TEST_F(Maps, AnOpacityMapBecomesTheAlphaOfTheColour) {
    write_grey("color.pgm", {30, 60});
    write_grey("holes.pgm", {0, 255});
    write_grey("haze.pgm", {100, 120});
    for (const Model& model :
         {from_mtl("map_Kd color.pgm\nmap_d holes.pgm\n"),
          from_fbx("Blender", "", {{"DiffuseColor", "color.pgm"}, {"TransparencyFactor", "holes.pgm"}})}) {
        EXPECT_EQ(first(model).alpha_mode, AlphaMode::mask);
        EXPECT_EQ(channel_of(model, first(model).base_color_texture, 0), (Levels{30, 60}));
        EXPECT_EQ(channel_of(model, first(model).base_color_texture, 3), (Levels{0, 255}));
    }
    const SkinMaterial hazy = first(from_mtl("Kd 1 0 0\nmap_d haze.pgm\n"));
    EXPECT_EQ(hazy.alpha_mode, AlphaMode::blend);
    EXPECT_EQ(hazy.base_color, (Vec4{1, 0, 0, 1}));
    EXPECT_EQ(first(from_mtl("map_Kd color.pgm\nmap_d color.pgm\n")).alpha_mode, AlphaMode::opaque);
}

TEST_F(Maps, InMayaWhiteIsClear) {
    write_grey("holes.pgm", {0, 255});
    const Model model = from_fbx("Maya", "", {{"TransparentColor", "holes.pgm"}});
    EXPECT_EQ(channel_of(model, first(model).base_color_texture, 3), (Levels{255, 0}));
}

TEST_F(Maps, APhysicalMaterialKeepsItsEmissionOpacityTilingAndSwitches) {
    write_grey("a.pgm", {0});
    const auto maya = [](const std::string& name, const char* value) { return property("Maya|" + name, "", value); };
    const Model model =
        from_fbx("Maya",
                 maya("base_color", "1,1,1") + maya("emissive", "1,0.5,0") + maya("opacity", "0.25") +
                     maya("emissive_intensity", "0.5") + maya("uv_scale", "4,2") + maya("use_normal_map", "0"),
                 {{"Maya|TEX_color_map", "a.pgm"}, {"Maya|TEX_normal_map", "a.pgm"}});
    EXPECT_EQ(first(model).emissive, (Vec3{0.5F, 0.25F, 0}));
    EXPECT_EQ(first(model).base_color.w, 0.25F);
    EXPECT_FALSE(first(model).normal_texture);
    expect_mapped(model, {1, 1}, {4, 2});

    const Model unlit = from_fbx("Blender", property("EmissiveFactor", "", "0"), {{"EmissiveColor", "a.pgm"}});
    EXPECT_EQ(first(unlit).emissive, Vec3{});
}

TEST_F(Maps, EmbeddedFilesOfOneNameStayApart) {
    FbxFile file;
    file.add(3, R"(Material: %, "Material::steel", "" {})");
    file.link(3, 2);
    // PGM files of one pixel, of 97 and of 98.
    for (const auto& [id, driven, content] :
         {std::tuple{4, "DiffuseColor", "UDUKMSAxCjI1NQph"}, {6, "EmissiveColor", "UDUKMSAxCjI1NQpi"}}) {
        file.add(id, R"(Texture: %, "Texture::", "" { RelativeFilename: "a.pgm" })");
        file.add(id + 1,
                 R"(Video: %, "Video::", "" { RelativeFilename: "a.pgm" Content: ")" + std::string(content) + "\"}");
        file.link(id, 3, driven);
        file.link(id + 1, id);
    }
    const Model model = read("a.fbx", file.text());
    EXPECT_EQ(channel_of(model, first(model).base_color_texture, 0), Levels{97});
    EXPECT_EQ(channel_of(model, first(model).emissive_texture, 0), Levels{98});
}

TEST_F(Maps, AreTiledTurnedAndOffsetAsTheirToolHadThem) {
    write_grey("a.pgm", {0});
    expect_mapped(from_mtl("map_Kd -s 4 2 1 -o 0.5 -0.25 0 a.pgm\n"), {1, 1}, {4.5F, 1.75F});

    const auto placed = [&](const char* creator, const char* scale, const char* angle) {
        const std::string properties = property("Scaling", "Vector", scale) + property("Rotation", "Vector", angle) +
                                       property("Translation", "Vector", "0.5,0,0");
        return from_fbx(creator, "", {{"DiffuseColor", "a.pgm", properties}});
    };
    expect_mapped(placed("FBX SDK", "4,2,1", "0,0,90"), {1, 1}, {-1.5F, 4});
    expect_mapped(placed("Blender", "0.25,0.5,1", "0,0,-1.5707963"), {1, 1}, {-1.5F, 4});
}

TEST_F(Maps, WhatCannotBeCarriedIsNamed) {
    using ::testing::ElementsAre;
    using ::testing::HasSubstr;
    write_grey("a.pgm", {0});
    write_grey("b.pgm", {0});
    EXPECT_THAT(from_mtl("map_Kd a.pgm\nmap_Ka a.pgm\nmap_Ks b.pgm\nPc 1\nPs 0\n").warnings,
                ElementsAre(HasSubstr("map_ks \"b.pgm\""), HasSubstr("loses its pc")));
    EXPECT_THAT(from_fbx("", "", {{"DisplacementColor", "b.pgm"}}).warnings,
                ElementsAre(HasSubstr("DisplacementColor")));
    EXPECT_THAT(from_mtl("map_Kd a.pgm\nmap_d -s 2 2 b.pgm\n").warnings, ElementsAre(HasSubstr("lays \"b.pgm\" as")));
}

TEST_F(Maps, GlassKeepsItsThicknessUnderItsNodesScale) {
    GltfFile file = GltfFile::square();
    file.json.update(Json::parse(R"({"scenes": [{"nodes": [0, 1, 2]}],
        "nodes": [{"mesh": 0, "scale": [0.25, 0.25, 0.25]}, {"mesh": 0, "scale": [-4, 4, 4]}, {"mesh": 1}],
        "materials": [{"extensions": {"KHR_materials_volume": {"thicknessFactor": 1, "attenuationDistance": 3}}}]})"));
    file.json["meshes"][1] = file.json["meshes"][0];
    file.primitive()["material"] = 0;
    const Model model = read("a.glb", file.glb(), {.scale = 2});
    ASSERT_TRUE(write_glb(path("out.glb"), {}, model));
    const Json materials = GltfFile::from_glb(contents_of(path("out.glb"))).json["materials"];

    const auto volume_of = [&](std::size_t part) {
        return materials.at(model.parts.at(part).slot)["extensions"]["KHR_materials_volume"];
    };
    EXPECT_NEAR(volume_of(0)["thicknessFactor"], 0.5, 1e-9);
    EXPECT_NEAR(volume_of(1)["thicknessFactor"], 8, 1e-9);
    EXPECT_EQ(volume_of(1)["attenuationDistance"], 6);
    EXPECT_EQ(model.parts.at(2).slot, materials.size());
}

}  // namespace
}  // namespace sunder::io::testing
