// The connected components of a solid, by union-find over its points.
#pragma once

#include "geometry/solid.hpp"

namespace sunder::detail {

/// Labels each point with its connected component, from 0, and returns how many there are. A cap connects its holes to
/// the loop around them, so the inner and outer skins of a cut tube are one component. Shells that merely touch or
/// cross are not connected.
Index label_components(const Solid& solid, Array<Index>& labels, Memory* scratch);

/// Whether the cap is a single region, with or without holes. If a connected solid is cut and one half's new cap is a
/// single region, then that half is connected too, and there is no need to look at all its faces.
bool is_one_region(const Solid& solid, const Cap& cap, Memory* scratch);

}  // namespace sunder::detail
