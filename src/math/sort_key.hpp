// A float and an index in one word, which sorts several times quicker than the pair.
#pragma once

#include "math/memory.hpp"

#include <bit>
#include <cstdint>

namespace sunder::detail {

/// Orders by `value` and then by `place`.
inline std::uint64_t sort_key(float value, Index place) {
    const auto bits = std::bit_cast<std::int32_t>(value);
    const auto rising = static_cast<std::uint32_t>(bits) ^ (static_cast<std::uint32_t>(bits >> 31) | 0x80000000U);
    return (std::uint64_t{rising} << 32U) | place;
}

inline Index place_of(std::uint64_t key) {
    return static_cast<Index>(key);
}

}  // namespace sunder::detail
