// A fixed-size temporary array with a small-buffer optimisation.
#pragma once

#include "base/memory.hpp"

#include <algorithm>
#include <array>
#include <cassert>
#include <cstddef>
#include <span>
#include <type_traits>

namespace sunder::detail {

/// Storage for a known number of trivially copyable values, for loops so short that setting up an `Array` would cost
/// more than they do. It never grows and is left uninitialised. If the values fit in `LocalBytes`, it allocates
/// nothing.
template <class T, std::size_t LocalBytes = 1024>
class Buffer {
    static_assert(std::is_trivially_copyable_v<T> && std::is_trivially_destructible_v<T>);

public:
    /// Each value must be written before it is read.
    Buffer(std::size_t size, Memory* memory)
        : memory_(memory),
          size_(size),
          values_(static_cast<T*>(is_local() ? local_.data() : memory->allocate(size * sizeof(T), alignof(T)))) {}

    Buffer(std::size_t size, T value, Memory* memory) : Buffer(size, memory) { std::fill_n(values_, size, value); }

    ~Buffer() {
        if (!is_local()) memory_->deallocate(static_cast<void*>(values_), size_ * sizeof(T), alignof(T));
    }

    Buffer(const Buffer&) = delete;
    Buffer& operator=(const Buffer&) = delete;

    T& operator[](std::size_t index) {
        assert(index < size_);
        return values_[index];
    }

    const T& operator[](std::size_t index) const {
        assert(index < size_);
        return values_[index];
    }

    std::size_t size() const { return size_; }
    T* data() { return values_; }
    const T* data() const { return values_; }
    T* begin() { return values_; }
    const T* begin() const { return values_; }
    T* end() { return values_ + size_; }
    const T* end() const { return values_ + size_; }
    std::span<T> first(std::size_t count) { return std::span(values_, size_).first(count); }
    std::span<const T> first(std::size_t count) const { return std::span(values_, size_).first(count); }

private:
    bool is_local() const { return size_ <= LocalBytes / sizeof(T); }

    Memory* memory_;
    std::size_t size_;
    alignas(T) std::array<std::byte, LocalBytes> local_;
    T* values_;
};

}  // namespace sunder::detail
