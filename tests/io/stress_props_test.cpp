// The stress solver against Eigen on real models, which have slivers, sheets, point contacts and ties. These tests are
// skipped where the models are absent.
#include "math/aabb.hpp"
#include "reference/baked_graphs.hpp"
#include "reference/block_graphs.hpp"
#include "reference/eigen_stress.hpp"
#include "support.hpp"

#include <sunder/bake.hpp>

namespace sunder::io::testing {
namespace {

/// Anchored at its lowest point.
Result<Asset> bake_on_the_ground(const Model& model) {
    sunder::detail::Aabb bounds;
    for (const Triangle& triangle : triangles_of(model)) {
        for (const auto& [x, y, z] : triangle) {
            bounds.add(sunder::detail::narrow({x, y, z}));
        }
    }
    const float height = bounds.high.y - bounds.low.y;
    const Anchor ground{{bounds.low.x, bounds.low.y - height, bounds.low.z},
                        {bounds.high.x, bounds.low.y + 0.01F * height, bounds.high.z}};
    return bake(model.parts, {.pieces = 80, .anchors = {ground}, .rest_margin = 0});
}

TEST(StressInRealProps, IsEigensByEitherMethod) {
    const std::filesystem::path folder = std::filesystem::path(SUNDER_SOURCE_DIR) / ".." / "shared" / "models";
    if (!std::filesystem::exists(folder / "index.tsv")) GTEST_SKIP() << "there are no models in " << folder;
    for (const char* name : {"props/chair.glb", "props/monobloc_chair.glb", "props/tree.glb", "props/banner.glb",
                             "props/broken_window.glb", "props/house.fbx", "characters/kaykit_knight.glb"}) {
        SCOPED_TRACE(name);
        const Result<Model> model = read_model(folder / name);
        ASSERT_TRUE(model) << model.error().message;
        const Result<Asset> asset = bake_on_the_ground(*model);
        ASSERT_TRUE(asset) << asset.error().message;
        const sunder::detail::StressGraph whole = test::graph_of_asset(*asset);
        ASSERT_GT(whole.nodes.size(), 40U);
        EXPECT_LT(test::error_of_either_method(whole), 0.005);
        EXPECT_LT(test::error_of_either_method(test::damaged_graph(whole, 0.2, 1)), 0.005);
    }
}

}  // namespace
}  // namespace sunder::io::testing
