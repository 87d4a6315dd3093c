// A vector that leaves new elements uninitialised, for large arrays that are overwritten as soon as they are sized.
#pragma once

#include "base/memory.hpp"

#include <algorithm>
#include <cstddef>
#include <memory>
#include <span>
#include <type_traits>
#include <vector>

namespace sunder::detail {

/// Like `std::pmr::polymorphic_allocator`, except that default construction does nothing.
template <class T>
class PlainAllocator {
public:
    using value_type = T;

    PlainAllocator(Memory* memory) : memory_(memory) {}

    template <class Other>
    PlainAllocator(const PlainAllocator<Other>& other) : memory_(other.resource()) {}

    T* allocate(std::size_t count) { return static_cast<T*>(memory_->allocate(count * sizeof(T), alignof(T))); }
    void deallocate(T* values, std::size_t count) { memory_->deallocate(values, count * sizeof(T), alignof(T)); }

    void construct(T* /*place*/) const {
        static_assert(std::is_trivially_copyable_v<T> && std::is_trivially_destructible_v<T>);
    }

    Memory* resource() const { return memory_; }

    friend bool operator==(const PlainAllocator&, const PlainAllocator&) = default;

private:
    Memory* memory_;
};

/// Unlike an `Array`, it clears nothing when it is sized: each new element must be written before it is read.
template <class T>
using PlainArray = std::vector<T, PlainAllocator<T>>;

/// Appends with one block copy. With a custom allocator, `insert` would copy element by element.
template <class T, class Range>
void append(PlainArray<T>& array, const Range& range) {
    const std::size_t first = array.size();
    array.resize(first + range.size());
    std::copy(range.begin(), range.end(), array.data() + first);
}

/// A copy in `memory` with no spare capacity.
template <class T>
PlainArray<T> copy_of(const PlainArray<T>& array, Memory* memory) {
    PlainArray<T> copy(array.size(), memory);
    std::copy(array.begin(), array.end(), copy.begin());
    return copy;
}

}  // namespace sunder::detail
