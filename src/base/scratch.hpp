// Working memory that is quick to take and to give back.
#pragma once

#include "base/memory.hpp"
#include "base/object_pool.hpp"

#include <array>
#include <cstddef>
#include <mutex>

namespace sunder::detail {

/// Lets several threads use a resource that was written for one.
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

/// For one thread at a time. Small freed blocks wait in a list for their size, still warm in the cache, so that a
/// function can make local arrays freely. Large blocks go straight upstream, which keeps the peak low.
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
