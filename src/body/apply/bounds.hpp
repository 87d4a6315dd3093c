// Bounding planes for the fragments that an edit created. With them, `follow` can tell which child a decal or a wound
// ends up on from the outcome alone, with no body. Likewise the planes of what bores have emptied, which are cut out
// of decals.
#pragma once

#include "body/state/body_data.hpp"

namespace sunder::detail {

/// Fills `Outcome::detail_bounds` for the fragments that a finished outcome has created.
void list_bounds(const BodyData& body, Outcome& out);

/// Each adds to `Outcome::detail_cavities`: the planes of a prism, in work space; or those around a part that crumbled.
void add_cavity(const WorkSpace& space, Index island, std::span<const Plane> planes, Outcome& out);
void add_cavity(const WorkSpace& space, Index island, const Solid& crumb, Outcome& out, Memory* scratch);

}  // namespace sunder::detail
