#pragma once

#include "view/demos/scene.hpp"

namespace sunder::app::view {

/// Writes a script for a model that came with none: it is shot three times, sliced and blasted, each where it has
/// some surface. The scene must be fresh.
void plan_tour(Scene& scene);

}  // namespace sunder::app::view
