// The one way in which fragments leave a body, and others take their place. Cuts and refinement both use it.
#pragma once

#include "body/apply/journal.hpp"
#include "body/apply/rebond.hpp"

namespace sunder::detail {

/// Fails if replacing so many parents with so many children would exceed the body's budget, or if the body has run out
/// of ids or of memory.
Status check_budget(const BodyData& body, std::size_t parent_count, std::size_t child_count);

/// The children, which must be live already, join their parents' island and inherit their bonds and anchors. The
/// parents, which must all be in one island, are then retired. `planes` is the tree that cut them, or null for a
/// refinement.
void replace(BodyData& body, std::span<const Family> families, const BspTree* planes, Journal& journal,
             Memory* scratch);

/// Retires all the island's fragments, with no children.
void release(BodyData& body, Index island, Journal& journal, Memory* scratch);

/// The keeper or, if it is one of the parents, its heaviest child. `no_index` if it has none.
Index surviving_keeper(const BodyData& body, Index keeper, std::span<const Family> families);

}  // namespace sunder::detail
