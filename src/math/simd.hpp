// Four lanes of floats, over the vector extensions of GCC and Clang. Each lane rounds exactly as a scalar does.
#pragma once

#if !defined(SUNDER_SCALAR) && defined(__GNUC__)
#define SUNDER_HAS_LANES 1

#include <sunder/vector.hpp>

#include <cstddef>
#include <cstdint>
#include <cstring>

namespace sunder::detail {

inline constexpr std::size_t lane_count = 4;

using Floats = float __attribute__((vector_size(16)));
/// A comparison gives all ones in the lanes where it holds.
using Ints = std::int32_t __attribute__((vector_size(16)));

inline Floats splat(float value) {
    return Floats{value, value, value, value};
}

inline Floats load(const void* first) {
    Floats lanes;
    std::memcpy(&lanes, first, sizeof lanes);
    return lanes;
}

template <class Lanes>
inline void store(void* first, Lanes lanes) {
    std::memcpy(first, &lanes, sizeof lanes);
}

inline Floats lane_min(Floats a, Floats b) {
    return a < b ? a : b;
}

inline Floats lane_max(Floats a, Floats b) {
    return a > b ? a : b;
}

/// Four vectors, a coordinate at a time.
struct Vec3Lanes {
    Floats x;
    Floats y;
    Floats z;
};

inline Vec3Lanes load_points(const Vec3* first) {
    const auto* bytes = reinterpret_cast<const std::byte*>(first);
    const Floats x0_y0_z0_x1 = load(bytes);
    const Floats y1_z1_x2_y2 = load(bytes + 16);
    const Floats z2_x3_y3_z3 = load(bytes + 32);
    const Floats x2_y2_x3_y3 = __builtin_shufflevector(y1_z1_x2_y2, z2_x3_y3_z3, 2, 3, 5, 6);
    const Floats y0_z0_y1_z1 = __builtin_shufflevector(x0_y0_z0_x1, y1_z1_x2_y2, 1, 2, 4, 5);
    return {__builtin_shufflevector(x0_y0_z0_x1, x2_y2_x3_y3, 0, 3, 4, 6),
            __builtin_shufflevector(y0_z0_y1_z1, x2_y2_x3_y3, 0, 2, 5, 7),
            __builtin_shufflevector(y0_z0_y1_z1, z2_x3_y3_z3, 1, 3, 4, 7)};
}

inline Floats dot(const Vec3Lanes& lanes, Vec3 v) {
    return lanes.x * v.x + lanes.y * v.y + lanes.z * v.z;
}

}  // namespace sunder::detail

#endif
