// What the C API takes from the heap.
#include "c_api/scene_twins.hpp"
#include "counted_heap.hpp"

namespace sunder::test {
namespace {

using CAllocation = CSceneTwins;

TEST_F(CAllocation, AWarmTickMakesNone) {
    const SceneIsland island{add_both(bake_shape(box(), flat(4)), {}), IslandId{0}};
    const sunder_contact contact = c_contact({.island = island, .at = {0, -0.5F, 0}, .normal = {0, 1, 0}});
    auto changes = sized<sunder_scene_changes>();
    auto placed = sized<sunder_placed_batch>();
    std::uint32_t count = 0;
    const auto tick = [&](float x) {
        const sunder_island_motion motion = c_motion({island, placement({x, 0, 0}), {1, 0, 0}});
        ok(sunder_scene_step(c_scene.get(), &motion, 1, &contact, 1));
        ok(sunder_scene_read_changes(c_scene.get(), &changes));
        ok(sunder_scene_placed_batches(c_scene.get(), &placed, 1, &count));
    };
    for (const float x : {0.1F, 0.2F, 0.3F, 0.4F}) {
        tick(x);
    }
    const std::size_t before = allocation_count();
    tick(0.5F);
    tick(0.6F);
    EXPECT_EQ(allocation_count(), before);
    EXPECT_EQ(placed.rest_to_world.elements[12], 0.6F);
}

}  // namespace
}  // namespace sunder::test
