// A blow's reach: the bonds that it touches, each with a severity from 0 to 1. Finding it does not change the body.
#pragma once

#include "body/state/body_data.hpp"

namespace sunder::detail {

/// Checks the numbers of a blow.
Status validate(const Blow& blow);

/// Fills `scratch.reach.reached`, by ascending bond id. Fails if the blow's numbers are out of range, or the island is
/// not live.
Status find_reach(const BodyData& body, IslandId island, const Blow& blow, Scope scope, BodyScratch& scratch);

}  // namespace sunder::detail
