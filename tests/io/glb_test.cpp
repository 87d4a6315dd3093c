// The GLB of fragments: its layout, its validity, and how it reaches the disk.
#include "gltf_file.hpp"

#include <sunder/io/glb.hpp>

#include <sys/resource.h>

#include <cmath>
#include <csignal>

namespace sunder::io::testing {
namespace {

/// A tetrahedron with each face a primitive of its own, of each kind of surface in turn.
GlbFragment tetrahedron(std::uint32_t id) {
    GlbFragment fragment{.id = FragmentId{id}, .island = IslandId{3}, .volume = 0.25F, .mass = {.mass = 8}};
    fragment.collider.points = {{0, 0, 0}, {1, 0, 0}, {0, 2, 0}, {0, 0, 3}};
    fragment.collider.indices = {0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3};

    Mesh& mesh = fragment.mesh;
    mesh.origin = {static_cast<float>(id), 5, 6};
    for (const std::uint32_t corner : fragment.collider.indices) {
        mesh.indices.push_back(static_cast<std::uint32_t>(mesh.positions.size()));
        mesh.positions.push_back(fragment.collider.points[corner]);
    }
    mesh.normals.assign(12, {0, 0, 1});
    mesh.tangents.assign(12, {1, 0, 0, 1});
    mesh.uv_sets.assign(2, std::vector<Vec2>(12, {0.5F, 0.25F}));
    mesh.color_sets.assign(1, std::vector<Vec4>(12, {1, 1, 1, 1}));
    for (const Surface surface : {Surface::skin, Surface::cut, Surface::patch, Surface::sheet}) {
        const auto first = static_cast<std::uint32_t>(3 * mesh.primitives.size());
        mesh.primitives.push_back({surface, 0, first, 3, first, 3});
    }
    return fragment;
}

class Glb : public InFolder {
protected:
    GltfFile written(const Model& model = {}, const GlbOptions& options = {}) const {
        const Status status = write_glb(path("out.glb"), fragments, model, options);
        if (!status) throw std::runtime_error(status.error().message);
        return GltfFile::from_glb(contents_of(path("out.glb")));
    }

    void expect_old_file_kept(const Status& status, ErrorCode code) const {
        ASSERT_FALSE(status);
        EXPECT_EQ(status.error().code, code);
        EXPECT_TRUE(status.error().message.starts_with(path("out.glb").string() + ": "));
        EXPECT_EQ(contents_of(path("out.glb")), "old");
        EXPECT_EQ(std::distance(std::filesystem::directory_iterator(path("")), {}), 1);
    }

    std::vector<GlbFragment> fragments{tetrahedron(7), tetrahedron(9)};
};

TEST_F(Glb, MakesEachFragmentABodyWithChildrenForItsMeshAndCollider) {
    fragments[0].anchored = true;
    GltfFile file = written({}, {.bonds = {{FragmentId{7}, FragmentId{9}, 0.5F}}});
    EXPECT_EQ(file.json["scenes"][0]["nodes"], Json({0, 3}));
    EXPECT_EQ(file.json["scenes"][0]["extras"]["sunder"]["bonds"], Json::parse("[[7, 9, 0.5]]"));
    EXPECT_EQ(file.json["nodes"][0]["extensions"]["OMI_physics_body"]["motion"]["type"], "static");
    EXPECT_EQ(file.json["nodes"][3], Json::parse(R"({"name": "fragment_9", "translation": [9, 5, 6],
        "children": [4, 5], "extras": {"sunder": {"fragment": 9, "island": 3, "volume": 0.25, "mass": 8}},
        "extensions": {"OMI_physics_body": {"motion": {"type": "dynamic", "mass": 8}}}})"));
    EXPECT_EQ(file.json["nodes"][4], Json::parse(R"({"name": "fragment_9_mesh", "mesh": 2})"));
    EXPECT_EQ(file.json["nodes"][5], Json::parse(R"({"name": "fragment_9_collider",
        "extensions": {"OMI_physics_body": {"collider": {"shape": 1}}}})"));
    EXPECT_EQ(file.json["extensions"]["OMI_physics_shape"]["shapes"][1],
              Json::parse(R"({"type": "convex", "convex": {"mesh": 3}})"));
    EXPECT_EQ(file.json["extensionsUsed"], Json({"OMI_physics_body", "OMI_physics_shape"}));
    EXPECT_FALSE(file.json.contains("extensionsRequired"));

    const Json& collider = file.json["meshes"][3]["primitives"][0];
    EXPECT_EQ(file.values<std::uint16_t>(collider["indices"]),
              (std::vector<std::uint16_t>{0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3}));
    const Json& positions = file.json["accessors"][collider["attributes"]["POSITION"].get<std::size_t>()];
    EXPECT_EQ(positions["min"], Json({0, 0, 0}));
    EXPECT_EQ(positions["max"], Json({1, 2, 3}));
}

TEST_F(Glb, CanMakeEachIslandOneBody) {
    fragments[1].anchored = true;
    fragments.push_back(tetrahedron(2));
    fragments[2].island = IslandId{4};
    GltfFile file = written({}, {.body_per_island = true});
    const Json& nodes = file.json["nodes"];
    EXPECT_EQ(file.json["scenes"][0]["nodes"], Json({0, 7}));
    EXPECT_EQ(nodes[0], Json::parse(R"({"name": "island_3", "translation": [8, 5, 6], "children": [1, 3, 4, 6],
        "extensions": {"OMI_physics_body": {"motion": {"type": "static", "mass": 16}}}})"));
    EXPECT_EQ(nodes[4], Json::parse(R"({"name": "fragment_9", "translation": [1, 0, 0], "children": [5],
        "extras": {"sunder": {"fragment": 9, "island": 3, "volume": 0.25, "mass": 8}}})"));
    EXPECT_EQ(nodes[6], Json::parse(R"({"name": "fragment_9_collider", "translation": [1, 0, 0],
        "extras": {"sunder": {"collider_of": 9}}, "extensions": {"OMI_physics_body": {"collider": {"shape": 1}}}})"));
    EXPECT_EQ(nodes[7]["extensions"]["OMI_physics_body"]["motion"], Json::parse(R"({"type": "dynamic", "mass": 8})"));
}

TEST_F(Glb, MarksAPlug) {
    fragments[1].ejecta = true;
    GltfFile file = written();
    EXPECT_FALSE(file.json["nodes"][0]["extras"]["sunder"].contains("ejecta"));
    EXPECT_EQ(file.json["nodes"][3]["name"], "plug_9");
    EXPECT_EQ(file.json["nodes"][3]["extras"]["sunder"],
              Json::parse(R"({"fragment": 9, "island": 3, "volume": 0.25, "mass": 8, "ejecta": true})"));
}

TEST_F(Glb, ReadsBackAsTheSameTrianglesAndIsWrittenAlikeEachTime) {
    const std::string first = written().glb();
    EXPECT_EQ(written().glb(), first);

    Model expected;
    for (const GlbFragment& fragment : fragments) {
        Part& part = expected.parts.emplace_back(Part{fragment.mesh.positions, fragment.mesh.indices});
        std::memcpy(&part.transform[12], &fragment.mesh.origin, sizeof(Vec3));
    }
    expect_triangles(read("copy.glb", contents_of(path("out.glb"))), triangles_of(expected), 0);
}

TEST_F(Glb, AddsOneInteriorMaterialAndOnePlain) {
    GltfFile file = written({}, {.material = {.interior_color = {0.5F, 0.25F, 0}}, .interior_roughness = 0.75F});
    Json surfaces;
    for (const Json& primitive : file.json["meshes"][2]["primitives"]) {
        surfaces[primitive["extras"]["sunder"]["surface"]] = primitive["material"];
    }
    EXPECT_EQ(surfaces, Json::parse(R"({"skin": 0, "cut": 1, "patch": 1, "sheet": 0})"));
    EXPECT_EQ(file.json["materials"].size(), 2U);
    EXPECT_EQ(file.json["materials"][1]["pbrMetallicRoughness"],
              Json::parse(R"({"baseColorFactor": [0.5, 0.25, 0, 1], "metallicFactor": 0, "roughnessFactor": 0.75})"));

    file = written({}, {.material = {.bleeds = true}});
    EXPECT_LT(file.json["materials"][1]["pbrMetallicRoughness"]["roughnessFactor"], 0.3);
}

TEST_F(Glb, GivesASlotItsOwnInteriorAndTheRestTheUsualOne) {
    fragments[0].mesh.primitives[1].slot = 2;
    fragments[0].mesh.primitives[2].slot = 5;
    GlbOptions options{.interiors = {{2, {"ice", {.interior_color = {0, 0.5F, 1}}, 0.125F}}}};
    GltfFile file = written({}, options);
    const auto material_of_primitive = [&](std::size_t index) {
        return file.json["materials"][file.json["meshes"][0]["primitives"][index]["material"].get<std::size_t>()];
    };
    EXPECT_EQ(material_of_primitive(1), Json::parse(R"({"name": "sunder_interior_ice", "pbrMetallicRoughness":
        {"baseColorFactor": [0, 0.5, 1, 1], "metallicFactor": 0, "roughnessFactor": 0.125}})"));
    EXPECT_EQ(material_of_primitive(2)["name"], "sunder_interior");
    EXPECT_EQ(file.json["materials"].size(), 3U);

    options.interiors[2].roughness = 2;
    EXPECT_EQ(write_glb(path("out.glb"), fragments, {}, options).error().code, ErrorCode::invalid_option);
}

TEST_F(Glb, WritesOnlyTheChannelsThatMeanSomethingAndMakesThemValid) {
    Mesh& mesh = fragments[0].mesh;
    mesh.primitives[0].has_tangents = true;
    mesh.primitives[0].uv_set_count = 1;
    mesh.primitives[0].color_set_count = 1;
    mesh.normals[0] = {0, 0, -5};
    mesh.normals[1] = {};
    mesh.tangents[0] = {0, 2, 0, -0.5F};
    mesh.color_sets[0][0] = {1.5F, -1, NAN, 0.5F};
    GltfFile file = written();

    const Json& attributes = file.primitive()["attributes"];
    EXPECT_EQ(attributes.size(), 5U);
    EXPECT_EQ(file.values<float>(attributes["NORMAL"]), (std::vector<float>{0, 0, -1, 0, 1, 0, 0, 0, 1}));
    EXPECT_EQ(file.values<float>(attributes["TANGENT"]), (std::vector<float>{0, 1, 0, -1, 1, 0, 0, 1, 1, 0, 0, 1}));
    EXPECT_EQ(file.values<float>(attributes["COLOR_0"]), (std::vector<float>{1, 0, 1, 0.5F, 1, 1, 1, 1, 1, 1, 1, 1}));
    EXPECT_EQ(file.json["meshes"][0]["primitives"][1]["attributes"].size(), 2U);
}

TEST_F(Glb, WidensIndicesOnlyWhenItMust) {
    for (const std::uint32_t count : {65535U, 65536U}) {
        Mesh& mesh = fragments[0].mesh;
        mesh.positions.resize(10 + count);
        mesh.normals.resize(10 + count);
        mesh.indices = {10, 11, 9 + count};
        mesh.primitives = {{Surface::skin, 0, 0, 3, 10, count}};
        GltfFile file = written();
        const Json& indices = file.primitive()["indices"];
        const bool is_wide = count == 65536;
        EXPECT_EQ(file.json["accessors"][indices.get<std::size_t>()]["componentType"], is_wide ? 5125 : 5123);
        EXPECT_EQ(is_wide ? file.values<std::uint32_t>(indices)[2] : file.values<std::uint16_t>(indices)[2], count - 1);
    }
}

TEST_F(Glb, HasNoEmptyListsWithNoFragments) {
    fragments.clear();
    EXPECT_EQ(written().json, Json::parse(R"({"asset": {"version": "2.0", "generator": "Sunder"}, "scene": 0,
        "scenes": [{"name": "fragments", "extras": {"sunder": {"bonds": []}}}]})"));
}

TEST_F(Glb, RefusesWhatWouldBeInvalidAndKeepsTheOldFile) {
    write("out.glb", "old");
    const auto expect_refused_after = [&](void (*damage)(GlbFragment&)) {
        fragments[1] = tetrahedron(9);
        damage(fragments[1]);
        expect_old_file_kept(write_glb(path("out.glb"), fragments, {}), ErrorCode::invalid_input);
    };
    expect_refused_after([](GlbFragment& fragment) { fragment.mesh.positions[4].x = NAN; });
    expect_refused_after([](GlbFragment& fragment) { fragment.mesh.indices[4] = 0; });
    expect_refused_after([](GlbFragment& fragment) { fragment.mesh.normals.resize(5); });
    expect_refused_after([](GlbFragment& fragment) { fragment.mesh.primitives.clear(); });
    expect_refused_after([](GlbFragment& fragment) { fragment.collider.points.pop_back(); });
    expect_refused_after([](GlbFragment& fragment) { fragment.mass.mass = INFINITY; });
    expect_old_file_kept(write_glb(path("out.glb"), {}, {}, {.interior_roughness = 2}), ErrorCode::invalid_option);
}

TEST_F(Glb, StreamedIsTheSameFileAndAnErrorOfTheSourceKeepsTheOldOne) {
    std::span<const GlbFragment> left = fragments;
    const auto one_at_a_time = [&] {
        const auto next = left.first(left.empty() ? 0 : 1);
        left = left.subspan(next.size());
        return next;
    };
    ASSERT_TRUE(stream_glb(path("streamed.glb"), one_at_a_time, {}));
    ASSERT_TRUE(write_glb(path("out.glb"), fragments, {}));
    EXPECT_EQ(contents_of(path("streamed.glb")), contents_of(path("out.glb")));

    const Status failed = stream_glb(path("out.glb"), [] { return Error{ErrorCode::mismatch, "lost"}; }, {});
    ASSERT_FALSE(failed);
    EXPECT_EQ(failed.error().message, "lost");
    EXPECT_EQ(contents_of(path("streamed.glb")), contents_of(path("out.glb")));
}

TEST_F(Glb, ReportsAFullDiskAndKeepsTheOldFile) {
    write("out.glb", "old");
    // One fragment fits in the stream's buffer and fails on closing; many fail on writing.
    for (const std::size_t count : {1, 100}) {
        fragments.assign(count, tetrahedron(0));
        rlimit limit{};
        getrlimit(RLIMIT_FSIZE, &limit);
        const rlimit small{100, limit.rlim_max};
        const auto handler = std::signal(SIGXFSZ, SIG_IGN);
        setrlimit(RLIMIT_FSIZE, &small);
        const Status status = write_glb(path("out.glb"), fragments, {});
        setrlimit(RLIMIT_FSIZE, &limit);
        std::signal(SIGXFSZ, handler);
        expect_old_file_kept(status, ErrorCode::file_access);
    }
}

TEST_F(Glb, NamesABadTargetAndWritesThroughALink) {
    EXPECT_TRUE(write_glb(path("no/out.glb"), fragments, {}).error().message.ends_with("folder does not exist"));
    EXPECT_TRUE(write_glb(path(""), fragments, {}).error().message.ends_with("it is a folder"));

    std::filesystem::create_symlink(write("real.glb", "old"), path("out.glb"));
    written();
    EXPECT_TRUE(std::filesystem::is_symlink(path("out.glb")));
    EXPECT_TRUE(contents_of(path("real.glb")).starts_with("glTF"));
}

}  // namespace
}  // namespace sunder::io::testing
