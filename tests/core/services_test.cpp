// Threads, memory and progress, none of which may change a result.
#include "core/body_checks.hpp"

#include <gtest/gtest.h>

namespace sunder::test {
namespace {

std::vector<BakeOptions> varied_options() {
    BakeOptions splinters = wood();
    splinters.pattern = Pattern::voronoi;
    return {{.pieces = 100}, flesh(), splinters};
}

TEST(Threads, AnyNumberGivesTheSameBits) {
    for (const Shape& shape : {ball(40, 0.1F), torus(0.2F), random_broken_shape(3), random_broken_shape(6)}) {
        for (const BakeOptions& options : varied_options()) {
            const std::uint64_t digest = full_digest(bake_shape(shape, options));
            for (const std::size_t threads : {2U, 7U}) {
                ThreadPool pool(threads);
                EXPECT_EQ(full_digest(must(bake(shape.part(), options, {.parallel_for = pool.parallel_for()}))),
                          digest);
            }
        }
    }
}

TEST(Threads, AGamesOwnHookMayRunTasksInAnyOrderAndIsNeverNested) {
    bool is_running = false;
    int calls = 0;
    const ParallelFor backwards = [&](std::size_t count, const std::function<void(std::size_t)>& task) {
        EXPECT_FALSE(std::exchange(is_running, true));
        ++calls;
        while (count > 0) {
            task(--count);
        }
        is_running = false;
    };
    const Shape shape = ball(40, 0.1F);
    for (const BakeOptions& options : varied_options()) {
        EXPECT_EQ(must(bake(shape.part(), options, {.parallel_for = backwards})).digest(),
                  bake_shape(shape, options).digest());
    }
    EXPECT_GT(calls, 0);
}

TEST(Digest, DependsOnTheSeed) {
    EXPECT_NE(bake_shape(box(), {.seed = 1}).digest(), bake_shape(box(), {.seed = 2}).digest());
}

class CountingMemory : public std::pmr::memory_resource {
public:
    std::size_t held = 0;
    std::size_t calls = 0;

private:
    void* do_allocate(std::size_t bytes, std::size_t alignment) override {
        held += bytes;
        ++calls;
        return std::pmr::new_delete_resource()->allocate(bytes, alignment);
    }

    void do_deallocate(void* block, std::size_t bytes, std::size_t alignment) override {
        held -= bytes;
        std::pmr::new_delete_resource()->deallocate(block, bytes, alignment);
    }

    bool do_is_equal(const memory_resource& other) const noexcept override { return this == &other; }
};

TEST(Memory, AllComesFromTheResourceGivenAndAllGoesBack) {
    const Shape shape = random_broken_shape(3);
    CountingMemory given;
    CountingMemory fallback;
    std::pmr::memory_resource* before = std::pmr::set_default_resource(&fallback);
    ThreadPool pool(3);
    for (BakeOptions options : varied_options()) {
        for (int round = 0; round < 2; ++round) {
            const Asset asset =
                must(bake(shape.part(), options, {.memory = &given, .parallel_for = pool.parallel_for()}));
            full_digest(asset);
            EXPECT_GT(given.held, 0U);
            options.cells = {Cell::from_box({-1, 0, 0}, {2, 2, 2}), Cell::from_box({1, 0, 0}, {2, 2, 2})};
        }
    }
    std::pmr::set_default_resource(before);
    EXPECT_EQ(given.held, 0U);
    EXPECT_EQ(fallback.calls, 0U);
}

TEST(Memory, ABodyKeepsItsAssetAliveAndGivesBackWhatItReleases) {
    CountingMemory of_asset;
    CountingMemory of_body;
    CountingMemory fallback;
    std::pmr::memory_resource* before = std::pmr::set_default_resource(&fallback);
    {
        std::vector<std::byte> bytes;
        must(must(bake(ball(40).part(), flat(12), {.memory = &of_asset})).save(bytes));
        Body body(must(Asset::load(bytes, &of_asset)), {.frontier = 8, .memory = &of_body});
        Outcome outcome;
        for (std::uint32_t step = 0; step < 12; ++step) {
            must(act_at_random(body, step, outcome));
        }
        body = must(Body::restore(body.asset(), snapshot_of(body), &of_body));
        const std::size_t when_cut = of_body.held;
        for (const Island& island : islands_of(body)) {
            EXPECT_TRUE(body.mesh(island.id) && body.release(island.id, outcome));
        }
        EXPECT_LT(of_body.held, when_cut / 2);
    }
    std::pmr::set_default_resource(before);
    EXPECT_EQ(of_asset.held + of_body.held, 0U);
    EXPECT_EQ(fallback.calls, 0U);
}

TEST(Progress, RisesToOneAndABakeCanBeCancelledAtAnyStage) {
    const Shape shape = ball(40, 0.1F);
    for (const BakeOptions& options : varied_options()) {
        for (int cancel_at = 0;; ++cancel_at) {
            Progress progress;
            int calls = 0;
            float last = 0;
            const ParallelFor hook = [&](std::size_t count, const std::function<void(std::size_t)>& task) {
                EXPECT_GE(progress.done, std::exchange(last, progress.done.load()));
                for (std::size_t i = 0; i < count; ++i) {
                    if (i == count / 2 && calls++ == cancel_at * cancel_at) progress.cancel = true;
                    task(i);
                }
            };
            const Result<Asset> asset = bake(shape.part(), options, {.parallel_for = hook, .progress = &progress});
            EXPECT_EQ(!asset, progress.cancel);
            EXPECT_TRUE(asset ? progress.done == 1 : asset.error().code == ErrorCode::cancelled);
            if (asset) break;
        }
    }
}

}  // namespace
}  // namespace sunder::test
