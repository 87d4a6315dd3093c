#pragma once

#include <cstdint>
#include <string_view>

namespace sunder {

inline constexpr std::string_view version = "0.1.0";

/// Rises whenever a release would cut the same input differently. Peers that must agree on bits compare it.
inline constexpr std::uint32_t cut_version = 1;

}  // namespace sunder
