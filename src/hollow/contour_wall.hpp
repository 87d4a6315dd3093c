// A wall that is a contour of the distance to the skin. It leaves out whatever is too thin, at any shape, but its cost
// grows with the skin's area over the square of the depth.
#pragma once

#include "base/workers.hpp"
#include "hollow/proximity.hpp"

namespace sunder::detail {

/// The wall of all the space inside a closed shell that is over `depth` from its faces. It has no triangles if there is
/// next to none. `spacing` is that of the grid, and must not be over `depth`.
InnerWall contour_wall(const ShellMesh& shell, const Proximity& solid, float depth, float spacing,
                       const Workers& workers, Memory* scratch);

}  // namespace sunder::detail
