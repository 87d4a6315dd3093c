// The core's basic container and index types. The core has no global state, so every container is given its allocator.
#pragma once

#include "base/compiler.hpp"

#include <cstdint>
#include <memory_resource>
#include <vector>

namespace sunder::detail {

using Memory = std::pmr::memory_resource;

/// Beware that a copy-constructed array takes the default resource: copy with `Array<T>(other, memory)`.
template <class T>
using Array = std::pmr::vector<T>;

using Index = std::uint32_t;
inline constexpr Index no_index = 0xFFFFFFFF;

/// Hints that an address will soon be read. It need not be a valid address.
inline void prefetch([[maybe_unused]] const void* address) {
#ifdef SUNDER_HAS_GNU_EXTENSIONS
    __builtin_prefetch(address);
#endif
}

template <class Container>
Index count_of(const Container& container) {
    return static_cast<Index>(container.size());
}

template <class T, class Range>
void append(Array<T>& array, const Range& range) {
    array.insert(array.end(), range.begin(), range.end());
}

}  // namespace sunder::detail
