// Undoes a cut: joins two solids where the caps of one lie exactly on those of the other.
#pragma once

#include "geometry/solid.hpp"

#include <optional>

namespace sunder::detail {

/// The two as one solid, without the regions of caps and the seams that they share. Points within `tolerance` of each
/// other on those are welded. Returns nothing if they share none, or if a region's outline differs between them.
std::optional<Solid> glue(const Solid& first, const Solid& second, float tolerance, Memory* scratch);

}  // namespace sunder::detail
