// Finds the batches that a change alters, besides those whose own fragments change.
//
// A fragment that leaves or is replaced changes what is open of its neighbours' caps. Any corner of those may be a
// vertex of a third fragment, which has it so that no crack shows between them.
#pragma once

#include "body/apply/rebond.hpp"

namespace sunder::detail {

/// Adds to `box` the fragment, and each neighbour in its island.
void add_neighbourhood(const BodyData& body, Index fragment, Aabb& box);

/// Marks the batches around a parent that is about to be replaced. For holes, that is only around the caps that they
/// cross.
void mark_batches(BodyData& body, const Family& family);

}  // namespace sunder::detail
