// Hierarchical fracture: grows the tree of pieces from its roots, by splitting one piece with one plane at a time.
#pragma once

#include <sunder/report.hpp>

#include "base/workers.hpp"
#include "piece/piece.hpp"

namespace sunder::detail {

/// Appends the descendants of some of the roots to `pieces`. If those get fewer leaves than the context asks for, the
/// return value says why.
Shortfall cut_by_planes(Array<Piece>& pieces, std::span<const Index> roots, const CutContext& context,
                        const Workers& workers, Memory* scratch);

}  // namespace sunder::detail
