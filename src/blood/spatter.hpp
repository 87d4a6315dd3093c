#pragma once

#include <sunder/spatter.hpp>

#include <span>

namespace sunder::detail {

/// As `land_drops`, for options that are in range. `out` has room for every drop. Returns how many landed.
std::size_t land_spray(const Spray& spray, const Level& level, const BloodOptions& options, std::span<Stain> out);

}  // namespace sunder::detail
