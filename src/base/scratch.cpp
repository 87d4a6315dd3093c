#include "base/scratch.hpp"

#include <bit>
#include <new>

namespace sunder::detail {
namespace {

// Reused blocks would hide overruns from the address sanitizer.
#ifdef __SANITIZE_ADDRESS__
constexpr bool reuses_blocks = false;
#elif defined(__has_feature)
constexpr bool reuses_blocks = !__has_feature(address_sanitizer);
#else
constexpr bool reuses_blocks = true;
#endif

/// Pooled blocks are aligned to a cache line, so that an aligned SIMD load never straddles two.
constexpr std::size_t cache_line = 64;

/// The exponent of the smallest power of two, 64 or more, that holds `bytes`.
std::size_t size_class_of(std::size_t bytes) {
    return static_cast<std::size_t>(std::bit_width((bytes == 0 ? 0 : bytes - 1) | 63U));
}

}  // namespace

void* LockedMemory::do_allocate(std::size_t bytes, std::size_t alignment) {
    const std::scoped_lock lock(mutex_);
    return upstream_->allocate(bytes, alignment);
}

void LockedMemory::do_deallocate(void* block, std::size_t bytes, std::size_t alignment) {
    const std::scoped_lock lock(mutex_);
    upstream_->deallocate(block, bytes, alignment);
}

void* Scratch::do_allocate(std::size_t bytes, std::size_t alignment) {
    const std::size_t size_class = size_class_of(bytes);
    if (!reuses_blocks || size_class > largest_size_class) return upstream_->allocate(bytes, alignment);

    FreeBlock* block = free_[size_class];
    if (block == nullptr) return slabs_.allocate(std::size_t{1} << size_class, cache_line);
    free_[size_class] = block->next;
    prefetch(block->next);
    return block;
}

void Scratch::do_deallocate(void* block, std::size_t bytes, std::size_t alignment) {
    const std::size_t size_class = size_class_of(bytes);
    if (!reuses_blocks || size_class > largest_size_class) {
        upstream_->deallocate(block, bytes, alignment);
        return;
    }
    free_[size_class] = new (block) FreeBlock{free_[size_class]};
}

}  // namespace sunder::detail
