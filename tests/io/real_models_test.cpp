// Models by other authors, which are not part of the repository. These tests are skipped where they are absent.
#include "core/mesh_sight.hpp"
#include "support.hpp"

#include <fstream>
#include <sstream>

namespace sunder::io::testing {
namespace {

namespace fs = std::filesystem;

class RealModels : public ::testing::Test {
protected:
    void SetUp() override {
        if (!fs::exists(folder / "index.tsv")) GTEST_SKIP() << "there are no models in " << folder;
    }

    const fs::path folder = fs::path(SUNDER_SOURCE_DIR) / ".." / "shared" / "models";
};

std::vector<std::string> split_at_tabs(const std::string& line) {
    std::vector<std::string> fields;
    std::istringstream stream(line);
    for (std::string field; std::getline(stream, field, '\t');) {
        fields.push_back(field);
    }
    return fields;
}

/// A row of the index: file, triangles, shells, boundary edges, skinned, clean, area, and more.
void expect_as_indexed(const Model& model, const std::vector<std::string>& row) {
    EXPECT_EQ(triangles_of(model).size(), std::stoul(row.at(1)));
    EXPECT_EQ(model.warnings, std::vector<std::string>{});
    const auto is_skinned = [](const Part& part) { return !part.joints.empty(); };
    EXPECT_EQ(std::any_of(model.parts.begin(), model.parts.end(), is_skinned), row.at(4) == "yes");
    if (row.at(6) == "-") return;
    EXPECT_NEAR(area_of(model) / std::stod(row.at(6)), 1, 1e-4);
}

TEST_F(RealModels, HaveTheTrianglesAndAreaOfTheirIndex) {
    std::ifstream index(folder / "index.tsv");
    std::string line;
    std::getline(index, line);
    int count = 0;
    for (; std::getline(index, line); ++count) {
        const std::vector<std::string> row = split_at_tabs(line);
        SCOPED_TRACE(row.at(0));
        const Result<Model> model = read_model(folder / row.at(0));
        ASSERT_TRUE(model) << model.error().message;
        expect_as_indexed(*model, row);
    }
    EXPECT_GE(count, 34);
}

TEST_F(RealModels, InFbxHaveTheAreaThatThreeJsGivesInMetres) {
    const std::vector<std::pair<const char*, double>> areas{{"characters/quaternius_skeleton.fbx", 22.31977},
                                                            {"characters/quaternius_zombie.fbx", 38.57718},
                                                            {"formats/mirrored_pivot.fbx", 0.2653852},
                                                            {"props/house.fbx", 9.672835},
                                                            {"props/table.fbx", 17.83728}};
    for (const auto& [file, area] : areas) {
        const Result<Model> model = read_model(folder / file);
        ASSERT_TRUE(model) << model.error().message;
        EXPECT_NEAR(area_of(*model) / area, 1, 1e-3) << file;  // Bent polygons may be triangulated either way.
    }
}

/// Compression reorders triangles, so they are compared by their number, area and mean corner.
void expect_alike(const Model& model, const Model& plain) {
    const std::vector<Triangle> triangles = triangles_of(model);
    const std::vector<Triangle> expected = triangles_of(plain);
    ASSERT_EQ(triangles.size(), expected.size());
    EXPECT_NEAR(area_of(model) / area_of(plain), 1, 1e-3);
    for (std::size_t axis = 0; axis < 3; ++axis) {
        double gap = 0;
        for (std::size_t i = 0; i < 3 * triangles.size(); ++i) {
            gap += triangles[i / 3][i % 3][axis] - expected[i / 3][i % 3][axis];
        }
        EXPECT_NEAR(gap / static_cast<double>(3 * triangles.size()), 0, 1e-3);
    }
}

TEST_F(RealModels, GiveOneGeometryInEveryGltfEncoding) {
    int count = 0;
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder / "gltf-samples")) {
        const fs::path& path = entry.path();
        if (path.extension() != ".gltf" && path.extension() != ".glb") continue;
        SCOPED_TRACE(path);
        const Result<Model> model = read_model(path);
        const Result<Model> plain = read_model(path.parent_path().parent_path() / "glTF" / (path.stem() += ".gltf"));
        ASSERT_TRUE(model && plain) << model.error().message << plain.error().message;
        expect_alike(*model, *plain);
        ++count;
    }
    EXPECT_GE(count, 43);
}

/// Their shells overlap and some are tangled, so the test of a gap is that a line leaves as often as it enters.
void expect_no_gap_when_wounded(const Model& model, const BakeOptions& options) {
    const Result<Asset> asset = bake(model.parts, options);
    ASSERT_TRUE(asset);
    Body body(*asset);
    ASSERT_TRUE(test::wound_all_over(body, 1, 8));
    const Result<Mesh> mesh = body.mesh(body.standing());
    ASSERT_TRUE(mesh);
    const auto lines = test::lines_past(*mesh, Surface::cut, test::diagonal_of(*asset), 300);
    ASSERT_FALSE(lines.empty());
    for (const auto [from, to] : lines) {
        ASSERT_EQ(test::look_along(*mesh, from, to).winding, 0);
    }
}

TEST_F(RealModels, StandWithNoGapInTheirMergedMesh) {
    for (const auto& [file, options] :
         {std::pair{"characters/kaykit_knight.glb", flesh()}, {"props/barrel.glb", wood()}}) {
        SCOPED_TRACE(file);
        const Result<Model> model = read_model(folder / file);
        ASSERT_TRUE(model) << model.error().message;
        expect_no_gap_when_wounded(*model, options);
    }
}

}  // namespace
}  // namespace sunder::io::testing
