// The connected parts of a solid.
#pragma once

#include "geometry/solid.hpp"

namespace sunder::detail {

/// Numbers each point by its connected part, from 0, and returns how many there are. A cap joins its holes to the
/// loop around them, so the two skins of a tube are one part. Shells that merely touch or cross are not joined.
Index label_components(const Solid& solid, Array<Index>& labels, Memory* scratch);

/// Whether the cap fills one region, with or without holes. If a connected solid is cut and a half's new cap does,
/// that half is connected too, which saves looking at all its faces.
bool is_one_region(const Solid& solid, const Cap& cap, Memory* scratch);

}  // namespace sunder::detail
