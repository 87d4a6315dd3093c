// Puts some cells of a grid back together, which gives a solid a stepped outline that no one plane could.
#pragma once

#include "geometry/solid.hpp"

#include <optional>

namespace sunder::detail {

/// The union of cells that were cut from one solid by the same planes in the same order, so that the faces between them
/// match bit for bit. Those faces go, and what the planes split needlessly is merged again. It is merged first between
/// cells that are near each other in the list. There is no result if two faces do not match. No cell may be skinned.
std::optional<Solid> fuse(std::span<const Solid* const> cells, Memory* scratch);

}  // namespace sunder::detail
