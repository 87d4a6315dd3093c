// Structs that begin with their size. A program of an earlier release has shorter ones, and no byte past them is used.
#pragma once

#include "convert.hpp"

#include <algorithm>
#include <cstddef>
#include <cstring>
#include <vector>

namespace sunder::c {

template <class T>
concept Record = std::same_as<decltype(T::size), std::uint32_t>;

/// Its size in the release that first had it. When a record grows, say so here; its new fields start at its old size,
/// past any padding.
template <Record T>
constexpr std::size_t first_size = sizeof(T);
template <>
inline constexpr std::size_t first_size<sunder_services> = offsetof(sunder_services, profiler);
template <>
inline constexpr std::size_t first_size<sunder_cut> = offsetof(sunder_cut, split);
template <>
inline constexpr std::size_t first_size<sunder_fragment> = offsetof(sunder_fragment, collider_of);
template <>
inline constexpr std::size_t first_size<sunder_fragment_change> = offsetof(sunder_fragment_change, collider_of);
template <>
inline constexpr std::size_t first_size<sunder_outcome_data> = offsetof(sunder_outcome_data, channel_count);
template <>
inline constexpr std::size_t first_size<sunder_material> = offsetof(sunder_material, stiffness);
template <>
inline constexpr std::size_t first_size<sunder_hit> = offsetof(sunder_hit, part);
template <>
inline constexpr std::size_t first_size<sunder_bake_options> = offsetof(sunder_bake_options, padding);

template <Record T>
std::size_t size_of(const T* given, const char* name) {
    const std::size_t size = required(given, name).size;
    if (size >= first_size<T> && size <= sizeof(T)) return size;

    const std::string cause = std::string(name) + ".size is " + std::to_string(size);
    if (size < first_size<T>) fail(SUNDER_INVALID_INPUT, cause + "; set it to the size of the struct");
    fail(SUNDER_UNSUPPORTED,
         cause + ", not " + std::to_string(sizeof(T)) + ": it was never set, or the struct is of a later release");
}

/// Fields that the caller's struct lacks come from `defaults`.
template <Record T>
T read_record(const T* given, const char* name, T defaults = {}) {
    std::memcpy(&defaults, given, size_of(given, name));
    return defaults;
}

template <class Twin, Record T>
Twin read(const T* given, const char* name) {
    return to<Twin>(read_record(given, name, to<T>(Twin{})));
}

/// The defaults if it is null.
template <class Twin, Record T>
Twin read_options(const T* given) {
    return given != nullptr ? read<Twin>(given, "options") : Twin{};
}

/// `visit` is given a pointer to each, as if it were an argument by itself.
template <Record T, class Visit>
void for_each_record(const T* first, std::uint32_t count, const char* name, const Visit& visit) {
    if (count == 0) return;

    const std::size_t stride = size_of(first, name);
    for (std::size_t i = 0; i < count; ++i) {
        T record{};
        std::memcpy(&record, reinterpret_cast<const std::byte*>(first) + i * stride, stride);
        record.size = first->size;
        visit(&record);
    }
}

template <Record T, class Convert>
auto read_each(const T* first, std::uint32_t count, const char* name, const Convert& convert) {
    std::vector<decltype(convert(first))> all;
    for_each_record(first, count, name, [&](const T* given) { all.push_back(convert(given)); });
    return all;
}

/// The list keeps its memory.
template <class Twin, Record T>
void read_into(std::vector<Twin>& all, const T* first, std::uint32_t count, const char* name) {
    all.clear();
    for_each_record(first, count, name, [&](const T* given) { all.push_back(read<Twin>(given, name)); });
}

template <class Twin, Record T>
std::vector<Twin> read_all(const T* first, std::uint32_t count, const char* name) {
    std::vector<Twin> all;
    read_into(all, first, count, name);
    return all;
}

template <Record T>
void write_record(T* out, T record) {
    record.size = static_cast<std::uint32_t>(size_of(out, "out"));
    std::memcpy(out, &record, record.size);
}

template <Record T, class Twin>
void write(T* out, const Twin& value) {
    write_record(out, to<T>(value));
}

/// The last three arguments of a call that gives a list.
template <class T>
struct List {
    T* out;
    std::uint32_t capacity;
    std::uint32_t* count;

    /// Tells the caller how many items there are. Returns the bytes from one of the caller's to the next.
    std::size_t start(std::size_t size) const {
        required(count, "count") = count_of(size);
        if (capacity == 0) return 0;
        required(out, "out");
        if constexpr (Record<T>) return size_of(out, "out");
        return sizeof(T);
    }

    /// `index` must be under the capacity.
    void put(std::size_t index, std::size_t stride, T item) const {
        if constexpr (Record<T>) item.size = static_cast<std::uint32_t>(stride);
        std::memcpy(reinterpret_cast<std::byte*>(out) + index * stride, &item, stride);
    }

    /// It converts the items in their order.
    template <class Range, class Convert>
    void fill(const Range& items, const Convert& convert) const {
        const std::size_t stride = start(items.size());
        for (std::size_t i = 0; i < std::min<std::size_t>(capacity, items.size()); ++i) {
            put(i, stride, convert(items[i]));
        }
    }

    template <class Range>
    void fill(const Range& items) const {
        fill(items, [](const auto& item) { return to<T>(item); });
    }
};

template <class T>
List<T> list(T* out, std::uint32_t capacity, std::uint32_t* count) {
    return {out, capacity, count};
}

}  // namespace sunder::c
