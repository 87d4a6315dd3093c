// Bounding planes for the fragments that an edit created. With them, `follow` can tell which child a decal or a wound
// ends up on from the outcome alone, with no body.
#pragma once

#include "body/state/body_data.hpp"

namespace sunder::detail {

/// Fills `Outcome::detail_bounds` for the fragments that a finished outcome has created.
void list_bounds(const BodyData& body, Outcome& out);

}  // namespace sunder::detail
