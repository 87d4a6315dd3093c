#pragma once

#include <cmath>
#include <cstdint>

namespace sunder::app::view {

/// From 0 to 1, and never near its neighbours in the series: variety that is the same in every run.
inline float scatter(std::uint64_t index, std::uint32_t series = 0) {
    const double step = std::sqrt(2.0 + series * series);
    const double value = 0.37 + static_cast<double>(index) * step;
    return static_cast<float>(value - std::floor(value));
}

}  // namespace sunder::app::view
