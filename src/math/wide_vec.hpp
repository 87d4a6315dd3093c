// A 3D vector held in one SIMD register. Each operation gives the same bits as its counterpart in vec.hpp, and a scalar
// build uses `Vec3` itself.
#pragma once

#include "math/simd.hpp"
#include "math/vec.hpp"

#include <bit>
#include <cstdint>

namespace sunder::detail {

#ifdef SUNDER_HAS_LANES

/// The fourth lane is unused, and stays 0.
struct WideVec {
    FourLanes::Floats lanes;
};

/// Use this for coordinates that were just computed. Passing them as a `Vec3` would store and reload them, which
/// stalls.
inline WideVec wide(float x, float y, float z) {
    return {FourLanes::Floats{x, y, z, 0}};
}

inline WideVec wide(const Vec3& v) {
    using Doubles = double __attribute__((vector_size(16)));
    double x_and_y = 0;
    std::memcpy(&x_and_y, &v, sizeof x_and_y);
    const auto low = std::bit_cast<FourLanes::Floats>(Doubles{x_and_y, 0});
    return {shuffled<0, 1, 4, 5>(low, FourLanes::Floats{v.z, 0, 0, 0})};
}

inline void store(Vec3& out, WideVec v) {
    std::memcpy(static_cast<void*>(&out), &v.lanes, 2 * sizeof(float));
    out.z = v.lanes[2];
}

inline void store(Vec4& out, WideVec v, float w) {
    std::memcpy(static_cast<void*>(&out), &v.lanes, sizeof out);
    out.w = w;
}

inline WideVec operator+(WideVec a, WideVec b) {
    return {a.lanes + b.lanes};
}

inline WideVec operator-(WideVec a, WideVec b) {
    return {a.lanes - b.lanes};
}

inline WideVec operator*(WideVec v, float factor) {
    return {v.lanes * factor};
}

/// The component-wise product.
inline WideVec scaled(WideVec v, WideVec factors) {
    return {v.lanes * factors.lanes};
}

/// The components rotated to (y, z, x).
inline WideVec rotated(WideVec v) {
    // Shuffling as integers saves a copy on targets whose float shuffle overwrites its input.
    const auto bits = std::bit_cast<FourLanes::Ints>(v.lanes);
    return {std::bit_cast<FourLanes::Floats>(shuffled<1, 2, 0, 3>(bits, bits))};
}

inline WideVec min(WideVec a, WideVec b) {
    return {b.lanes < a.lanes ? b.lanes : a.lanes};
}

inline WideVec max(WideVec a, WideVec b) {
    return {a.lanes < b.lanes ? b.lanes : a.lanes};
}

inline float dot(WideVec a, WideVec b) {
    const WideVec products = scaled(a, b);
    const WideVec later = rotated(products);
    return (products + later + rotated(later)).lanes[0];
}

/// The dot products of `v` with two others.
inline Vec2 dot_each(WideVec v, WideVec first, WideVec second) {
    const FourLanes::Floats a = v.lanes * first.lanes;
    const FourLanes::Floats b = v.lanes * second.lanes;
    const FourLanes::Floats x_and_y = shuffled<0, 4, 1, 5>(a, b);
    const FourLanes::Floats sums = x_and_y + shuffled<2, 3, 2, 3>(x_and_y, x_and_y) + shuffled<2, 6, 3, 7>(a, b);
    return {sums[0], sums[1]};
}

inline WideVec cross(WideVec a, WideVec b) {
    return rotated(scaled(a, rotated(b)) - scaled(rotated(a), b));
}

inline WideVec& operator+=(WideVec& a, WideVec b) {
    a = a + b;
    return a;
}

inline float length_squared(WideVec v) {
    return dot(v, v);
}

inline float length(WideVec v) {
    return std::sqrt(dot(v, v));
}

inline WideVec unit(WideVec v, WideVec fallback) {
    const float squared = dot(v, v);
    return squared > 1e-35F ? v * (1 / std::sqrt(squared)) : fallback;
}

inline WideVec lerp(WideVec a, WideVec b, float t) {
    return a + (b - a) * t;
}

inline WideVec reject(WideVec v, WideVec axis) {
    return v - axis * dot(v, axis);
}

inline WideVec axis_apart_from(WideVec v) {
    const FourLanes::Floats x = shuffled<0, 0, 0, 0>(v.lanes, v.lanes);
    return {greater_of(x, -x) < 0.9F ? wide(1, 0, 0).lanes : wide(0, 1, 0).lanes};
}

inline WideVec perpendicular(WideVec v) {
    return unit(cross(v, axis_apart_from(v)), wide(0, 1, 0));
}

inline WideVec area_vector(WideVec a, WideVec b, WideVec c) {
    return cross(b - a, c - a);
}

#else

using WideVec = Vec3;

inline WideVec wide(float x, float y, float z) {
    return {x, y, z};
}

inline WideVec wide(const Vec3& v) {
    return v;
}

inline void store(Vec3& out, WideVec v) {
    out = v;
}

inline void store(Vec4& out, WideVec v, float w) {
    out = {v.x, v.y, v.z, w};
}

inline WideVec scaled(WideVec v, WideVec factors) {
    return {v.x * factors.x, v.y * factors.y, v.z * factors.z};
}

inline WideVec rotated(WideVec v) {
    return {v.y, v.z, v.x};
}

inline Vec2 dot_each(WideVec v, WideVec first, WideVec second) {
    return {dot(v, first), dot(v, second)};
}

#endif

inline Vec3 plain(WideVec v) {
    Vec3 out;
    store(out, v);
    return out;
}

}  // namespace sunder::detail
