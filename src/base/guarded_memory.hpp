// Surviving an allocation failure without exceptions. The core cannot unwind, but the game's memory resource may run
// out.
#pragma once

#include "base/memory.hpp"

#include <atomic>
#include <cstddef>
#include <memory>
#include <set>

namespace sunder::detail {

/// Wraps the game's memory resource. When that refuses a block, this borrows one from the global heap and records the
/// failure. The current job can then run on to a point where it can stop with nothing half changed and nothing leaked.
/// Only one thread may use it at a time, except that any thread may call `has_refused`.
class GuardedMemory final : public Memory {
public:
    /// Null means the default resource.
    explicit GuardedMemory(Memory* upstream);

    /// Whether the resource has ever refused a block.
    bool has_refused() const { return has_refused_.load(std::memory_order_relaxed); }
    /// Whether there are borrowed blocks, and the resource still could not supply as many bytes as they take.
    bool is_dry() const;

private:
    void* do_allocate(std::size_t bytes, std::size_t alignment) override;
    void do_deallocate(void* block, std::size_t bytes, std::size_t alignment) override;
    bool do_is_equal(const Memory& other) const noexcept override { return this == &other; }

    Memory* upstream_;
    std::atomic<bool> has_refused_ = false;
    std::set<void*> borrowed_;
    std::size_t borrowed_bytes_ = 0;
};

}  // namespace sunder::detail
