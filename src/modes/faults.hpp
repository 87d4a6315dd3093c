// From the modes' response to what breaks. A graph and a body share it.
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

/// Of each cell, to an impulse of 1 on `cell`.
Array<double> unit_response(const Modes& modes, Index cell, Memory* memory);

/// Numbers the groups that the faults still glue, by lowest cell, and returns how many there are.
Index find_groups(std::span<const Fault> faults, Index cell_count, float impulse, Array<Index>& group_of,
                  Memory* memory);

/// The most groups that any impulse leaves.
Index max_groups(std::span<const Fault> faults, Index cell_count, Memory* memory);

/// For at least so many groups, which must be no more than the most.
float min_impulse_for(std::span<const Fault> faults, Index cell_count, Index group_count, Memory* memory);

}  // namespace sunder::detail
