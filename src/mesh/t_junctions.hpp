#pragma once

#include "mesh/exposure.hpp"

namespace sunder::detail {

/// Gives the drawn faces of neighbours the same corners along the edges where they meet. A corner that lay on the
/// middle of another's edge would let the background sparkle through, and would open a slit in a skinned pose.
/// Edges within an open cap cancel, and a cap that is left with none is removed.
void fix_t_junctions(std::span<Exposed> fragments, const ShellTable& table, Memory* scratch);

}  // namespace sunder::detail
