// A program that links counted_heap.cpp has a global allocator that counts.
#pragma once

#include <cstddef>

namespace sunder::test {

/// Since the program began.
std::size_t allocation_count();

}  // namespace sunder::test
