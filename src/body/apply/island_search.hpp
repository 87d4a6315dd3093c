// Finding the islands that come off when bonds break: connected components of the bond graph, updated locally.
#pragma once

#include "body/apply/journal.hpp"

namespace sunder::detail {

/// Splits each island that has seeds into the groups that unbroken bonds still hold together, and empties the seeds.
/// Every group must have a seed.
///
/// One group keeps the island's id: an anchored one before a loose one, then that of `keeper`, then the heaviest, then
/// that with the lowest fragment. The others take the next ids, in the order of their lowest fragments.
///
/// A breadth-first search starts at each seed. They take turns, merge when they meet, and stop when only one has not
/// run out. So the cost follows what comes off, and not what stays.
void split_islands(BodyData& body, Index keeper, Journal& journal, BodyScratch& scratch);

}  // namespace sunder::detail
