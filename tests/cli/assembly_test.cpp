// Scripts with an assembly: as what is played, and as the MODEL of every command.
#include "cli/command_test.hpp"

#include <set>

namespace sunder::cli_test {
namespace {

using testing::ElementsAre;
using testing::IsSupersetOf;
using testing::SizeIs;

class Assembly : public CommandTest {
protected:
    Assembly() { write("cube.obj", cube_obj); }

    void write_assembly(const std::string& name, const std::string& entries, const std::string& rest = "") const {
        write(name, R"({"assembly": [)" + entries + "]" + (rest.empty() ? "" : ", " + rest) + "}");
    }

    /// A cube with one material of that name, whose texture is a WebP with those bytes.
    void write_textured_cube(const std::string& name, const std::string& image) const {
        write_cubes(name + ".gltf", R"([{"mesh": 0, "name": ")" + name + R"("}])");
        write(name + ".webp", "RIFF....WEBPVP8 " + image);
        Json gltf = Json::parse(read(name + ".gltf"));
        gltf.update(Json::parse(R"({"materials": [{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}],
            "textures": [{"sampler": 0, "extensions": {"EXT_texture_webp": {"source": 0}}}], "samplers": [{}]})"));
        gltf["materials"][0]["name"] = gltf["samplers"][0]["name"] = name;
        gltf["images"][0] = {{"uri", name + ".webp"}, {"name", image}};
        gltf["meshes"][0]["primitives"][0]["material"] = 0;
        write(name + ".gltf", gltf.dump());
    }

    /// Two columns of two cubes, with a row of three across them.
    void write_gate(const std::string& rest) const {
        write_assembly("gate.json", R"(
            {"model": "cube.obj"}, {"model": "cube.obj", "at": [0, 1, 0]},
            {"model": "cube.obj", "at": [2, 0, 0]}, {"model": "cube.obj", "at": [2, 1, 1], "yaw": 90},
            {"model": "cube.obj", "at": [0, 2, 0], "bake": {"material": "wood"}},
            {"model": "cube.obj", "at": [1, 2, 0], "bake": {"material": "wood"}},
            {"model": "cube.obj", "at": [2, 2, 0], "bake": {"material": "wood"}})",
                       R"("bake": {"anchor": "ground", "pieces": 5}, )" + rest);
    }
};

/// For each module, the names of the materials of one kind of surface.
std::vector<std::set<std::string>> materials_by_module(const Json& glb, const std::string& surface) {
    std::vector<std::set<std::string>> names;
    for (const Json& node : fragment_nodes(glb)) {
        const std::size_t module = node["extras"]["sunder"]["module"];
        names.resize(std::max(names.size(), module + 1));
        for (const Json& primitive : primitives_of(glb, node)) {
            if (primitive["extras"]["sunder"]["surface"] != surface) continue;
            names[module].insert(glb["materials"][primitive["material"].get<std::size_t>()]["name"].get<std::string>());
        }
    }
    return names;
}

TEST_F(Assembly, PlacesTurnsAndBondsItsModules) {
    write("kit/block.obj", cube_obj);
    write_assembly("kit/a.json", R"({"model": "block.obj"}, {"model": "block.obj", "at": [1, 0, 1], "yaw": 90})",
                   R"("bake": {"pieces": 1})");
    const Json found = report({"inspect", "kit/a.json"});
    EXPECT_EQ(found["islands"], 1);
    EXPECT_NEAR(found["volume"], 2, 1e-5);
    // Counter-clockwise from above, +x turns to -z.
    EXPECT_THAT(column(found["fragments"], "center"), ElementsAre(Json{0.5, 0.5, 0.5}, Json{1.5, 0.5, 0.5}));
    EXPECT_THAT(column(found["fragments"], "module"), ElementsAre(0, 1));
    ASSERT_THAT(found["bonds"], SizeIs(1));
    EXPECT_NEAR(found["bonds"][0]["area"], 1, 0.01);
}

TEST_F(Assembly, BakesAModelOnceForEachSetOfOptions) {
    write_assembly("a.json", R"({"model": "cube.obj"}, {"model": "./cube.obj", "at": [1, 0, 0], "bake": {"pieces": 2}},
                                {"model": "cube.obj", "at": [2, 0, 0], "bake": {"seed": 9}})",
                   R"("bake": {"pieces": 2})");
    const Json found = report({"inspect", "a.json"});
    EXPECT_THAT(found["source"]["parts"], SizeIs(2));
    const Json digests = column(found["modules"], "digest");
    ASSERT_THAT(digests, SizeIs(3));
    EXPECT_EQ(digests[0], digests[1]);
    EXPECT_NE(digests[0], digests[2]);
}

TEST_F(Assembly, AnEntryOverridesTheDefaultsAndTheLineOverridesBoth) {
    write_assembly("a.json", R"({"model": "cube.obj"}, {"model": "cube.obj", "at": [1, 0, 0], "bake": {"pieces": 3}},
                                {"model": "cube.obj", "at": [2, 0, 0], "bake": {"material": "wood"}})",
                   R"("bake": {"pieces": 1, "material": "glass"})");
    const Json usual = report({"inspect", "a.json"});
    EXPECT_THAT(column(usual["modules"], "pieces"), ElementsAre(1, 3, 1));
    EXPECT_THAT(column(usual["fragments"], "material"), ElementsAre("glass", "glass", "glass", "glass", "wood"));

    const Json asked = report({"inspect", "a.json", "--pieces", "1", "--material", "metal", "--scale", "2"});
    EXPECT_THAT(column(asked["fragments"], "material"), ElementsAre("metal", "metal", "metal"));
    EXPECT_EQ(asked["source"]["bounds_max"], (Json{6, 2, 2}));
    EXPECT_NEAR(asked["volume"], 24, 1e-4);
}

TEST_F(Assembly, ASharedPatternNeedMatchInOnlyOneModule) {
    write_cubes("door.gltf", R"([{"mesh": 0, "name": "Door"}])");
    write_assembly("a.json", R"({"model": "cube.obj"}, {"model": "door.gltf", "at": [1, 0, 0]})",
                   R"("bake": {"pieces": 1, "materials": {"Do*": "wood"}})");
    const Json found = report({"inspect", "a.json"});
    EXPECT_THAT(column(found["fragments"], "material"), ElementsAre("default", "wood"));
    EXPECT_THAT(column(found["fragments"], "node"), ElementsAre("cube", "Door"));
    EXPECT_THAT(report({"inspect", "a.json", "--skip", "Door"})["modules"], SizeIs(1));
    expect_failure({"inspect", "a.json", "--keep", "Gate"}, 1, {"a.json: ", "'Gate'", "cube, Door"});
    expect_failure({"inspect", "a.json", "--skip", "*"}, 1, {"nothing is left"});
}

TEST_F(Assembly, AScriptAmongItsEntriesStandsForItsOwn) {
    write_assembly("sub/pair.json", R"({"model": "../cube.obj"}, {"model": "../cube.obj", "at": [1, 0, 0]})",
                   R"("bake": {"material": "wood"})");
    write_assembly("nested.json", R"({"model": "sub/pair.json"},
                                     {"model": "sub/pair.json", "at": [0, 1, 2], "yaw": 90, "bake": {"scale": 2}})",
                   R"("bake": {"pieces": 2, "material": "glass"})");
    write_assembly("flat.json", R"({"model": "cube.obj"}, {"model": "cube.obj", "at": [1, 0, 0]},
                                   {"model": "cube.obj", "at": [0, 1, 2], "yaw": 90, "bake": {"scale": 2}},
                                   {"model": "cube.obj", "at": [0, 1, 0], "yaw": 90, "bake": {"scale": 2}})",
                   R"("bake": {"pieces": 2, "material": "wood"})");
    EXPECT_EQ(report({"inspect", "nested.json"})["digest"], report({"inspect", "flat.json"})["digest"]);
}

TEST_F(Assembly, EachModuleKeepsItsMaterialsAndTextures) {
    write_textured_cube("oak", "grain");
    write_textured_cube("slate", "flakes");
    write_textured_cube("ash", "grain");
    report({"bake", "slate.gltf", "--pieces", "2", "--material", "stone", "-o", "slate.sunder"});
    write_assembly("a.json", R"({"model": "cube.obj", "bake": {"materials": {"*": "glass"}}},
                                {"model": "oak.gltf", "at": [1, 0, 0]}, {"model": "slate.sunder", "at": [2, 0, 0]},
                                {"model": "ash.gltf", "at": [3, 0, 0]})",
                   R"("bake": {"pieces": 2, "material": "wood"})");
    report({"shatter", "a.json", "-o", "a.glb"});
    const Json glb = read_glb("a.glb");
    const auto only = [](const std::string& name) { return std::set{name}; };
    EXPECT_THAT(materials_by_module(glb, "skin"),
                ElementsAre(only("DefaultMaterial"), only("oak"), only("slate"), only("ash")));
    EXPECT_THAT(materials_by_module(glb, "cut"),
                ElementsAre(only("sunder_interior_glass"), only("sunder_interior_wood"), only("sunder_interior_stone"),
                            only("sunder_interior_wood")));

    EXPECT_THAT(glb["images"], SizeIs(2 + 3 * 2)) << "of the skins, and of three interiors";
    for (const Json& material : glb["materials"]) {
        const auto index = "/pbrMetallicRoughness/baseColorTexture/index"_json_pointer;
        if (!material.contains(index) || material.contains("normalTexture")) continue;
        const Json& texture = glb["textures"][material[index].get<std::size_t>()];
        const Json& image = glb["images"][texture["extensions"]["EXT_texture_webp"]["source"].get<std::size_t>()];
        EXPECT_EQ(image["name"], material["name"] == "slate" ? "flakes" : "grain");
        EXPECT_EQ(glb["samplers"][texture["sampler"].get<std::size_t>()]["name"], material["name"]);
    }

    // Once stored, it writes the same bytes, and can be a module in its turn.
    report({"bake", "a.json", "-o", "a.sunder"});
    report({"shatter", "a.sunder", "-o", "stored.glb"});
    EXPECT_TRUE(read("stored.glb") == read("a.glb"));
    write_assembly("b.json", R"({"model": "ash.gltf", "bake": {"pieces": 1}}, {"model": "a.sunder", "at": [0, 1, 0]})");
    report({"shatter", "b.json", "-o", "b.glb"});
    EXPECT_THAT(materials_by_module(read_glb("b.glb"), "skin"),
                ElementsAre(only("ash"), only("DefaultMaterial"), only("oak"), only("slate"), only("ash")));
    EXPECT_THAT(column(report({"inspect", "b.json"})["fragments"], "node"),
                ElementsAre("ash", "cube", "cube", "oak", "oak", "slate", "slate", "ash", "ash"));
}

TEST_F(Assembly, TheGroundHoldsOnlyItsFootHoweverTallItIs) {
    std::string entries = R"({"model": "cube.obj"})";
    for (int level = 1; level < 120; ++level) {
        entries += R"(, {"model": "cube.obj", "at": [0, )" + std::to_string(level) + ", 0]}";
    }
    write_assembly("a.json", entries, R"("bake": {"pieces": 1, "anchor": "ground"},
        "events": [{"tick": 0, "slice": {"at": [0, 0.5, 0], "normal": [0, 1, 0]}}])");
    EXPECT_NEAR(report({"play", "a.json"})["events"][0]["detached_mass"], 119.5 * 2400, 1);
}

TEST_F(Assembly, CutsCrossItsJointsAndAStoredOnePlaysAlike) {
    const std::string events = R"("events": [
        {"tick": 0, "bore": {"from": [-1, 2.5, 0.5], "to": [4, 2.5, 0.5], "radius": 0.05, "flare": 0}},
        {"tick": 1, "bullet": {"from": [0.5, 4, 0.2], "to": [0.5, -1, 0.2], "radius": 0.003, "energy": 1e7}},
        {"tick": 2, "burst": {"at": [2.5, 1, 1], "radius": 0.2, "pieces": 6}},
        {"tick": 3, "explosion": {"at": [0, 1, 0], "radius": 0.3, "energy": 1e4}},
        {"tick": 4, "snapshot": {"with_asset": true}},
        {"tick": 5, "slice": {"at": [0, 1.5, 0], "normal": [0, 1, 0]}},
        {"tick": 6, "settle": {}}])";
    write_gate(events);
    const Json fresh = report({"play", "gate.json", "-o", "fresh.glb"});
    const Json& played = fresh["events"];
    const double channel = 3 * 3.1416 * 0.05 * 0.05;
    EXPECT_THAT(played[0]["removed"].get<double>(),
                testing::AllOf(testing::Gt(0.5 * channel), testing::Lt(1.1 * channel)));
    EXPECT_NEAR(played[1]["depth"], 3, 0.01);
    EXPECT_GT(played[2]["fragments"], played[1]["fragments"]);
    EXPECT_GT(played[3]["detached"], 0);
    EXPECT_GT(played[5]["detached_mass"], 2400);

    report({"bake", "gate.json", "-o", "gate.sunder"});
    write("stored.json", R"({"model": "gate.sunder", )" + events + "}");
    EXPECT_EQ(report({"play", "stored.json", "-o", "stored.glb"})["digest"], fresh["digest"]);
    EXPECT_TRUE(read("stored.glb") == read("fresh.glb"));
    write("named.json", R"({"model": "gate.json", "bake": {"threads": 1}, )" + events + "}");
    EXPECT_EQ(report({"play", "named.json"})["digest"], fresh["digest"]);
}

TEST_F(Assembly, HasNoCoarserFrontierAndTakesAnImpact) {
    write_gate(R"("frontier": 2, "events": [{"tick": 0, "impact": {"at": [1.5, 3, 0.5], "pieces": 2}}])");
    const Json played = report({"play", "gate.json"});
    EXPECT_EQ(played["fragments"], report({"inspect", "gate.json"})["pieces"]);
    EXPECT_GE(played["islands"], 2);
}

TEST_F(Assembly, IsAModelToModesAndNoGraph) {
    write_gate(R"("events": [])");
    const Json found = report({"modes", "gate.json", "--pieces", "1", "--count", "2"});
    EXPECT_EQ(found["cells"], 7);
    EXPECT_THAT(found["modes"], SizeIs(2));
}

TEST_F(Assembly, AModelWithARigStandsInItAsAStatue) {
    write_assembly("a.json", R"({"model": "cube.obj", "at": [-0.5, -1, -0.5]},
                                {"model": "builtin:mannequin", "bake": {"animation": "walk", "time": 0.3}})",
                   R"("bake": {"pieces": 4})");
    const Json found = report({"inspect", "a.json"});
    EXPECT_THAT(found["animations"], SizeIs(0));
    EXPECT_THAT(column(found["fragments"], "node"), IsSupersetOf({"cube", "body", "hat"}));
}

TEST_F(Assembly, ABuiltInBuildingTakesOptionsAsOneSubject) {
    const Json found = report({"inspect", "builtin:house", "--pieces", "300", "--material", "glass=metal", "--skip",
                               "stack", "--skip", "cap"});
    EXPECT_NEAR(found["pieces"], 300, 90);
    EXPECT_EQ(found["islands"], 1);
    EXPECT_EQ(found["failed_audits"], 0);
    std::set<std::string> panes;
    for (const Json& fragment : found["fragments"]) {
        EXPECT_NE(fragment["node"], "stack");
        if (fragment["node"] == "glass") panes.insert(fragment["material"].get<std::string>());
    }
    EXPECT_THAT(panes, ElementsAre("metal"));
    expect_failure({"inspect", "builtin:house", "--site", "0,0,0"}, 1, {"builtin:house: ", "takes no sites"});
    expect_failure({"inspect", "builtin:castle"}, 1, {"range, house, tower, bridge"});
}

TEST_F(Assembly, ABadEntryIsNamed) {
    const auto expect_refused = [&](const std::string& entry, const std::string& message) {
        write_assembly("a.json", R"({"model": "cube.obj"}, )" + entry, R"("bake": {"pieces": 1})");
        expect_failure({"play", "a.json"}, 1, {"sunder: a.json: assembly[1]" + message});
    };
    expect_refused(R"({"at": [0, 0, 0]})", ".model: is missing");
    expect_refused(R"({"model": "cube.obj", "at": [0, 0]})", ".at: takes three numbers");
    expect_refused(R"({"model": "cube.obj", "yaw": "90"})", ".yaw: takes a number");
    expect_refused(R"({"model": "cube.obj", "pitch": 90})", ".pitch: unknown key");
    expect_refused(R"({"model": "cube.obj", "bake": {"anchor": "ground"}})", ".bake.anchor: is the whole assembly's");
    expect_refused(R"({"model": "cube.obj", "bake": {"skinned": true}})", ".bake.skinned: an assembly cannot hold");
    expect_refused(R"({"model": "cube.obj", "bake": {"keep": "Door"}})", ": cube.obj: no node to keep matches");
    expect_refused(R"({"model": "cube.obj", "at": [0, 2e5, 0]})", ": stands farther from the origin than the limit");
    expect_refused(R"({"model": "absent.obj"})", ": absent.obj: cannot be read");
    expect_refused(R"({"model": "builtin:teapot"})", ": builtin:teapot: no built-in subject");
    expect_refused(R"({"model": "./a.json"})", ": ./a.json: an assembly cannot include itself");

    write_assembly("b.json", R"({"model": "a.json"})");
    expect_refused(R"({"model": "b.json"})", ": b.json: assembly[0]: a.json: an assembly cannot include itself");
    write("b.json", R"({"model": "cube.obj", "events": []})");
    expect_refused(R"({"model": "b.json"})", ": b.json: only a script with an assembly");

    report({"bake", "builtin:mannequin", "--skinned", "--pieces", "3", "-o", "man.sunder"});
    expect_refused(R"({"model": "man.sunder"})", ": man.sunder: is skinned");
    expect_refused(R"({"model": "man.sunder", "bake": {"seed": 1}})", ": seed cannot apply to man.sunder");
}

TEST_F(Assembly, ABadWholeIsRefused) {
    write_assembly("a.json", "");
    expect_failure({"inspect", "a.json"}, 1, {"a.json: assembly: is empty"});
    write_assembly("a.json", R"({"model": "cube.obj"})", R"("model": "cube.obj")");
    expect_failure({"inspect", "a.json"}, 1, {"assembly: takes the place of model"});
    write_assembly("a.json", R"({"model": "cube.obj"})", R"("bake": {"pieces": 1, "anchor": [5, 5, 5, 6, 6, 6]})");
    expect_failure({"inspect", "a.json"}, 1, {"a.json: the anchor 5,5,5,6,6,6 touches nothing"});
}

TEST_F(Assembly, ItsDepthAndItsCountAreLimited) {
    const auto write_chain = [&](int length, int copies) {
        for (int link = 0; link < length; ++link) {
            const Json entry = {{"model", link + 1 < length ? std::to_string(link + 1) + ".json" : "cube.obj"}};
            write(std::to_string(link) + ".json", Json{{"assembly", std::vector<Json>(copies, entry)}}.dump());
        }
    };
    write_chain(16, 1);
    EXPECT_EQ(report({"inspect", "0.json", "--pieces", "1"})["pieces"], 1);
    write_chain(17, 1);
    expect_failure({"inspect", "0.json"}, 1, {"16.json: is nested deeper than the limit of 16"});
    write_chain(8, 100);
    expect_failure({"inspect", "0.json"}, 1, {"past the limit of 16,384 modules"});
    write_chain(2, 120);
    expect_failure({"inspect", "0.json", "--pieces", "80"}, 1, {"past the limit of 1 million fragments"});
}

TEST_F(Assembly, NoModuleIsOverwritten) {
    report({"shatter", "cube.obj", "--pieces", "1", "-o", "block.glb"});
    const std::string block = read("block.glb");
    write_assembly("inner.json", R"({"model": "block.glb"})");
    write_assembly("a.json", R"({"model": "inner.json"})", R"("bake": {"anchor": "ground"})");
    for (const char* command : {"shatter", "play", "stress"}) {
        expect_failure({command, "a.json", "-o", "block.glb"}, 1, {"block.glb: it is also an input"});
    }
    EXPECT_TRUE(read("block.glb") == block);
}

}  // namespace
}  // namespace sunder::cli_test
