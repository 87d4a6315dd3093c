// Arithmetic that is written once for both a single float and a SIMD vector, so that a kernel and its scalar twin share
// code. The `Lanes` parameter names the width: `OneLane` here, or `FourLanes` or `EightLanes` from simd.hpp.
#pragma once

#include <sunder/vector.hpp>

#include "base/compiler.hpp"

#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <cstring>

namespace sunder::detail {

/// The scalar counterpart of `FourLanes` and `EightLanes`.
struct OneLane {
    static constexpr std::size_t count = 1;
    using Floats = float;
    using Ints = std::int32_t;
    using Words = std::uint32_t;
};

/// One 3D vector for each lane, as a structure of arrays.
template <class Lanes>
struct Vec3Lanes {
    typename Lanes::Floats x;
    typename Lanes::Floats y;
    typename Lanes::Floats z;
};

// Loads and stores go through a local, which the compiler keeps in one register. It would copy a member in two halves.

template <class Value>
SUNDER_FORCE_INLINE void load_lanes(const void* first, Value& out) {
    Value lanes;
    std::memcpy(&lanes, first, sizeof lanes);
    out = lanes;
}

template <class Value>
SUNDER_FORCE_INLINE void store_lanes(void* first, const Value& value) {
    const Value lanes = value;
    std::memcpy(first, &lanes, sizeof lanes);
}

template <class Lanes, class Values>
SUNDER_FORCE_INLINE auto lane_of(const Values& values, [[maybe_unused]] std::size_t lane) {
    if constexpr (Lanes::count == 1) {
        return values;
    } else {
        return values[lane];
    }
}

template <class Lanes>
SUNDER_FORCE_INLINE Vec3 lane_of(const Vec3Lanes<Lanes>& vectors, std::size_t lane) {
    return {lane_of<Lanes>(vectors.x, lane), lane_of<Lanes>(vectors.y, lane), lane_of<Lanes>(vectors.z, lane)};
}

template <class Lanes>
SUNDER_FORCE_INLINE typename Lanes::Floats filled(float value) {
    return typename Lanes::Floats{} + value;
}

template <class Lanes>
SUNDER_FORCE_INLINE typename Lanes::Words counting_from(std::uint32_t first) {
    typename Lanes::Words steps{};
    if constexpr (Lanes::count > 1) {
        for (std::uint32_t lane = 0; lane < Lanes::count; ++lane) {
            steps[lane] = lane;
        }
    }
    return steps + first;
}

/// A float in [0, 1) from the top 24 bits of each word, which a float holds exactly.
template <class Lanes>
SUNDER_FORCE_INLINE typename Lanes::Floats unit_from(const typename Lanes::Words& bits) {
    constexpr float step = 1.0F / (1U << 24U);
    if constexpr (Lanes::count == 1) {
        return static_cast<float>(bits >> 8U) * step;
    } else {
#ifdef SUNDER_HAS_GNU_EXTENSIONS
        const auto whole = __builtin_convertvector(bits >> 8U, typename Lanes::Ints);
        return __builtin_convertvector(whole, typename Lanes::Floats) * step;
#endif
    }
}

/// Rounded toward zero. The values must fit.
template <class Lanes>
SUNDER_FORCE_INLINE typename Lanes::Ints truncated(const typename Lanes::Floats& values) {
    if constexpr (Lanes::count == 1) {
        return static_cast<std::int32_t>(values);
    } else {
#ifdef SUNDER_HAS_GNU_EXTENSIONS
        return __builtin_convertvector(values, typename Lanes::Ints);
#endif
    }
}

/// Vector extensions have no square root, but compilers turn this loop into one instruction.
template <class Lanes>
SUNDER_FORCE_INLINE typename Lanes::Floats square_root(const typename Lanes::Floats& values) {
    if constexpr (Lanes::count == 1) {
        return std::sqrt(values);
    } else {
        typename Lanes::Floats roots{};
        for (std::size_t lane = 0; lane < Lanes::count; ++lane) {
            roots[lane] = std::sqrt(values[lane]);
        }
        return roots;
    }
}

/// The maximum in each lane. The arguments are copied because GCC emits a single max instruction only for plain locals.
template <class Values>
SUNDER_FORCE_INLINE Values greater_of(const Values& first, const Values& second) {
    const Values a = first;
    const Values b = second;
    return a > b ? a : b;
}

template <class Lanes>
SUNDER_FORCE_INLINE typename Lanes::Floats clamped(const typename Lanes::Floats& values, float low, float high) {
    const auto raised = values > low ? values : filled<Lanes>(low);
    return raised < high ? raised : filled<Lanes>(high);
}

/// The cosine and sine, within 1e-6, of an angle of 0 to 1 turns.
template <class Lanes>
SUNDER_FORCE_INLINE std::array<typename Lanes::Floats, 2> point_on_circle(const typename Lanes::Floats& turns) {
    // Measure the angle from half a turn, and halve it. It is then within a quarter turn of zero, where the Taylor
    // series converge quickly. The double-angle formulas undo the halving.
    const auto half = (turns - 0.5F) * 3.14159265F;
    const auto squared = half * half;
    auto sine = filled<Lanes>(1);
    auto cosine = filled<Lanes>(1);
    for (int power = 10; power > 0; power -= 2) {
        sine = 1.0F - sine * squared * (1.0F / static_cast<float>(power * (power + 1)));
        cosine = 1.0F - cosine * squared * (1.0F / static_cast<float>(power * (power - 1)));
    }
    sine = sine * half;
    return {2.0F * sine * sine - 1.0F, -2.0F * sine * cosine};
}

template <class Lanes>
SUNDER_FORCE_INLINE Vec3Lanes<Lanes> scaled(Vec3 v, const typename Lanes::Floats& factors) {
    return {v.x * factors, v.y * factors, v.z * factors};
}

template <class Lanes>
SUNDER_FORCE_INLINE Vec3Lanes<Lanes> operator+(const Vec3Lanes<Lanes>& a, const Vec3Lanes<Lanes>& b) {
    return {a.x + b.x, a.y + b.y, a.z + b.z};
}

template <class Lanes>
SUNDER_FORCE_INLINE Vec3Lanes<Lanes> operator*(const Vec3Lanes<Lanes>& v, const typename Lanes::Floats& factors) {
    return {v.x * factors, v.y * factors, v.z * factors};
}

template <class Lanes>
SUNDER_FORCE_INLINE typename Lanes::Floats dot(const Vec3Lanes<Lanes>& a, Vec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

template <class Lanes>
SUNDER_FORCE_INLINE typename Lanes::Floats length(const Vec3Lanes<Lanes>& v) {
    return square_root<Lanes>(v.x * v.x + v.y * v.y + v.z * v.z);
}

}  // namespace sunder::detail
