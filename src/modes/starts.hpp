// First guesses at the next mode.
#pragma once

#include "modes/complement.hpp"

namespace sunder::detail {

/// The four lowest eigenvectors of (L, M) in the complement, by a fixed number of inverse iterations, each of length
/// 1. Where the complement has fewer dimensions, the first is repeated.
Array<Quad> low_eigenvectors(const Complement& space, Memory* memory);

/// Of length 1 in the complement, and as near as that allows to moving just the one cell that comes off most easily.
/// The smooth eigenvectors overlook such a cell.
Array<double> loosest_cell(const Complement& space, Memory* memory);

}  // namespace sunder::detail
