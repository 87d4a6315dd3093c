// What stands between the core, which cannot unwind, and a memory resource that may run dry.
#pragma once

#include "base/memory.hpp"

#include <atomic>
#include <cstddef>
#include <memory>
#include <set>

namespace sunder::detail {

/// When its resource throws, it borrows the block from the global heap. So the work in hand reaches a point where it
/// can stop with nothing half changed and nothing leaked. It is for one thread at a time, but for `has_refused`.
class GuardedMemory final : public Memory {
public:
    /// Null means the default resource.
    explicit GuardedMemory(Memory* upstream);

    /// Whether the resource has ever refused a block.
    bool has_refused() const { return has_refused_.load(std::memory_order_relaxed); }
    /// Whether blocks are borrowed that the resource still has no room for.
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
