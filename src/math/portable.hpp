// Deterministic replacements for functions that C libraries round differently from one platform to the next. They use
// only basic arithmetic, which IEEE 754 defines exactly.
#pragma once

#include "math/vec.hpp"

#include <algorithm>
#include <limits>
#include <span>

namespace sunder::detail {

/// The angle is in turns: 1 is 360 degrees. Both are accurate to 1e-14.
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

/// Clamps an option to its range. Returns `fallback` if it is NaN.
inline float clamp_option(float option, float low, float high, float fallback) {
    return std::isnan(option) ? fallback : std::clamp(option, low, high);
}

/// Fills `directions` with unit vectors that cover the sphere evenly, as a Fibonacci spiral.
void spread_over_sphere(std::span<Vec3> directions);

}  // namespace sunder::detail
