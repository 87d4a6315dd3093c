// The materials that have names.
#pragma once

#include <sunder/options.hpp>

#include <array>
#include <string_view>

namespace sunder::script {

struct Preset {
    std::string_view name;
    BakeOptions (*options)();
    float interior_roughness;  ///< 0 to 1.
};

inline constexpr Preset stone_preset = {"stone", stone, 0.9F};
inline constexpr Preset brick_preset = {"brick", brick, 0.95F};
inline constexpr Preset plaster_preset = {"plaster", plaster, 1};
inline constexpr Preset wood_preset = {"wood", wood, 0.8F};
inline constexpr Preset glass_preset = {"glass", glass, 0.08F};
inline constexpr Preset clay_preset = {"clay", clay, 0.85F};
inline constexpr Preset metal_preset = {"metal", metal, 0.35F};
inline constexpr Preset flesh_preset = {"flesh", flesh, 0.25F};
inline constexpr Preset bone_preset = {"bone", bone, 0.65F};
inline constexpr std::array presets = {stone_preset, brick_preset, plaster_preset, wood_preset, glass_preset,
                                       clay_preset,  metal_preset, flesh_preset,   bone_preset};

/// What a model has until it is given one of those.
inline constexpr Preset default_preset = {"default", [] { return BakeOptions{}; }, 0.9F};

}  // namespace sunder::script
