#pragma once

#include "view/vectors.hpp"

#include <cmath>
#include <cstdint>

namespace sunder::app::view {

/// From 0 to 1, and never near its neighbours in the series: variety that is the same in every run.
inline float scatter(std::uint64_t index, std::uint32_t series = 0) {
    const double step = std::sqrt(2.0 + series * series);
    const double value = 0.37 + static_cast<double>(index) * step;
    return static_cast<float>(value - std::floor(value));
}

/// One of `count` points that fill the unit disc evenly, from its centre outward.
inline vec2 spiral_point(int index, int count) {
    constexpr float golden_angle = 2.39996F;
    const float angle = golden_angle * static_cast<float>(index);
    return vec2(std::cos(angle), std::sin(angle)) * std::sqrt(static_cast<float>(index) / static_cast<float>(count));
}

}  // namespace sunder::app::view
