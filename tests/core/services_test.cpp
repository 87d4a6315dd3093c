// Threads, memory and progress, none of which may change a result.
#include "checks/body_checks.hpp"
#include "checks/counting_memory.hpp"

#include <gtest/gtest.h>

#include <limits>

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

/// Calls `work(memory)` with ever more room, until it gives the digest of an unhindered run. It must fail before that.
template <class Work>
void expect_clean_failures(const Work& work) {
    const std::uint64_t digest = must(work(nullptr));
    for (std::size_t capacity = 0;; capacity = capacity * 3 / 2 + 200) {
        CountingMemory memory;
        memory.capacity = capacity;
        const Result<std::uint64_t> result = work(&memory);
        EXPECT_EQ(memory.held, 0U);
        if (result) {
            EXPECT_TRUE(capacity > 0 && *result == digest);
            return;
        }
        ASSERT_EQ(result.error().code, ErrorCode::out_of_memory) << result.error().message;
    }
}

template <class T>
Result<std::uint64_t> digest_or_error(const Result<T>& made) {
    if (!made) return made.error();
    return made->digest();
}

TEST(DryMemory, FailsABakeAtAnyStageAndLeaksNothing) {
    const Shape shape = random_broken_shape(3);
    ThreadPool pool(3);
    for (const BakeOptions& options : varied_options()) {
        for (const ParallelFor& hook : {ParallelFor{}, pool.parallel_for()}) {
            expect_clean_failures([&](std::pmr::memory_resource* memory) {
                return digest_or_error(bake(shape.part(), options, {.memory = memory, .parallel_for = hook}));
            });
        }
    }
}

TEST(DryMemory, FailsALoadARestoreAndASearchForModes) {
    Body body(bake_shape(ball()));
    Outcome outcome;
    must(body.cut(body.standing(), Bore{{0, 0, -2}, {0, 0, 2}, 0.1F}, outcome));
    std::vector<std::byte> stored;
    must(body.asset().save(stored));

    using Memory = std::pmr::memory_resource*;
    expect_clean_failures([&](Memory memory) { return digest_or_error(Asset::load(stored, memory)); });
    expect_clean_failures(
        [&](Memory memory) { return digest_or_error(Body::restore(body.asset(), snapshot_of(body), memory)); });
    expect_clean_failures(
        [&](Memory memory) { return digest_or_error(bake_modes(body.asset(), {}, {.memory = memory})); });
}

TEST(DryMemory, LeavesABodyWholeAndRefusesCutsUntilThereIsRoom) {
    const Asset asset = bake_shape(ball(), flat(8));
    CountingMemory memory;
    {
        Body body(asset, {.memory = &memory});
        Body twin(asset);
        memory.capacity = memory.held + 30000;
        Outcome outcome;
        Status status;
        std::uint32_t step = 0;
        for (; status && step < 100; ++step) {
            status = act_at_random(body, step, outcome, {.only_cuts = true});
            if (status) must(act_at_random(twin, step, outcome, {.only_cuts = true}));
            EXPECT_EQ(body.digest(), twin.digest());
        }
        EXPECT_EQ(status.error().code, ErrorCode::out_of_memory);
        EXPECT_EQ(find_fault(body), "");

        memory.capacity *= 100;
        EXPECT_TRUE(act_at_random(body, step - 1, outcome, {.only_cuts = true}));
    }
    EXPECT_EQ(memory.held, 0U);
}

TEST(DryMemory, NeverStopsAnEffect) {
    CountingMemory memory;
    memory.capacity = 2000;
    const auto digest_with = [](std::pmr::memory_resource* given) {
        Blood blood({.floor = SurfacePoint{}}, {.memory = given});
        blood.add(0, Wound{.at = {0, 1, 0}, .area = 0.01F});
        blood.step(0);
        blood.step(200);
        EXPECT_NE(Ribbons({.memory = given}).start({}), RibbonId::none);
        EXPECT_TRUE(Decals({.memory = given}).vertices().empty());
        EXPECT_GT(blood.totals().stains, 0U);
        return blood.digest();
    };
    EXPECT_EQ(digest_with(&memory), digest_with(nullptr));
    EXPECT_EQ(memory.held, 0U);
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
            EXPECT_TRUE(asset ? progress.done == 1 : asset.error().code == ErrorCode::canceled);
            if (asset) break;
        }
    }
}

}  // namespace
}  // namespace sunder::test
