#include "callers_memory.hpp"

#include "held_ejecta.hpp"
#include "records.hpp"

#include <new>

namespace sunder::c {

CallersMemory::CallersMemory(const sunder_allocator& allocator)
    : allocator_(allocator), borrowers_(std::make_shared<Borrowers>()) {}

CallersMemory::~CallersMemory() {
    borrowers_->recall();
}

void* CallersMemory::do_allocate(std::size_t bytes, std::size_t alignment) {
    // malloc may answer a request for nothing with null.
    void* const memory = allocator_.allocate(allocator_.context, std::max<std::size_t>(bytes, 1), alignment);
    if (memory == nullptr) throw std::bad_alloc();
    return memory;
}

void CallersMemory::do_deallocate(void* memory, std::size_t bytes, std::size_t alignment) {
    allocator_.deallocate(allocator_.context, memory, std::max<std::size_t>(bytes, 1), alignment);
}

Memory memory_of(const sunder_allocator* allocator) {
    if (allocator == nullptr) return nullptr;
    const sunder_allocator given = read_record(allocator, "allocator");
    if (given.allocate == nullptr) fail_as_null("allocator.allocate");
    if (given.deallocate == nullptr) fail_as_null("allocator.deallocate");
    return std::make_shared<CallersMemory>(given);
}

}  // namespace sunder::c
