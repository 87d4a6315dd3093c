// Starting guesses for the search for the next fracture mode.
#pragma once

#include "modes/complement.hpp"

namespace sunder::detail {

/// Approximates the four lowest eigenvectors of L u = lambda M u in the complement, by a fixed number of block inverse
/// iterations. Each has unit length. If the complement has fewer than four dimensions, the spare lanes hold
/// `loosest_cell`.
Array<Quad> low_eigenvectors(const Complement& space, Memory* memory);

/// The unit vector in the complement that is nearest to moving only one cell: the one that breaks off most easily. The
/// eigenvectors are smooth, and tend to miss such a cell.
Array<double> loosest_cell(const Complement& space, Memory* memory);

}  // namespace sunder::detail
