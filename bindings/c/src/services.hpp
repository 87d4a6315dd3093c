// The caller's services, as the core takes them.
#pragma once

#include <sunder/c/services.h>
#include <sunder/services.hpp>
#include <sunder/thread_pool.hpp>

#include "callers_memory.hpp"

#include <optional>

namespace sunder::c {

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
