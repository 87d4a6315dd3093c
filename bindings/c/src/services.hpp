// The caller's allocator, threads, profiler and progress, as the core takes them.
#pragma once

#include <sunder/c/services.h>
#include <sunder/services.hpp>
#include <sunder/thread_pool.hpp>

#include <memory>
#include <optional>

namespace sunder::c {

/// Null for the default heap. Whatever was made with one holds it, ahead of its other members.
using Memory = std::shared_ptr<std::pmr::memory_resource>;

Memory memory_of(const sunder_allocator* allocator);

/// Empty if it is null.
Profiler profiler_of(const sunder_profiler* profiler);

/// It lasts for one call.
struct LentServices {
    explicit LentServices(const sunder_services* given);

    Memory memory;
    std::optional<ThreadPool> pool;
    Services services;
};

}  // namespace sunder::c
