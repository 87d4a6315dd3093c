// The options that spatter, bleeding, pools, ribbons and feel share. Time is in whole ticks, and lengths are in metres.
#pragma once

#include <sunder/vector.hpp>

#include <cstdint>
#include <memory_resource>

namespace sunder {

/// An option outside its range is clamped to it, and one that is NaN takes its default.
struct BloodOptions {
    std::uint32_t tick_rate = 60;  ///< 1 to 1,000. Ticks in a second.
    float speed_scale = 0.18F;     ///< 0.001 to 100. At 1, drops leave at 8 to 40 m/s. The default carries about 6 m.
    float gravity = 9.81F;         ///< 0 to 1,000, in m/s^2.
    Vec3 up{0, 1, 0};              ///< Against gravity, of any length. Zero means the default.
    float longest_flight = 10;     ///< 0 to 60 seconds. A drop that has not landed by then is dropped.
    float amount = 1;              ///< 0 to 100. Multiplies the count of a wound's drops.
    float stain_scale = 0.3F;      ///< 0.001 to 100. Multiplies the radius of a drop's stain.
    float bpm = 96;                ///< 1 to 600. Heartbeats in a minute.

    Vec3 color{0.30F, 0.004F, 0.008F};  ///< Linear RGB, for whoever draws the fluid.
    bool fluid = true;                  ///< If false, wounds still open and clot, but make no drops.

    // Each is from 1 to a million.
    std::uint32_t max_wounds = 1024;  ///< Past it, the oldest wound stops bleeding.
    std::uint32_t max_stains = 8192;  ///< Past it, the oldest stain is overwritten. Its blood stays in its pool.
    std::uint32_t max_pools = 256;    ///< Past it, new blood goes to the nearest pool.
    std::uint32_t max_ribbons = 24;   ///< Past it, a new piece gets no ribbon.

    /// Null means the default resource. It must outlive what is made with it.
    std::pmr::memory_resource* memory = nullptr;
};

/// The speeds that were measured for gunshots, with full-sized stains. Its fastest drops carry over 150 m.
constexpr BloodOptions measured_blood() {
    return {.speed_scale = 1, .stain_scale = 1};
}

}  // namespace sunder
