// What a game would not draw is no matter.
#include "fbx_file.hpp"
#include "gltf_file.hpp"

#include <gmock/gmock.h>

namespace sunder::io::testing {
namespace {

using Names = std::vector<std::string>;

class Undrawable : public InFolder {
protected:
    /// An OBJ with a triangle for each name. They stand `spacing` apart.
    Model read_objects(const Names& names, const ReadOptions& options = {}, int spacing = 9) const {
        std::string text;
        int place = 0;
        for (const std::string& name : names) {
            const std::string z = std::to_string(place += spacing) + '\n';
            for (const char* corner : {"v 0 0 ", "v 1 0 ", "v 0 1 "}) {
                text += corner + z;
            }
            text += "o " + name + "\nf -3 -2 -1\n";
        }
        return read("a.obj", text, options);
    }

    static Names kept(const Model& model) {
        Names names;
        for (const Part& part : model.parts) {
            names.push_back(model.node_paths.at(part.tag).back());
        }
        return names;
    }

    static std::vector<Undrawn> reasons(const Model& model) {
        std::vector<Undrawn> all;
        all.reserve(model.left_out.size());
        for (const LeftOutNode& node : model.left_out) {
            all.push_back(node.reason);
        }
        return all;
    }
};

TEST_F(Undrawable, CollidersAreKnownByTheirNames) {
    for (const char* name :
         {"UCX_Rock_01", "UBX_Rock", "USP_Rock", "UCP_Rock", "ucx_rock", "props:UCX_Rock", "Rock-colonly",
          "Rock-convcolonly.001", "Rock_ColOnly", "Rock$colonly x", "Rock_grp UCX_Rock", "Rock-colonly_Cube.002"}) {
        const Model model = read_objects({name, "Rock"});
        EXPECT_EQ(kept(model), Names{"Rock"}) << name;
        EXPECT_EQ(reasons(model), std::vector{Undrawn::collision}) << name;
        EXPECT_THAT(model.warnings, ::testing::ElementsAre(::testing::HasSubstr(name)));
    }
    const Names drawn{"Rock-col", "Rock-convcol", "UCXRock", "protocolonly", "My_UCX_Rock"};
    EXPECT_EQ(kept(read_objects(drawn)), drawn);
    EXPECT_EQ(kept(read_objects({"Rock", "Lamp-noimp", "Floor-navmesh", "Wall-occonly"})), Names{"Rock"});
}

TEST_F(Undrawable, OnlyTheFinestLevelOfEachThingIsKept) {
    EXPECT_EQ(kept(read_objects({"Rock_LOD2", "Rock_LOD0", "rock_lod1.001"})), Names{"Rock_LOD0"});
    EXPECT_EQ(kept(read_objects({"Rock", "Rock_LOD1", "RockLOD2", "Rock.LOD_3"})), Names{"Rock"});
    EXPECT_EQ(kept(read_objects({"Rock_LOD0", "Tree_LOD2", "Tree_LOD10"})), (Names{"Rock_LOD0", "Tree_LOD2"}));
    EXPECT_EQ(kept(read_objects({"LOD0\ng door", "LOD1\ng door"})), Names{"door"});
    EXPECT_EQ(kept(read_objects({"Rock_LOD0 Rock_LOD_Group", "Rock_LOD1 Rock_LOD_Group"})).size(), 1U);
    EXPECT_EQ(kept(read_objects({"Trunk_LOD0", "Leaves_LOD0", "Tree_LOD1", "Billboard_LOD2"}, {}, 0)),
              (Names{"Trunk_LOD0", "Leaves_LOD0"}));
    const Names no_levels{"clod0", "clod1", "Rock_LOD0", "Rock_LOD1st", "Rock_LOD"};
    EXPECT_EQ(kept(read_objects(no_levels)), no_levels);
}

TEST_F(Undrawable, TheCallerCanBringOneBack) {
    const auto is_level = [](const Names& path) { return path.back() == "Rock_LOD1"; };
    const Model model = read_objects({"UCX_Rock", "Rock_LOD0", "Rock_LOD1"}, {.include = is_level});
    EXPECT_EQ(kept(model), (Names{"Rock_LOD0", "Rock_LOD1"}));
    EXPECT_EQ(reasons(model), std::vector{Undrawn::collision});
}

TEST_F(Undrawable, AFileOfNothingElseKeepsThem) {
    const Model model = read_objects({"UCX_Rock_0", "UCX_Rock_1"});
    EXPECT_EQ(kept(model).size(), 2U);
    EXPECT_THAT(model.warnings, ::testing::ElementsAre(::testing::HasSubstr("collision meshes are used")));
}

TEST_F(Undrawable, GltfMayHideNodesAndListLevels) {
    GltfFile file = GltfFile::square();
    file.json.update(Json::parse(R"({"extensionsRequired": ["KHR_node_visibility"], "scenes": [{"nodes": [0, 1, 3]}],
        "nodes": [{"mesh": 0, "name": "near", "extensions": {"MSFT_lod": {"ids": [3]}, "KHR_node_visibility": {}}},
                  {"children": [2], "extensions": {"KHR_node_visibility": {"visible": false}}},
                  {"mesh": 0, "extensions": {"KHR_node_visibility": {"visible": true}}}, {"mesh": 0}]})"));
    const Model model = read("a.glb", file.glb());
    EXPECT_EQ(kept(model), Names{"near"});
    EXPECT_EQ(reasons(model), (std::vector{Undrawn::hidden, Undrawn::coarser_level}));
}

TEST_F(Undrawable, FbxMayHideNodesAndGroupLevels) {
    const std::string hidden = property("Visibility", "Visibility", "0");
    FbxFile file;
    file.add_node(3, 0, "hidden", hidden);
    file.add_node(4, 3, "under it");
    file.add_node(5, 3, "by itself", property("Visibility Inheritance", "Visibility Inheritance", "0"));
    file.add_node(6, 0, "levels");
    file.add_node(7, 6, "near", hidden);
    file.add_node(8, 6, "far");
    file.add(9, R"(NodeAttribute: %, "NodeAttribute::", "LodGroup" {})");
    file.link(9, 6);
    for (const int node : {3, 4, 5, 7, 8}) {
        file.link(1, node);
    }
    const Model model = read("a.fbx", file.text());
    EXPECT_EQ(kept(model), (Names{"blade", "by itself", "near"}));
    EXPECT_EQ(reasons(model), (std::vector{Undrawn::hidden, Undrawn::hidden, Undrawn::coarser_level}));

    file.header = "Creator: \"Blender (stable FBX IO)\"\n";
    EXPECT_EQ(kept(read("a.fbx", file.text())), (Names{"blade", "under it", "by itself", "near"}));
}

}  // namespace
}  // namespace sunder::io::testing
