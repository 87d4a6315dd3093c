// Keeps a scene's rubble within its limits.
#pragma once

#include "scene/scene_data.hpp"

namespace sunder::detail {

/// Crumbles the pieces that are worth least, until the rest are within the limits.
void clear_excess_rubble(SceneData& scene);

/// Call it in each step, after all that makes rubble. It also takes crumbs, what has fallen out of the world, and the
/// bodies of which nothing is left.
void clear_rubble(SceneData& scene);

}  // namespace sunder::detail
