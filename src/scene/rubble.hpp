// Keeps a scene's rubble within its limits.
#pragma once

#include "scene/scene_data.hpp"

namespace sunder::detail {

/// Call it in each step, after all that makes rubble. It also removes the bodies of which nothing is left.
void clear_rubble(SceneData& scene);

}  // namespace sunder::detail
