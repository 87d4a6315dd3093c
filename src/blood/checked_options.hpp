// Sanitises the options and wounds that the game passes to the blood functions.
#pragma once

#include <sunder/blood_options.hpp>
#include <sunder/wound.hpp>

#include "math/vec.hpp"

namespace sunder::detail {

/// The options with each one clamped to its range, and `up` normalised.
BloodOptions in_range(BloodOptions options);

/// Converts seconds, from 0 to an hour, to the nearest whole number of ticks.
inline std::uint32_t ticks_in(double seconds, const BloodOptions& options) {
    return static_cast<std::uint32_t>(std::floor(seconds * options.tick_rate + 0.5));
}

inline bool is_positive(float number) {
    return number > 0 && std::isfinite(number);
}

inline bool can_bleed(const Wound& wound) {
    return is_finite(wound.at) && is_finite(wound.normal) && is_positive(wound.area) && is_positive(wound.severity);
}

}  // namespace sunder::detail
