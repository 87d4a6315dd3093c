// `bleeding_at`: a wound's flow and heartbeat, as a pure function of its age.
#include <sunder/bleeding.hpp>

#include "blood/checked_options.hpp"

namespace sunder {

Bleeding bleeding_at(std::uint32_t age, const BloodOptions& options) {
    const BloodOptions checked = detail::in_range(options);
    const std::uint32_t slows = detail::ticks_in(3.5, checked);
    const std::uint32_t clots = detail::ticks_in(6, checked);
    if (age >= clots) return {};

    Bleeding bleeding{age <= slows ? 1 : static_cast<float>(clots - age) / static_cast<float>(clots - slows)};
    const double beat = std::floor(60.0 * checked.tick_rate / checked.bpm + 0.5);
    const auto period = static_cast<std::uint32_t>(std::max(beat, 1.0));
    if (age % period == 0) bleeding.pulse = age / period;
    return bleeding;
}

}  // namespace sunder
