// Finding the islands that come off when bonds break: connected components of the bond graph, updated locally.
#pragma once

#include "body/apply/journal.hpp"

namespace sunder::detail {

/// Splits each island that has seeds into the groups that unbroken bonds still connect, and empties the seeds. Every
/// such group must contain a seed.
///
/// One group keeps the island's id. An anchored group is preferred, then the one that contains `keeper`, then the
/// heaviest, then the one with the lowest fragment id. The others get new ids, in the order of their lowest fragments.
///
/// A breadth-first search starts at each seed. The searches take one step each in turn, merge when they meet, and stop
/// when only one is unfinished. So the cost is proportional to what comes off, and not to what stays.
void split_islands(BodyData& body, Index keeper, Journal& journal, BodyScratch& scratch);

}  // namespace sunder::detail
