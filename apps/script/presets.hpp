// The materials that have names.
#pragma once

#include <sunder/options.hpp>

#include <array>
#include <string_view>

namespace sunder::script {

struct Preset {
    std::string_view name;
    BakeOptions (*options)();
};

inline constexpr Preset stone_preset = {"stone", stone};
inline constexpr Preset brick_preset = {"brick", brick};
inline constexpr Preset plaster_preset = {"plaster", plaster};
inline constexpr Preset wood_preset = {"wood", wood};
inline constexpr Preset glass_preset = {"glass", glass};
inline constexpr Preset clay_preset = {"clay", clay};
inline constexpr Preset metal_preset = {"metal", metal};
inline constexpr Preset flesh_preset = {"flesh", flesh};
inline constexpr Preset bone_preset = {"bone", bone};
inline constexpr std::array presets = {stone_preset, brick_preset, plaster_preset, wood_preset, glass_preset,
                                       clay_preset,  metal_preset, flesh_preset,   bone_preset};

/// What a model has until it is given one of those.
inline constexpr Preset default_preset = {"default", [] { return BakeOptions{}; }};

}  // namespace sunder::script
