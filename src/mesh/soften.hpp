// Softening: rounds a fragment's edges, as for flesh. It changes only the render mesh.
#pragma once

#include <sunder/mesh.hpp>

#include "mesh/draft.hpp"

namespace sunder::detail {

/// Subdivides each triangle into four, and smooths the points inward in proportion to `strength`. In the seated form
/// only the interiors of caps move, so that bonded fragments show no cracks.
void soften(Draft& draft, const Subject& subject, float strength, Form form, Memory* scratch);

}  // namespace sunder::detail
