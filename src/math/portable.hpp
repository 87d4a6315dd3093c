// Functions that the C library computes differently from one platform to the next, written with + - * / alone.
#pragma once

#include "math/vec.hpp"

#include <algorithm>
#include <limits>
#include <span>

namespace sunder::detail {

/// The angle is in whole turns: 1 is 360 degrees. Both are within 1e-14.
double sin_turns(double turns);
double cos_turns(double turns);

/// 0 for anything that is not above 0. `value` must be finite.
double cube_root(double value);

/// The nearest finite float.
inline float saturated(double value) {
    constexpr double limit = std::numeric_limits<float>::max();
    return static_cast<float>(std::clamp(value, -limit, limit));
}

/// The nearest finite point.
inline Vec3 saturated(Vec3d point) {
    return {saturated(point.x), saturated(point.y), saturated(point.z)};
}

/// A option held within its range, or `fallback` if it is not a number.
inline float within(float dial, float low, float high, float fallback) {
    return std::isnan(dial) ? fallback : std::clamp(dial, low, high);
}

/// Fills `directions` with unit vectors that are even over the sphere.
void spread_over_sphere(std::span<Vec3> directions);

}  // namespace sunder::detail
