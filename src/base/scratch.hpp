// Allocators for temporary memory: a per-thread free-list allocator, a pool of those, and a locking wrapper.
#pragma once

#include "base/memory.hpp"
#include "base/object_pool.hpp"

#include <array>
#include <cstddef>
#include <mutex>

namespace sunder::detail {

/// Makes a memory resource thread safe by holding a mutex around each call.
class LockedMemory final : public Memory {
public:
    explicit LockedMemory(Memory* upstream) : upstream_(upstream) {}

private:
    void* do_allocate(std::size_t bytes, std::size_t alignment) override;
    void do_deallocate(void* block, std::size_t bytes, std::size_t alignment) override;
    bool do_is_equal(const Memory& other) const noexcept override { return this == &other; }

    Memory* upstream_;
    std::mutex mutex_;
};

/// An allocator for one thread at a time, with a free list for each power-of-two size. A freed block is reused while it
/// is still in the cache, so functions can make local arrays freely. Large blocks bypass the lists and go back upstream
/// at once, which keeps peak memory low.
class Scratch final : public Memory {
public:
    explicit Scratch(Memory* upstream) : upstream_(upstream), slabs_(upstream) {}

private:
    struct FreeBlock {
        FreeBlock* next = nullptr;
    };
    static constexpr std::size_t largest_size_class = 17;

    void* do_allocate(std::size_t bytes, std::size_t alignment) override;
    void do_deallocate(void* block, std::size_t bytes, std::size_t alignment) override;
    bool do_is_equal(const Memory& other) const noexcept override { return this == &other; }

    Memory* upstream_;
    std::pmr::monotonic_buffer_resource slabs_;
    std::array<FreeBlock*, largest_size_class + 1> free_{};
};

/// Hands each task a `Scratch` of its own, and keeps it for the next.
using ScratchPool = ObjectPool<Scratch>;

}  // namespace sunder::detail
