// One tick of a scene, from the engine's report to the arrays of changes.
#pragma once

#include "scene/scene_data.hpp"

namespace sunder::detail {

Status step_scene(SceneData& scene, const PhysicsReport& report);

}  // namespace sunder::detail
