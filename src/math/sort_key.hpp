// Packs a float and an index into one 64-bit sort key. Sorting such keys is several times quicker than sorting pairs,
// and has no ties.
#pragma once

#include "base/memory.hpp"

#include <bit>
#include <cassert>
#include <cstdint>
#include <span>
#include <utility>

namespace sunder::detail {

/// An integer that orders as the float does.
inline std::int32_t ordered_bits(float value) {
    const auto bits = std::bit_cast<std::int32_t>(value);
    return bits ^ ((bits >> 31) & 0x7FFFFFFF);
}

/// Orders by `value` and then by `place`.
inline std::uint64_t sort_key(float value, Index place) {
    const std::uint32_t ascending = static_cast<std::uint32_t>(ordered_bits(value)) ^ 0x80000000U;
    return (std::uint64_t{ascending} << 32U) | place;
}

/// The index that was packed into a key.
inline Index place_of(std::uint64_t key) {
    return static_cast<Index>(key);
}

/// Quickselect: the key that would be at index `rank` after sorting. The keys must be distinct, and are reordered.
inline std::uint64_t key_of_rank(std::span<std::uint64_t> keys, std::size_t rank) {
    assert(rank < keys.size());
    while (true) {
        std::swap(keys[keys.size() / 2], keys.back());
        const std::uint64_t pivot = keys.back();
        // A branchless partition: every key is swapped, but the boundary advances only for those below the pivot.
        std::size_t lower = 0;
        for (std::uint64_t& key : keys.first(keys.size() - 1)) {
            const bool is_lower = key < pivot;
            std::swap(key, keys[lower]);
            lower += is_lower ? 1 : 0;
        }
        if (rank == lower) return pivot;
        std::swap(keys[lower], keys.back());
        keys = rank < lower ? keys.first(lower) : keys.subspan(lower + 1);
        if (rank > lower) rank -= lower + 1;
    }
}

}  // namespace sunder::detail
