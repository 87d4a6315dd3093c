// Which release this is, and which cutter it has.
#pragma once

#include <cstdint>
#include <string_view>

namespace sunder {

inline constexpr std::string_view version = "0.1.0";

/// Rises whenever a release would give other bits for the same input. Peers that must agree compare it, and every edit
/// names the one that made it.
inline constexpr std::uint32_t cut_version = 8;

}  // namespace sunder
