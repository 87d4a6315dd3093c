// Finds the bonds that an `Impact` breaks, by the asset's precomputed fracture modes.
#pragma once

#include "body/state/body_data.hpp"

namespace sunder::detail {

/// Appends to `reached` the bonds that the impact breaks, in no order. `island` may be `any_island`.
Status reach_by_impact(const BodyData& body, Index island, const Impact& impact, FragmentMarks& marks,
                       Array<Reached>& reached);

}  // namespace sunder::detail
