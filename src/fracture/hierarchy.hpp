// Growing the hierarchy from its roots, one plane at a time.
#pragma once

#include <sunder/report.hpp>

#include "base/workers.hpp"
#include "piece/piece.hpp"

namespace sunder::detail {

/// `pieces` holds the roots, and gets their descendants. Returns why there are too few, if there are.
Shortfall cut_by_planes(Array<Piece>& pieces, const CutContext& context, const Workers& workers, Memory* scratch);

}  // namespace sunder::detail
