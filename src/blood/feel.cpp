// `feel_of`: the trauma, hit stop and camera shake for a wound.
#include <sunder/feel.hpp>

#include "blood/checked_options.hpp"
#include "math/portable.hpp"

namespace sunder {

Feel feel_of(const Wound& wound, std::uint32_t age, const BloodOptions& options) {
    using namespace detail;
    if (!is_positive(wound.severity) || !is_finite(wound.normal)) return {};
    const BloodOptions checked = in_range(options);

    Feel feel{std::min(0.55F * wound.severity, 1.0F)};
    // 0.055 has no exact float, and a whole number of ticks must not round down to one fewer.
    const double hit_stop = 55.0 * wound.severity * checked.tick_rate / 1000;
    feel.hit_stop = static_cast<std::uint32_t>(std::min(hit_stop, 4e9));

    constexpr std::uint32_t shake_ticks = 11;
    constexpr double ticks_in_swing = 4.4;
    if (age >= shake_ticks) return feel;
    const double left = 1 - static_cast<double>(age) / shake_ticks;
    const double offset = 0.045 * feel.trauma * feel.trauma * left * left * cos_turns(age / ticks_in_swing);
    feel.shake = direction_of(wound.normal, checked.up) * static_cast<float>(offset);
    return feel;
}

}  // namespace sunder
