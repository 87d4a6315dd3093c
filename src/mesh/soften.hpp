#pragma once

#include <sunder/mesh.hpp>

#include "mesh/draft.hpp"

namespace sunder::detail {

/// Splits each triangle in four and relaxes the points inward, in proportion to `strength`.
/// In the seated form only the insides of caps move.
void soften(Draft& draft, const Subject& subject, float strength, Form form, Memory* scratch);

}  // namespace sunder::detail
