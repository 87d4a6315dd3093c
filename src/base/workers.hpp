// The core's parallel-for: it runs tasks on the game's job system, and carries progress and cancellation.
#pragma once

#include <sunder/result.hpp>
#include <sunder/services.hpp>

#include "base/guarded_memory.hpp"
#include "base/scratch.hpp"

#include <algorithm>

namespace sunder::detail {

inline Error cancelled_error() {
    return {ErrorCode::canceled, "the bake was cancelled"};
}

inline Error out_of_memory_error() {
    return {ErrorCode::out_of_memory, "the memory resource ran dry"};
}

/// Runs independent tasks through the game's `parallel_for` hook, or one after another if there is none.
class Workers {
public:
    /// The work counts as cancelled once `memory` has failed an allocation.
    Workers(const Services& services, const GuardedMemory& memory, ScratchPool& pool)
        : services_(services), memory_(&memory), pool_(pool) {}

    /// Runs every task on the calling thread, and is never cancelled.
    explicit Workers(ScratchPool& pool) : services_(no_services_), pool_(pool) {}

    Workers(const Workers&) = delete;
    Workers& operator=(const Workers&) = delete;

    bool is_parallel() const { return static_cast<bool>(services_.parallel_for); }

    /// Calls `task(index, scratch)` for each index below `count`. A task must free all that it took from `scratch`
    /// before it returns. Once the work is cancelled the remaining tasks may be skipped, so check `is_cancelled` before
    /// using results.
    template <class Task>
    void for_each(std::size_t count, Task task) const {
        constexpr std::size_t max_batches = 256;
        const std::size_t batches = std::min(count, is_parallel() ? max_batches : 1);
        const auto run_batch = [&](std::size_t batch) {
            const ScratchPool::Lease lease(pool_);
            for (std::size_t index = batch; index < count && !is_cancelled(); index += batches) {
                task(static_cast<Index>(index), lease.memory());
            }
        };
        if (batches == 1) run_batch(0);
        if (batches > 1) services_.parallel_for(batches, std::cref(run_batch));
    }

    bool is_cancelled() const {
        if (memory_ != nullptr && memory_->has_refused()) return true;
        return services_.progress != nullptr && services_.progress->cancel.load();
    }

    void report(float done) const {
        if (services_.progress != nullptr) services_.progress->done.store(done);
    }

private:
    Services no_services_;
    const Services& services_;
    const GuardedMemory* memory_ = nullptr;
    ScratchPool& pool_;
};

}  // namespace sunder::detail
