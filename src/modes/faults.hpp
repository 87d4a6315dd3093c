// Turns an impact into cracks: the modes' response to it jumps across each face, and faces with a large jump open.
// Plain graphs and bodies both use this.
#pragma once

#include <sunder/modes.hpp>

#include "base/memory.hpp"

namespace sunder::detail {

/// A face, and how far the response jumps across it for an impulse of 1.
struct Fault {
    Index a = 0;
    Index b = 0;
    double jump = 0;
};

/// The displacement of every cell under an impulse of 1 on `cell`.
Array<double> unit_response(const Modes& modes, Index cell, Memory* memory);

/// Labels the groups of cells that stay connected under this impulse, and returns how many there are. Groups are
/// numbered in the order of their lowest cells.
Index find_groups(std::span<const Fault> faults, Index cell_count, float impulse, Array<Index>& group_of,
                  Memory* memory);

/// The number of groups under the largest possible impulse.
Index max_groups(std::span<const Fault> faults, Index cell_count, Memory* memory);

/// The minimum impulse that leaves at least `group_count` groups, which must not exceed `max_groups`.
float min_impulse_for(std::span<const Fault> faults, Index cell_count, Index group_count, Memory* memory);

}  // namespace sunder::detail
