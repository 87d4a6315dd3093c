// Puts piles of rubble to sleep. An engine lets a pile sleep only when every piece of it is still at once, and among
// hundreds of stones and chips one is always creeping.
#pragma once

#include "scene/scene_data.hpp"

namespace sunder::detail {

/// Call it at the end of each step's work.
void put_piles_to_sleep(SceneData& scene);

}  // namespace sunder::detail
