#include "blood/checked_options.hpp"

#include "math/portable.hpp"

namespace sunder::detail {

BloodOptions in_range(BloodOptions options) {
    constexpr BloodOptions defaults;
    options.tick_rate = std::clamp<std::uint32_t>(options.tick_rate, 1, 1000);
    options.speed_scale = clamp_option(options.speed_scale, 0.001F, 100, defaults.speed_scale);
    options.gravity = clamp_option(options.gravity, 0, 1000, defaults.gravity);
    options.up = direction_of(options.up, defaults.up);
    options.longest_flight = clamp_option(options.longest_flight, 0, 60, defaults.longest_flight);
    options.amount = clamp_option(options.amount, 0, 100, defaults.amount);
    options.stain_scale = clamp_option(options.stain_scale, 0.001F, 100, defaults.stain_scale);
    options.bpm = clamp_option(options.bpm, 1, 600, defaults.bpm);
    if (!is_finite(options.color)) options.color = defaults.color;
    for (std::uint32_t* cap : {&options.max_wounds, &options.max_stains, &options.max_pools, &options.max_ribbons}) {
        *cap = std::clamp<std::uint32_t>(*cap, 1, 1'000'000);
    }
    return options;
}

}  // namespace sunder::detail
