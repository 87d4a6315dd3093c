// The reach queries: pure functions from a blow to the severity of each bond.
#pragma once

#include "body/state/body_data.hpp"

namespace sunder::detail {

/// Fills `scratch.reach.reached`, by ascending bond. Fails on a blow that makes no sense, or an island that is not
/// live.
Status find_reach(const BodyData& body, IslandId island, const Blow& blow, Scope scope, BodyScratch& scratch);

}  // namespace sunder::detail
