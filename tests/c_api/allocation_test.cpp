// What the C API takes from the heap. This file replaces the global allocator of the tests with one that counts.
#include "c_api/scene_twins.hpp"

#include <atomic>
#include <cstdlib>
#include <new>

namespace {

std::atomic<std::size_t> allocation_count{0};

void* counted(std::size_t size, std::size_t alignment) {
    ++allocation_count;
    void* block = nullptr;
    if (posix_memalign(&block, std::max(alignment, sizeof(void*)), std::max<std::size_t>(size, 1)) != 0) std::abort();
    return block;
}

}  // namespace

// Inlined, they would look to GCC like a mismatch of new and free.
[[gnu::noinline]] void* operator new(std::size_t size) {
    return counted(size, alignof(std::max_align_t));
}
[[gnu::noinline]] void* operator new(std::size_t size, const std::nothrow_t& /*tag*/) noexcept {
    return operator new(size);
}
[[gnu::noinline]] void* operator new(std::size_t size, std::align_val_t alignment) {
    return counted(size, static_cast<std::size_t>(alignment));
}
[[gnu::noinline]] void operator delete(void* block) noexcept {
    std::free(block);
}
[[gnu::noinline]] void operator delete(void* block, std::size_t /*size*/) noexcept {
    std::free(block);
}
[[gnu::noinline]] void operator delete(void* block, std::align_val_t /*alignment*/) noexcept {
    std::free(block);
}
[[gnu::noinline]] void operator delete(void* block, std::size_t /*size*/, std::align_val_t /*alignment*/) noexcept {
    std::free(block);
}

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
    const std::size_t before = allocation_count;
    tick(0.5F);
    tick(0.6F);
    EXPECT_EQ(allocation_count, before);
    EXPECT_EQ(placed.rest_to_world.elements[12], 0.6F);
}

}  // namespace
}  // namespace sunder::test
