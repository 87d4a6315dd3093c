// Softening: rounds a fragment's edges, as for flesh. It changes only the render mesh.
#pragma once

#include <sunder/mesh.hpp>

#include "mesh/draft.hpp"

namespace sunder::detail {

/// Subdivides each triangle into four, and smooths the points inward in proportion to `strength`. In the seated form
/// only the interiors of caps move, so that bonded fragments show no cracks.
void soften(Draft& draft, const Subject& subject, float strength, Form form, Memory* scratch);

/// For a fragment in an island: softens the insides of its first `open_count` caps, but for the walls of holes. Its
/// skin and the rims of those caps get no more vertices, so it stays sealed to its neighbours. The other caps are
/// dropped.
void soften_open_caps(Draft& draft, Index open_count, const Subject& subject, float strength, Memory* scratch);

}  // namespace sunder::detail
