// Presets, and a material for each node.
#include "cli/command_test.hpp"

#include <sunder/asset.hpp>
#include <sunder/options.hpp>

#include <map>
#include <set>

namespace sunder::cli_test {
namespace {

using testing::ElementsAre;
using testing::Pair;

class Materials : public CommandTest {
protected:
    /// A row of three unit cubes that touch.
    Materials() {
        write_cubes("house.gltf", R"([
            {"name": "House", "children": [1, 2]},
            {"name": "Wall", "mesh": 0},
            {"name": "Door", "children": [3, 4]},
            {"name": "Plank", "mesh": 0, "translation": [1, 0, 0]},
            {"name": "Bar=1", "mesh": 0, "translation": [2, 0, 0]}])");
    }

    /// The material of each part, given each of `choices` as a --material.
    Words names(const Words& choices, const std::string& model = "house.gltf") const {
        Words line = {"inspect", "--pieces", "3"};
        for (const std::string& choice : choices) {
            line.insert(line.end(), {"--material", choice});
        }
        line.push_back(model);
        const Json found = report(line);
        Words materials;
        for (const Json& part : found.at("source").at("parts")) {
            materials.push_back(part.at("material"));
        }
        return materials;
    }

    /// The material that the last cube has in the asset that these options bake.
    Material baked_material(Words options) const {
        options.insert(options.begin(), {"bake", "house.gltf", "--skip", "Wall", "--skip", "Plank", "-o", "a.sunder"});
        report(options);
        const std::string bytes = read("a.sunder");
        return Asset::load(std::as_bytes(std::span(bytes)))->fragments().front().material;
    }

    struct Totals {
        int pieces = 0;
        double mass = 0;
    };

    /// For each cube from the left, from a script with that `bake`.
    std::array<Totals, 3> played(const std::string& bake) const {
        write("script.json", R"({"model": "house.gltf", "events": [], "bake": )" + bake + "}");
        report({"play", "script.json", "-o", "out.glb"});
        const Json glb = read_glb("out.glb");
        const double island_x = glb.at("nodes").at(0).at("translation").at(0);
        std::array<Totals, 3> cubes;
        for (const Json& node : fragment_nodes(glb)) {
            Totals& cube = cubes.at(static_cast<std::size_t>(island_x + node["translation"][0].get<double>()));
            ++cube.pieces;
            cube.mass += node["extras"]["sunder"]["mass"].get<double>();
        }
        return cubes;
    }
};

TEST_F(Materials, EachPresetHasItsDensity) {
    const std::map<std::string, double> densities = {{"stone", 2400}, {"brick", 1900}, {"plaster", 800},
                                                     {"wood", 600},   {"glass", 2500}, {"clay", 2000},
                                                     {"metal", 7850}, {"flesh", 1050}, {"bone", 1900}};
    write("cube.obj", cube_obj);
    for (const auto& [name, density] : densities) {
        Json fragment = report({"inspect", "cube.obj", "--pieces", "1", "--material", name})["fragments"][0];
        EXPECT_NEAR(fragment["mass"], density, 0.1) << name;
        EXPECT_EQ(fragment["material"], name);
    }
}

TEST_F(Materials, EachStrengthReachesTheAsset) {
    const Material material =
        baked_material({"--stiffness", "1e9", "--tension", "2e6", "--compression", "3e6", "--shear", "4e6",
                        "--hardness", "5e8", "--fracture-energy", "6", "--tension-across", "7e5",
                        "--fracture-energy-across", "0.5", "--bullet-hole", "torn"});
    EXPECT_THAT(
        (std::array{material.stiffness, material.tension, material.compression, material.shear, material.hardness,
                    material.fracture_energy, material.tension_across, material.fracture_energy_across}),
        ElementsAre(1e9F, 2e6F, 3e6F, 4e6F, 5e8F, 6, 7e5F, 0.5F));
    EXPECT_EQ(material.bullet_hole, BulletHole::torn);
    EXPECT_EQ(baked_material({"--material", "wood", "--tension-across", "0"}).tension_across, 0);
}

TEST_F(Materials, ANodeTakesItsOwnAndTheRestThatOfEverything) {
    EXPECT_THAT(names({}), ElementsAre("default", "default", "default"));
    EXPECT_THAT(names({"Door=wood"}), ElementsAre("default", "wood", "wood"));
    EXPECT_THAT(names({"Bar=1=metal", "brick"}), ElementsAre("brick", "brick", "metal"));
}

TEST_F(Materials, TheLowestNodeWinsAndThenTheFullestPatternInAnyOrder) {
    const std::vector<std::pair<Words, Words>> cases = {
        {{"House=brick", "Door=wood", "B*=metal"}, {"brick", "wood", "metal"}},
        {{"*=clay", "Door=wood"}, {"clay", "wood", "wood"}},
        {{"P*=clay", "Pl*k=wood"}, {"default", "wood", "default"}},
        {{"Plank*=clay", "Plank=wood"}, {"default", "wood", "default"}},
        {{"*k=clay", "P*=wood"}, {"default", "wood", "default"}},
    };
    for (const auto& [choices, expected] : cases) {
        EXPECT_EQ(names(choices), expected);
        EXPECT_EQ(names({choices.rbegin(), choices.rend()}), expected);
    }
    EXPECT_THAT(names({"Wall=clay", "Wall=bone"}), ElementsAre("bone", "default", "default"));
}

TEST_F(Materials, ABadChoiceIsNamed) {
    expect_failure({"inspect", "house.gltf", "--material", "Roof=clay"}, 1, {"a material matches 'Roof'", "Plank"});
    expect_failure({"inspect", "house.gltf", "--material", "Door=oak"}, 2, {"--material takes one of", "'oak'"});
    report({"bake", "house.gltf", "-o", "house.sunder"});
    expect_failure({"inspect", "house.sunder", "--material", "Door=wood"}, 2, {"--material cannot apply"});
    write("script.json", R"({"model": "house.sunder", "bake": {"materials": {"Door": "wood"}}, "events": []})");
    expect_failure({"play", "script.json"}, 1, {"bake.materials: cannot apply"});
}

TEST_F(Materials, ANodeInheritsOnlyWhatNoPresetSets) {
    Material expected = material_of(wood());
    expected.grain_axis = {0, 1, 0};
    expected.style->pattern = Pattern::voronoi;
    expected.style->piece_size = 0.5F;
    expected.style->thickness = 0.25F;
    EXPECT_EQ(
        baked_material({"--material", "Door=wood", "--density", "9", "--relief", "1", "--bullet-hole", "clean",
                        "--pattern", "voronoi", "--piece-size", "0.5", "--thickness", "0.25", "--grain-axis", "0,1,0"}),
        expected);
}

TEST_F(Materials, ANodeIsHollowedWhateverItsMaterial) {
    Material expected = material_of(wood());
    expected.style->hollow = 0.25F;
    EXPECT_EQ(baked_material({"--hollow", "0.25", "--material", "Door=wood"}), expected);
    EXPECT_EQ(baked_material({"--hollow", "Bar=1=0.25", "--hollow", "0.1", "--material", "wood"}), expected);
    EXPECT_EQ(baked_material({"--hollow", "House=0.25", "--material", "Door=wood"}), expected);
    EXPECT_EQ(baked_material({"--material", "House=wood", "--hollow", "Door=0.25", "--hollow", "*=0"}), expected);
    expect_failure({"inspect", "house.gltf", "--hollow", "Door=-1"}, 2, {"--hollow takes a number", "'Door=-1'"});
    expect_failure({"inspect", "house.gltf", "--hollow", "1e-6"}, 1, {"hollow must be 0, or at least"});

    const auto [wall, plank, bar] =
        played(R"({"pieces": 6, "hollow": 0.25, "materials": {"Plank": {"hollow": 0.1}, "Bar*": {"hollow": 0}}})");
    EXPECT_NEAR(wall.mass, 2400 * (1 - 0.125), 5);
    EXPECT_NEAR(plank.mass, 2400 * (1 - 0.512), 5);
    EXPECT_NEAR(bar.mass, 2400, 5);
}

TEST_F(Materials, AScriptGivesANodeItsOwnOptions) {
    const auto [wall, plank, bar] = played(R"({"material": "brick", "piece_size": 0.5, "materials": {
        "Plank": {"material": "wood", "density": 500, "pieces": 20}, "Bar*": {"pieces": 1, "relief": 0}}})");
    EXPECT_NEAR(wall.pieces, 8, 2);
    EXPECT_NEAR(wall.mass, 1900, 1);
    EXPECT_EQ(plank.pieces, 20);
    EXPECT_NEAR(plank.mass, 500, 1);
    EXPECT_EQ(bar.pieces, 1);
    EXPECT_NEAR(bar.mass, 1900, 1);
}

TEST_F(Materials, TheWindowHasNoFragmentOfBothStoneAndGlass) {
    for (const std::string pieces : {"2", "32", "300"}) {
        const Json found = report({"inspect", "builtin:window", "--pieces", pieces});
        EXPECT_EQ(found["islands"], 1);
        EXPECT_EQ(found["failed_audits"], 0);
        std::map<std::string, double> volumes;
        for (const Json& fragment : found["fragments"]) {
            const double volume = fragment["volume"];
            EXPECT_NEAR(fragment["mass"].get<double>() / volume, fragment["material"] == "glass" ? 2500 : 2400, 0.5);
            volumes[fragment["material"]] += volume;
        }
        EXPECT_THAT(volumes, ElementsAre(Pair("glass", testing::DoubleNear(1.25 * 0.006, 1e-6)),
                                         Pair("stone", testing::DoubleNear((6 - 1.25) * 0.3, 1e-5))));
    }
}

TEST_F(Materials, APresetForEverythingReplacesABuiltinsOwn) {
    EXPECT_THAT(names({"wall=brick"}, "builtin:window"), ElementsAre("brick", "glass"));
    EXPECT_THAT(names({"wood"}, "builtin:window"), ElementsAre("wood", "wood"));
}

TEST_F(Materials, EachHasItsOwnCutFacesFromItsSourceAndWhenStored) {
    const Words bake = {"house.gltf", "--material", "Plank=glass", "--material", "Bar*=flesh", "-o"};
    for (const auto& [command, output] : {std::pair{"shatter", "direct.glb"}, std::pair{"bake", "house.sunder"}}) {
        Words line = bake;
        line.insert(line.begin(), command);
        line.emplace_back(output);
        report(line);
    }
    report({"shatter", "house.sunder", "-o", "stored.glb"});
    EXPECT_TRUE(read("stored.glb") == read("direct.glb"));
    EXPECT_THAT(names({}, "house.sunder"), ElementsAre("default", "glass", "flesh"));

    const Json glb = read_glb("direct.glb");
    std::array<std::set<Json>, 3> interiors;
    for (const Json& node : fragment_nodes(glb)) {
        for (const Json& primitive : primitives_of(glb, node)) {
            if (primitive["extras"]["sunder"]["surface"] != "cut") continue;
            const Json& material = glb["materials"][primitive["material"].get<std::size_t>()];
            const Json& surface = material["pbrMetallicRoughness"];
            interiors.at(node["translation"][0].get<std::size_t>())
                .insert(Json{material["name"], surface["baseColorFactor"][1], surface["roughnessFactor"]});
        }
    }
    const auto only = [](const char* name, const BakeOptions& options, float roughness) {
        return std::set{Json{name, options.material.interior_color.y, roughness}};
    };
    EXPECT_EQ(interiors[0], only("sunder_interior", {}, 0.9F));
    EXPECT_EQ(interiors[1], only("sunder_interior_glass", glass(), 0.08F));
    EXPECT_EQ(interiors[2], only("sunder_interior_flesh", flesh(), 0.25F));
}

}  // namespace
}  // namespace sunder::cli_test
