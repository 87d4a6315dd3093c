// The caller's allocator, as the core takes it.
#pragma once

#include <sunder/c/services.h>

#include <memory>
#include <memory_resource>

namespace sunder::c {

class Borrowers;

class CallersMemory : public std::pmr::memory_resource {
public:
    explicit CallersMemory(const sunder_allocator& allocator);
    CallersMemory(const CallersMemory&) = delete;
    CallersMemory& operator=(const CallersMemory&) = delete;
    /// The caller may now free the allocator, so the ejecta that still hold an asset in it let go of that.
    ~CallersMemory() override;

    const std::shared_ptr<Borrowers>& borrowers() const { return borrowers_; }

private:
    void* do_allocate(std::size_t bytes, std::size_t alignment) override;
    void do_deallocate(void* memory, std::size_t bytes, std::size_t alignment) override;
    bool do_is_equal(const std::pmr::memory_resource& other) const noexcept override { return this == &other; }

    sunder_allocator allocator_;
    std::shared_ptr<Borrowers> borrowers_;
};

/// Null for the default heap. Whatever was made with one holds it, ahead of its other members.
using Memory = std::shared_ptr<CallersMemory>;

Memory memory_of(const sunder_allocator* allocator);

}  // namespace sunder::c
