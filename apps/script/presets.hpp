// The materials and patterns that have names.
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
inline constexpr Preset wood_preset = {"wood", wood, 0.8F};
inline constexpr Preset glass_preset = {"glass", glass, 0.08F};
inline constexpr Preset flesh_preset = {"flesh", flesh, 0.25F};
inline constexpr std::array presets = {stone_preset, wood_preset, glass_preset, flesh_preset};

struct NamedPattern {
    std::string_view name;
    Pattern pattern;
};

inline constexpr std::array<NamedPattern, 2> patterns = {{{"planes", Pattern::planes}, {"voronoi", Pattern::voronoi}}};

}  // namespace sunder::script
