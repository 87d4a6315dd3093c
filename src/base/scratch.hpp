// Working memory that is quick to take and to give back.
#pragma once

#include "base/memory.hpp"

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
class ScratchPool {
public:
    class Lease {
    public:
        explicit Lease(ScratchPool& pool) : pool_(pool), scratch_(pool.take()) {}
        ~Lease() { pool_.give_back(scratch_); }
        Lease(const Lease&) = delete;
        Lease& operator=(const Lease&) = delete;

        Memory* memory() const { return scratch_; }

    private:
        ScratchPool& pool_;
        Scratch* scratch_;
    };

    /// `upstream` must be thread safe.
    explicit ScratchPool(Memory* upstream) : upstream_(upstream), idle_(upstream) {}
    ~ScratchPool();
    ScratchPool(const ScratchPool&) = delete;
    ScratchPool& operator=(const ScratchPool&) = delete;

private:
    Scratch* take();
    void give_back(Scratch* scratch);

    Memory* upstream_;
    std::mutex mutex_;
    Array<Scratch*> idle_;
};

}  // namespace sunder::detail
