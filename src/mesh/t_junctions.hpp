// Fixes T-junctions between the fragments of an island, so that its mesh has no cracks.
#pragma once

#include "mesh/exposure.hpp"

namespace sunder::detail {

/// Gives the drawn faces of neighbours the same vertices along the edges where they meet. A vertex that lay in the
/// middle of another face's edge would let the background sparkle through, and would open a slit in a skinned pose.
/// Opposite edges within a visible cap cancel, and a cap that is left with none is removed.
void fix_t_junctions(std::span<Exposed> fragments, const ShellTable& table, Memory* scratch);

}  // namespace sunder::detail
