// The range: a row of targets, one of each material and as thick as such a thing is, each in a frame that never breaks.
#pragma once

#include "script/subjects.hpp"

#include <array>
#include <cstddef>

namespace sunder::script {

struct RangeTarget {
    const Preset* preset;
    float thickness;
};

/// From -x to +x. The frames have slot 0, and the targets the slots after it.
inline constexpr std::array<RangeTarget, 9> range_targets{{
    {&stone_preset, 0.03F},
    {&brick_preset, 0.1F},
    {&plaster_preset, 0.0125F},
    {&wood_preset, 0.02F},
    {&glass_preset, 0.005F},
    {&clay_preset, 0.015F},
    {&metal_preset, 0.004F},
    {&flesh_preset, 0.12F},
    {&bone_preset, 0.007F},
}};

/// A target is square, and faces +z.
inline constexpr float range_target_width = 0.45F;

Vec3 range_target_center(std::size_t target);

/// It stands on y = 0, and is anchored there. It asks for no more pieces than it has parts: harm cuts them.
Subject range_subject();

}  // namespace sunder::script
