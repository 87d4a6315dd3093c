// Hierarchical fracture: grows the tree of pieces from its roots, by splitting one piece with one plane at a time.
#pragma once

#include <sunder/report.hpp>

#include "base/workers.hpp"
#include "piece/piece.hpp"

namespace sunder::detail {

/// On entry `pieces` has the roots, and their descendants are appended. If the result has fewer leaves than the context
/// asks for, the return value says why.
Shortfall cut_by_planes(Array<Piece>& pieces, const CutContext& context, const Workers& workers, Memory* scratch);

}  // namespace sunder::detail
