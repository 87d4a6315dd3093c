#pragma once

#include "view/demos/viewer.hpp"

namespace sunder::app::view {

/// Writes a script for a model that came with none: it is shot three times, sliced and blasted, each where it has
/// some surface. The viewer must be fresh.
void plan_tour(Viewer& viewer);

}  // namespace sunder::app::view
