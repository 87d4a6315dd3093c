// A memory resource that counts what it has lent, and can run dry.
#pragma once

#include <limits>
#include <memory_resource>
#include <new>

namespace sunder::test {

class CountingMemory : public std::pmr::memory_resource {
public:
    std::size_t held = 0;
    std::size_t calls = 0;
    std::size_t capacity = std::numeric_limits<std::size_t>::max();

private:
    void* do_allocate(std::size_t bytes, std::size_t alignment) override {
        if (held + bytes > capacity) throw std::bad_alloc();
        held += bytes;
        ++calls;
        return std::pmr::new_delete_resource()->allocate(bytes, alignment);
    }

    void do_deallocate(void* block, std::size_t bytes, std::size_t alignment) override {
        held -= bytes;
        std::pmr::new_delete_resource()->deallocate(block, bytes, alignment);
    }

    bool do_is_equal(const memory_resource& other) const noexcept override { return this == &other; }
};

}  // namespace sunder::test
