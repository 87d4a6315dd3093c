// SIMD types and shuffles, built on the vector extensions of GCC and Clang. Each lane rounds exactly as a scalar does,
// so results do not depend on the width.
#pragma once

#include "base/compiler.hpp"

#if !defined(SUNDER_SCALAR) && defined(SUNDER_HAS_GNU_EXTENSIONS)
#define SUNDER_HAS_LANES 1

// On x86-64 a kernel can also be compiled for AVX2, and chosen at run time. Not on Windows, where GCC does not align
// the stack for AVX2.
#if defined(__x86_64__) && !defined(_WIN32)
#define SUNDER_HAS_AVX2_TARGET 1
#endif

#include <sunder/vector.hpp>

#include "math/lanewise.hpp"

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <limits>

namespace sunder::detail {

/// 128-bit vectors, which are one register on every target. A comparison gives an `Ints` mask, with all bits set in the
/// lanes where it holds.
struct FourLanes {
    static constexpr std::size_t count = 4;
    using Floats = float __attribute__((vector_size(16)));
    using Ints = std::int32_t __attribute__((vector_size(16)));
    using Words = std::uint32_t __attribute__((vector_size(16)));
};

/// 256-bit vectors, which are one register with AVX2.
struct EightLanes {
    static constexpr std::size_t count = 8;
    using Floats = float __attribute__((vector_size(32)));
    using Ints = std::int32_t __attribute__((vector_size(32)));
    using Words = std::uint32_t __attribute__((vector_size(32)));
};

using FourFloats = FourLanes::Floats;
using FourByFour = std::array<FourFloats, 4>;

// GCC has __builtin_shufflevector from version 12.

/// Lane i of the result is lane `sources[i]` of the concatenation of `first` and `second`.
template <int... sources, class Values>
SUNDER_FORCE_INLINE Values shuffled(const Values& first, const Values& second) {
#if __has_builtin(__builtin_shufflevector)
    return __builtin_shufflevector(first, second, sources...);
#else
    return __builtin_shuffle(first, second, decltype(first < second){sources...});
#endif
}

/// The concatenation of two four-lane vectors.
SUNDER_FORCE_INLINE EightLanes::Floats joined(FourFloats low, FourFloats high) {
#if __has_builtin(__builtin_shufflevector)
    return __builtin_shufflevector(low, high, 0, 1, 2, 3, 4, 5, 6, 7);
#else
    return EightLanes::Floats{low[0], low[1], low[2], low[3], high[0], high[1], high[2], high[3]};
#endif
}

SUNDER_FORCE_INLINE FourByFour transposed(const FourByFour& rows) {
    const FourFloats first_lows = shuffled<0, 4, 1, 5>(rows[0], rows[1]);
    const FourFloats first_highs = shuffled<2, 6, 3, 7>(rows[0], rows[1]);
    const FourFloats last_lows = shuffled<0, 4, 1, 5>(rows[2], rows[3]);
    const FourFloats last_highs = shuffled<2, 6, 3, 7>(rows[2], rows[3]);
    return {shuffled<0, 1, 4, 5>(first_lows, last_lows), shuffled<2, 3, 6, 7>(first_lows, last_lows),
            shuffled<0, 1, 4, 5>(first_highs, last_highs), shuffled<2, 3, 6, 7>(first_highs, last_highs)};
}

/// `mask ? first : second` for a mask that is all ones or none in each lane, which saves comparing it with zero.
SUNDER_FORCE_INLINE FourFloats select_lanes(FourLanes::Ints mask, FourFloats first, FourFloats second) {
    using Ints = FourLanes::Ints;
    return std::bit_cast<FourFloats>((mask & std::bit_cast<Ints>(first)) | (~mask & std::bit_cast<Ints>(second)));
}

SUNDER_FORCE_INLINE FourLanes::Floats load_four(const void* first) {
    FourLanes::Floats lanes;
    std::memcpy(&lanes, first, sizeof lanes);
    return lanes;
}

/// Loads consecutive points, and transposes them to a structure of arrays.
SUNDER_FORCE_INLINE void load_points(const Vec3* first, Vec3Lanes<FourLanes>& lanes) {
    const auto* bytes = reinterpret_cast<const std::byte*>(first);
    const auto x0_y0_z0_x1 = load_four(bytes);
    const auto y1_z1_x2_y2 = load_four(bytes + 16);
    const auto z2_x3_y3_z3 = load_four(bytes + 32);
    const auto x2_y2_x3_y3 = shuffled<2, 3, 5, 6>(y1_z1_x2_y2, z2_x3_y3_z3);
    const auto y0_z0_y1_z1 = shuffled<1, 2, 4, 5>(x0_y0_z0_x1, y1_z1_x2_y2);
    lanes.x = shuffled<0, 3, 4, 6>(x0_y0_z0_x1, x2_y2_x3_y3);
    lanes.y = shuffled<0, 2, 5, 7>(y0_z0_y1_z1, x2_y2_x3_y3);
    lanes.z = shuffled<1, 3, 4, 7>(y0_z0_y1_z1, z2_x3_y3_z3);
}

SUNDER_FORCE_INLINE void load_points(const Vec3* first, Vec3Lanes<EightLanes>& lanes) {
    // The second four points go to the upper halves, so that every shuffle stays within a half.
    const auto* bytes = reinterpret_cast<const std::byte*>(first);
    const auto x0_y0_z0_x1 = joined(load_four(bytes), load_four(bytes + 48));
    const auto y1_z1_x2_y2 = joined(load_four(bytes + 16), load_four(bytes + 64));
    const auto z2_x3_y3_z3 = joined(load_four(bytes + 32), load_four(bytes + 80));
    const auto x2_y2_x3_y3 = shuffled<2, 3, 9, 10, 6, 7, 13, 14>(y1_z1_x2_y2, z2_x3_y3_z3);
    const auto y0_z0_y1_z1 = shuffled<1, 2, 8, 9, 5, 6, 12, 13>(x0_y0_z0_x1, y1_z1_x2_y2);
    lanes.x = shuffled<0, 3, 8, 10, 4, 7, 12, 14>(x0_y0_z0_x1, x2_y2_x3_y3);
    lanes.y = shuffled<0, 2, 9, 11, 4, 6, 13, 15>(y0_z0_y1_z1, x2_y2_x3_y3);
    lanes.z = shuffled<1, 3, 8, 11, 5, 7, 12, 15>(y0_z0_y1_z1, z2_x3_y3_z3);
}

/// A running maximum in each lane, with the first index at which it was seen.
template <class Lanes>
struct LaneMaximum {
    typename Lanes::Floats value = typename Lanes::Floats{} - std::numeric_limits<float>::max();
    typename Lanes::Ints index{};

    /// Indices must be offered in ascending order.
    SUNDER_FORCE_INLINE void offer(const typename Lanes::Floats& candidate,
                                   const typename Lanes::Ints& candidate_index) {
        index = candidate > value ? candidate_index : index;
        // This way round it is one instruction; the other way, the compiler reuses the test above for a slower blend.
        value = value > candidate ? value : candidate;
    }
};

template <class Lanes>
SUNDER_FORCE_INLINE typename Lanes::Ints lane_numbers() {
    return __builtin_convertvector(counting_from<Lanes>(0), typename Lanes::Ints);
}

/// The horizontal maximum, broadcast to every lane.
template <class Values>
SUNDER_FORCE_INLINE Values greatest_lane(const Values& values) {
    if constexpr (sizeof(Values) == sizeof(FourLanes::Floats)) {
        const Values pairs = greater_of(values, shuffled<2, 3, 0, 1>(values, values));
        return greater_of(pairs, shuffled<1, 0, 3, 2>(pairs, pairs));
    } else {
        const Values halves = greater_of(values, shuffled<4, 5, 6, 7, 0, 1, 2, 3>(values, values));
        const Values pairs = greater_of(halves, shuffled<2, 3, 0, 1, 6, 7, 4, 5>(halves, halves));
        return greater_of(pairs, shuffled<1, 0, 3, 2, 5, 4, 7, 6>(pairs, pairs));
    }
}

/// The lowest index among the lanes that hold the greatest value. No index may be negative.
template <class Floats, class Ints>
SUNDER_FORCE_INLINE std::int32_t first_of_greatest(const Floats& values, const Ints& indices) {
    constexpr std::int32_t last = std::numeric_limits<std::int32_t>::max();
    const Ints from_last = (last - indices) & (values == greatest_lane(values));
    return last - greatest_lane(from_last)[0];
}

}  // namespace sunder::detail

#endif
