// Puts source triangles together again where all of one is in a batch, so that a subject which is cut but not damaged
// draws about as many triangles as its source.
#pragma once

#include "mesh/draft.hpp"

#include <list>

namespace sunder::detail {

/// Appends to `out` drafts with the same surface as the sealed drafts of one batch, and the same vertices around its
/// border. A new draft is kept in `made`.
void rejoin_skin(std::span<const Draft* const> drafts, Array<const Draft*>& out, std::pmr::list<Draft>& made,
                 Memory* scratch);

}  // namespace sunder::detail
