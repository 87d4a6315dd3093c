// The only file of the core that is compiled with exceptions (if the game is), to catch what the game's resource
// throws.
#include "base/guarded_memory.hpp"

namespace sunder::detail {
namespace {

void* allocate_or_null(Memory& memory, std::size_t bytes, std::size_t alignment) {
#ifdef __cpp_exceptions
    try {
        return memory.allocate(bytes, alignment);
    } catch (...) {
        return nullptr;
    }
#else
    // Without exceptions, a resource can only refuse by returning null. `allocate` is declared never to do that, so
    // `volatile` keeps the compiler from removing the caller's test.
    void* volatile block = memory.allocate(bytes, alignment);
    return block;
#endif
}

}  // namespace

GuardedMemory::GuardedMemory(Memory* upstream)
    : upstream_(upstream != nullptr ? upstream : std::pmr::get_default_resource()) {}

bool GuardedMemory::is_dry() const {
    if (borrowed_.empty()) return false;
    void* const room = allocate_or_null(*upstream_, borrowed_bytes_, 1);
    if (room != nullptr) upstream_->deallocate(room, borrowed_bytes_, 1);
    return room == nullptr;
}

void* GuardedMemory::do_allocate(std::size_t bytes, std::size_t alignment) {
    if (void* const block = allocate_or_null(*upstream_, bytes, alignment)) return block;
    has_refused_ = true;
    void* const block = std::pmr::new_delete_resource()->allocate(bytes, alignment);
    borrowed_.insert(block);
    borrowed_bytes_ += bytes;
    return block;
}

void GuardedMemory::do_deallocate(void* block, std::size_t bytes, std::size_t alignment) {
    if (borrowed_.empty() || borrowed_.erase(block) == 0) {
        upstream_->deallocate(block, bytes, alignment);
        return;
    }
    borrowed_bytes_ -= bytes;
    std::pmr::new_delete_resource()->deallocate(block, bytes, alignment);
}

}  // namespace sunder::detail
