// How each blow, cut and harm throws what it frees.
#pragma once

#include "script/script.hpp"
#include "view/vectors.hpp"

#include <optional>

namespace sunder::app::view {

/// On the stage, in metres and seconds.
struct Toss {
    vec3 velocity{};
    vec3 center{};
    float radial_speed = 0;
    float spin = 0;
    bool heeds_mass = true;  ///< Light pieces go faster than heavy ones.
};

/// `rest_to_stage` is the struck island's, and `heading` is the way that the attacker faces.
Toss toss_of(const script::Action& action, const mat4& rest_to_stage, vec3 heading);

}  // namespace sunder::app::view
