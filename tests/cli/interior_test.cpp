// The textures of cut faces in a GLB: each preset's own, and --interior.
#include "cli/command_test.hpp"

#include <sunder/interior.hpp>
#include <sunder/options.hpp>

#include <set>

namespace sunder::cli_test {
namespace {

/// One pixel of that grey, as a TGA.
std::string grey_tga(char level) {
    return std::string("\0\0\2\0\0\0\0\0\0\0\0\0\1\0\1\0\x18\0", 18) + std::string(3, level);
}

class Interiors : public CommandTest {
protected:
    /// A row of three unit cubes, a little apart.
    Interiors() {
        write_cubes("row.gltf", R"([
            {"name": "Row", "children": [1, 2, 3]},
            {"name": "A", "mesh": 0},
            {"name": "B=1", "mesh": 0, "translation": [2, 0, 0]},
            {"name": "C", "mesh": 0, "translation": [4, 0, 0]}])");
        write("ash.tga", grey_tga('a'));
        write("x=soot.tga", grey_tga('A'));
    }

    /// The name of the colour image of each cube's cut faces, from left to right, and of the modules after it.
    Words images_in(const std::string& name) const {
        const Json glb = read_glb(name);
        std::set<std::pair<int, std::string>> found;
        for (const Json& node : fragment_nodes(glb)) {
            for (const Json& primitive : primitives_of(glb, node)) {
                if (primitive["extras"]["sunder"]["surface"] != "cut") continue;
                const Json& material = glb["materials"][primitive["material"].get<std::size_t>()];
                const std::size_t texture = material.at("pbrMetallicRoughness").at("baseColorTexture").at("index");
                const Json& image = glb["images"][glb["textures"][texture]["source"].get<std::size_t>()];
                EXPECT_EQ(image["mimeType"], "image/png");
                found.emplace(node["translation"][0].get<int>() / 2, image["name"]);
            }
        }
        Words names;
        for (const auto& [cube, image] : found) {
            names.push_back(image);
        }
        return names;
    }

    Json shatter_row(Words options) const {
        options.insert(options.begin(), {"shatter", "row.gltf", "--pieces", "12", "-o", "out.glb"});
        return report(options);
    }
};

TEST_F(Interiors, APresetsTexturesAreTiledAtTheirSizeAndAreSmall) {
    shatter_row({"--material", "wood"});
    EXPECT_EQ(images_in("out.glb"), Words(3, "sunder_wood_color"));
    const Json glb = read_glb("out.glb");
    const float scale = 1 / interior_look(wood().material).tile_size;
    const Json& material = glb["materials"].back();
    for (const Json& texture : {material["normalTexture"], material["pbrMetallicRoughness"]["baseColorTexture"]}) {
        EXPECT_EQ(texture["extensions"]["KHR_texture_transform"]["scale"], Json({scale, scale}));
    }
    EXPECT_THAT(glb["extensionsUsed"], testing::Contains("KHR_texture_transform"));
    ASSERT_EQ(glb["images"].size(), 2U);
    for (const Json& image : glb["images"]) {
        EXPECT_LT(glb["bufferViews"][image["bufferView"].get<std::size_t>()]["byteLength"], 70'000);
    }
}

TEST_F(Interiors, EachNodeTakesANameOrAnImageAndKeepsItWhenStored) {
    const Words options = {"--interior", "B=1=x=soot.tga", "--interior", "C=bone", "--interior", "ash.tga"};
    shatter_row(options);
    EXPECT_EQ(images_in("out.glb"), (Words{"ash", "x=soot", "sunder_bone_color"}));

    Words line = {"bake", "row.gltf", "--pieces", "12", "-o", "row.sunder"};
    line.insert(line.end(), options.begin(), options.end());
    report(line);
    report({"shatter", "row.sunder", "-o", "stored.glb"});
    EXPECT_TRUE(read("stored.glb") == read("out.glb"));
}

TEST_F(Interiors, AnImageChangesNoFragmentAndIsHeldOnce) {
    const auto volumes = [&] {
        return column(column(column(fragment_nodes(read_glb("out.glb")), "extras"), "sunder"), "volume");
    };
    shatter_row({});
    const Json plain = volumes();
    shatter_row({"--interior", "A=ash.tga", "--interior", "C=ash.tga"});
    EXPECT_EQ(volumes(), plain);
    EXPECT_EQ(images_in("out.glb"), (Words{"ash", "sunder_stone_color", "ash"}));
    EXPECT_EQ(read_glb("out.glb")["images"].size(), 3U);
    EXPECT_EQ(read_glb("out.glb")["materials"].size(), 3U);
}

TEST_F(Interiors, ANameBringsItsColourUnlessOneIsGiven) {
    const auto red = [&] {
        return read_glb("out.glb")["materials"].back()["pbrMetallicRoughness"]["baseColorFactor"][0];
    };
    shatter_row({"--interior", "wood"});
    EXPECT_EQ(red(), wood().material.interior_color.x);
    shatter_row({"--interior", "wood", "--interior-color", "0.25,0,0"});
    EXPECT_EQ(red(), 0.25);
}

TEST_F(Interiors, AScriptGivesThemByNodeAndToEachModule) {
    write("a.json", R"({"bake": {"pieces": 12, "interior": {"C": "ash.tga"}}, "assembly": [
        {"model": "row.gltf", "bake": {"materials": {"A": {"material": "stone", "interior": "clay"}}}},
        {"model": "row.gltf", "at": [6, 0, 0], "bake": {"interior": "x=soot.tga"}}]})");
    report({"shatter", "a.json", "-o", "out.glb"});
    EXPECT_EQ(images_in("out.glb"),
              (Words{"sunder_clay_color", "sunder_stone_color", "ash", "x=soot", "x=soot", "ash"}));
}

TEST_F(Interiors, AFaultIsNamedAndNothingIsWritten) {
    write("text.png", "no picture");
    const auto refused = [&](const std::string& value, int status, const Words& texts) {
        expect_failure({"shatter", "row.gltf", "--interior", value, "-o", "out.glb"}, status, texts);
    };
    refused("A=gone.png", 1, {"gone.png", "No such file"});
    refused("A=text.png", 1, {"text.png", "PNG or JPEG"});
    refused("Z=ash.tga", 1, {"no node to give an interior matches", "Z"});
    refused("A=wod", 2, {"--interior takes an image, or one of stone", "wod"});
    refused("A=", 2, {"--interior takes an image"});
    write("a.json", R"({"model": "row.gltf", "bake": {"interior": {"A": 3}}, "events": []})");
    expect_failure({"play", "a.json", "-o", "out.glb"}, 1, {"bake.interior.A: takes an image"});
    EXPECT_THAT(files(), testing::Not(testing::Contains("out.glb")));
}

}  // namespace
}  // namespace sunder::cli_test
