// The names of the interiors, in GLB files and in the notes of .sunder files.
#pragma once

#include <sunder/material.hpp>

#include <array>
#include <string_view>

namespace sunder::io::detail {

/// In the order of `sunder::Interior`.
inline constexpr std::array<std::string_view, 9> interior_names{"stone",   "wood", "glass", "flesh", "brick",
                                                                "plaster", "clay", "metal", "bone"};

inline std::string_view interior_name(sunder::Interior interior) {
    return interior_names[interior <= sunder::Interior::bone ? static_cast<std::size_t>(interior) : 0];
}

}  // namespace sunder::io::detail
