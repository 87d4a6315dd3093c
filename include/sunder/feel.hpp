// Game feel: trauma, hit stop and camera shake for a hit. They are only numbers, for the game to apply.
#pragma once

#include <sunder/blood_options.hpp>
#include <sunder/vector.hpp>
#include <sunder/wound.hpp>

#include <cstdint>

namespace sunder {

struct Feel {
    float trauma = 0;            ///< 0 to 1.
    std::uint32_t hit_stop = 0;  ///< Ticks for which to hold the action still.
    Vec3 shake{};                ///< Add it to the camera's position. It lies along the wound's normal.
};

/// `age` is the ticks since the hit; only the shake depends on it, and from 11 on that is exactly zero.
/// All is zero unless the wound's severity is above 0, and it and the normal are finite.
Feel feel_of(const Wound& wound, std::uint32_t age = 0, const BloodOptions& options = {});

}  // namespace sunder
