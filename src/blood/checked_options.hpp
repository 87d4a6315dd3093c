// What each part does first with the game's numbers.
#pragma once

#include <sunder/blood_options.hpp>
#include <sunder/wound.hpp>

#include "math/vec.hpp"

namespace sunder::detail {

/// With every option in its range, `up` a unit vector, and some memory.
BloodOptions in_range(BloodOptions options);

/// Whole ticks, to the nearest. `seconds` is from 0 to an hour.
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
