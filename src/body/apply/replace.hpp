// The one way in which fragments leave a body, and others take their place.
#pragma once

#include "body/apply/journal.hpp"
#include "body/apply/rebond.hpp"

namespace sunder::detail {

/// Fails if replacing so many parents with so many children would pass the body's budget.
Status check_budget(const BodyData& body, std::size_t parent_count, std::size_t child_count);

/// The children join their parents' island with their share of its bonds and anchors, and the parents are retired.
/// The parents are all of one island, which gets the seeds for a search.
void replace(BodyData& body, std::span<const Family> families, Journal& journal, Memory* scratch);

/// Retires all the island's fragments, with no children.
void release(BodyData& body, Index island, Journal& journal, Memory* scratch);

/// The keeper or, if it has just been replaced, its heaviest child.
Index surviving_keeper(const BodyData& body, Index keeper);

}  // namespace sunder::detail
