// Roots from the caller's own cells.
#pragma once

#include <sunder/cell.hpp>
#include <sunder/result.hpp>

#include "subject/subject.hpp"

namespace sunder::detail {

/// The cells in work space, exact. One that is malformed, flat or concave is refused by name.
Result<Array<Solid>> make_supplied_cells(std::span<const Cell> cells, const WorkSpace& space, Memory* scratch);

/// Each cell's share of the solid, which may be nothing. Whatever a cell holds goes to the first that does, and what
/// none holds goes to a cell beside it.
Array<Solid> clip_to_cells(const Solid& solid, std::span<const Solid> cells, const Subject& subject, Memory* scratch);

}  // namespace sunder::detail
