// Threads for programs that have no job system of their own.
#pragma once

#include <sunder/services.hpp>

#include <cstddef>
#include <memory>

namespace sunder {

class ThreadPool {
public:
    /// `threads` counts the calling thread, which works too. 0 means one for each core.
    explicit ThreadPool(std::size_t threads = 0);
    ~ThreadPool();
    ThreadPool(const ThreadPool&) = delete;
    ThreadPool& operator=(const ThreadPool&) = delete;

    /// A hook for `Services`, valid while the pool lives. Callers on several threads take turns.
    /// A pool of one thread gives an empty hook.
    ParallelFor parallel_for();

private:
    class Workers;
    std::unique_ptr<Workers> workers_;
};

}  // namespace sunder
