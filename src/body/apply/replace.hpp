// The one way in which fragments leave a body, and others take their place. Cuts and refinement both use it.
#pragma once

#include "body/apply/journal.hpp"
#include "body/apply/rebond.hpp"

namespace sunder::detail {

/// Fails if replacing the parents with their children would exceed the body's budget, or if the body has run out
/// of ids or of memory.
Status check_budget(const BodyData& body, std::span<const Family> families);

/// Makes the shards of each family's carving live, and gives the family their ids. They are in no island yet.
void add_shards(BodyData& body, std::span<Family> families, Memory* scratch);

/// The children, which must be live already, join their parents' island and inherit their bonds and anchors. The
/// parents are then retired.
void replace(BodyData& body, std::span<const Family> families, const Cutter& cutter, Journal& journal, Memory* scratch);

/// Retires all the island's fragments, with no children.
void release(BodyData& body, Index island, Journal& journal, Memory* scratch);

/// The keeper or, if it is one of the parents, its heaviest child. `no_index` if it has none.
Index surviving_keeper(const BodyData& body, Index keeper, std::span<const Family> families);

}  // namespace sunder::detail
