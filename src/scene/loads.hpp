// What lies on a scene's structures. Contacts say what supports each slow thing, and weight is passed down those.
#pragma once

#include "scene/scene_data.hpp"

namespace sunder::detail {

/// Call it in each step, once the motions have been taken. A body whose loads have changed is settled again.
void update_loads(SceneData& scene, const PhysicsReport& report);

}  // namespace sunder::detail
