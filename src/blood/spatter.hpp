// Lands a spray's drops on the level: on its floor in closed form, and on anything else by the game's ray casts.
#pragma once

#include <sunder/spatter.hpp>

#include <span>

namespace sunder::detail {

/// Like `land_drops`, for options that are already in range. `out` must have room for every drop. Returns how many
/// landed.
std::size_t land_spray(const Spray& spray, const Level& level, const BloodOptions& options, std::span<Stain> out);

}  // namespace sunder::detail
