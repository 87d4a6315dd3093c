// How much a row of holes has weakened one fragment. The solver takes a fragment to be rigid, so this weakens all that
// holds it instead.
#pragma once

#include "piece/piece.hpp"

namespace sunder::detail {

/// The fraction of its section that is left, in the plane that runs through the most of its holes. It is 1 if it has
/// none.
double neck_of(const Piece& piece, const ShellTable& table, Memory* scratch);

}  // namespace sunder::detail
