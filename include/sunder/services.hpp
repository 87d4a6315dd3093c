// What a game may lend to long work: memory, threads, a profiler, and a way to watch or stop it.
// None of them changes a result.
#pragma once

#include <atomic>
#include <cstddef>
#include <functional>
#include <memory_resource>

namespace sunder {

/// Calls `task(i)` once for each i below `count`, on any threads and in any order, and returns when all are done.
/// Sunder never calls it from inside one of its own tasks.
using ParallelFor = std::function<void(std::size_t count, const std::function<void(std::size_t)>& task)>;

/// Shared between a bake and any thread that watches it.
struct Progress {
    std::atomic<float> done{0};       ///< Rises from 0 to 1.
    std::atomic<bool> cancel{false};  ///< Set it, and the bake soon returns `ErrorCode::canceled`.
};

/// The game's profiler, which is told when each stage of work begins and ends. Zones nest, and each is reported on the
/// thread that called Sunder. A name, such as "sunder.carve", is a string literal. Later releases may have other zones.
struct Profiler {
    std::function<void(const char* zone)> begin{};
    std::function<void(const char* zone)> end{};
};

struct Services {
    /// Where geometry and working memory come from; null means the default resource. It must outlive what is made
    /// with it. One asset never calls it from two threads at once, but two assets that share it may.
    ///
    /// Any resource that Sunder is given may throw when it runs dry. The step in hand is then finished on the global
    /// heap, so that nothing leaks or is left half changed, and the call fails with `ErrorCode::out_of_memory`.
    std::pmr::memory_resource* memory = nullptr;
    ParallelFor parallel_for{};  ///< If empty, all work is done on the calling thread.
    Progress* progress = nullptr;
    Profiler profiler{};  ///< For this call alone. A body has `Body::set_profiler`.
};

}  // namespace sunder
