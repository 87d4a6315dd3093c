// Plain arguments of the C API, checked. Each function takes the argument's name, for its message.
#pragma once

#include <sunder/vector.hpp>
#include <sunder/view.hpp>

#include "failure.hpp"

#include <bit>
#include <span>

namespace sunder::c {

[[noreturn]] void fail_as_null(const char* name);

template <class T>
T& required(T* pointer, const char* name) {
    if (pointer == nullptr) fail_as_null(name);
    return *pointer;
}

template <class T, class Value>
void set_if_wanted(T* out, Value value) {
    if (out != nullptr) *out = static_cast<T>(value);
}

/// An array of the caller's, as the C++ type that has the same bytes.
template <class T, class Given>
std::span<const T> span_of(const Given* first, std::uint32_t count, const char* name) {
    static_assert(sizeof(T) == sizeof(Given));
    if (count > 0) required(first, name);
    return {reinterpret_cast<const T*>(first), count};
}

inline std::span<const std::byte> bytes_of(const void* first, std::uint32_t count, const char* name) {
    return span_of<std::byte>(static_cast<const std::byte*>(first), count, name);
}

inline Vec3 vec3_of(const sunder_vec3* vector, const char* name) {
    return std::bit_cast<Vec3>(required(vector, name));
}

inline Matrix matrix_or_identity(const sunder_matrix* matrix) {
    return matrix != nullptr ? std::bit_cast<Matrix>(*matrix) : identity_matrix;
}

template <class T>
View<T> view_of(const sunder_view& view, std::uint32_t count, const char* name) {
    if (view.first == nullptr) return {};
    if (view.stride != 0 && view.stride < sizeof(T)) {
        fail(SUNDER_INVALID_INPUT, "the stride of " + std::string(name) + " is " + std::to_string(view.stride) +
                                       " bytes, but an element takes " + std::to_string(sizeof(T)));
    }
    return {view.first, count, view.stride != 0 ? view.stride : sizeof(T)};
}

IndexView index_view_of(const sunder_index_view& view);

/// Fails if it does not fit.
std::uint32_t count_of(std::size_t size);

/// Our array as the C type that has the same bytes, or null if it is empty.
template <class T, class Range>
const T* first_of(const Range& range) {
    static_assert(sizeof(T) == sizeof(range[0]));  // NOLINT(bugprone-sizeof-expression): T may be a pointer.
    return range.empty() ? nullptr : reinterpret_cast<const T*>(range.data());
}

/// Answers a call that gives a view of our memory.
template <class T, class Range>
void lend(const Range& range, const T** first, std::uint32_t* count) {
    required(first, "the pointer to fill") = first_of<T>(range);
    required(count, "count") = count_of(range.size());
}

}  // namespace sunder::c
