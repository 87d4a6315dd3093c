// Fracturing by convex cells that the game supplies in `BakeOptions::cells`.
#pragma once

#include <sunder/cell.hpp>
#include <sunder/result.hpp>

#include "subject/subject.hpp"

namespace sunder::detail {

/// Converts the cells to convex solids in work space. One that is malformed, flat or concave is refused by name.
Result<Array<Solid>> make_supplied_cells(std::span<const Cell> cells, const WorkSpace& space, Memory* scratch);

/// Each cell's portion of the solid, which may be empty. Matter inside several cells goes to the first of them, and
/// matter inside none goes to a nearby cell.
Array<Solid> clip_to_cells(const Solid& solid, std::span<const Solid> cells, const Subject& subject, Memory* scratch);

}  // namespace sunder::detail
