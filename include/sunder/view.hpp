// Views of the caller's vertex and index buffers. They own nothing.
#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <iterator>
#include <ranges>

namespace sunder {

namespace detail {

/// An array, vector or span of T.
template <class Range, class T>
concept ContiguousOf = requires(const Range& range) {
    { std::data(range) } -> std::convertible_to<const T*>;
    std::size(range);
};

/// A temporary that takes its elements with it, such as a vector that a function returned.
template <class Range, class T>
concept TemporaryOf = ContiguousOf<Range, T> && !std::ranges::borrowed_range<Range>;

}  // namespace detail

/// Elements of type T, evenly spaced in memory, at any alignment.
template <class T>
class View {
public:
    View() = default;

    /// `stride` is the distance in bytes from one element to the next, as in an interleaved vertex buffer.
    View(const void* first, std::size_t count, std::size_t stride = sizeof(T))
        : first_(static_cast<const std::byte*>(first)), count_(count), stride_(stride) {}

    template <detail::ContiguousOf<T> Range>
    View(const Range& range) : View(std::data(range), std::size(range)) {}

    template <detail::TemporaryOf<T> Range>
    View(const Range&& range) = delete;

    const void* data() const { return first_; }
    std::size_t size() const { return count_; }
    bool empty() const { return count_ == 0; }

    T operator[](std::size_t index) const {
        T element{};
        std::memcpy(&element, first_ + index * stride_, sizeof(T));
        return element;
    }

private:
    const std::byte* first_ = nullptr;
    std::size_t count_ = 0;
    std::size_t stride_ = sizeof(T);
};

/// An index buffer of 16 or 32 bits an index.
class IndexView {
public:
    IndexView() = default;
    IndexView(const std::uint16_t* first, std::size_t count) : narrow_(first), count_(count) {}
    IndexView(const std::uint32_t* first, std::size_t count) : wide_(first), count_(count) {}

    template <detail::ContiguousOf<std::uint16_t> Range>
    IndexView(const Range& range) : IndexView(std::data(range), std::size(range)) {}

    template <detail::ContiguousOf<std::uint32_t> Range>
    IndexView(const Range& range) : IndexView(std::data(range), std::size(range)) {}

    template <detail::TemporaryOf<std::uint16_t> Range>
    IndexView(const Range&& range) = delete;

    template <detail::TemporaryOf<std::uint32_t> Range>
    IndexView(const Range&& range) = delete;

    const void* data() const { return wide_ != nullptr ? static_cast<const void*>(wide_) : narrow_; }
    std::size_t size() const { return count_; }
    bool empty() const { return count_ == 0; }

    std::uint32_t operator[](std::size_t index) const { return wide_ != nullptr ? wide_[index] : narrow_[index]; }

private:
    const std::uint16_t* narrow_ = nullptr;
    const std::uint32_t* wide_ = nullptr;
    std::size_t count_ = 0;
};

}  // namespace sunder
