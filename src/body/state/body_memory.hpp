// The memory of a body and of its clones, which share shards.
#pragma once

#include "base/guarded_memory.hpp"

#include <mutex>

namespace sunder::detail {

/// The game's resource, guarded against running dry, behind one lock. So const calls and clones may use it on any
/// threads, and the resource is still called by one at a time.
class BodyMemory final : public Memory {
public:
    /// Null means the default resource.
    explicit BodyMemory(Memory* upstream) : guarded_(upstream) {}

    bool has_refused() const { return guarded_.has_refused(); }

    bool is_dry() const {
        const std::scoped_lock lock(mutex_);
        return guarded_.is_dry();
    }

private:
    void* do_allocate(std::size_t bytes, std::size_t alignment) override {
        const std::scoped_lock lock(mutex_);
        return guarded_.allocate(bytes, alignment);
    }

    void do_deallocate(void* block, std::size_t bytes, std::size_t alignment) override {
        const std::scoped_lock lock(mutex_);
        guarded_.deallocate(block, bytes, alignment);
    }

    bool do_is_equal(const Memory& other) const noexcept override { return this == &other; }

    GuardedMemory guarded_;
    mutable std::mutex mutex_;
};

}  // namespace sunder::detail
