// From an attack on the world to one share of it for each island, in that island's rest frame.
#pragma once

#include "scene/scene_data.hpp"

namespace sunder::detail {

/// Queues the shares of any attack but a bullet. An explosion also pushes what is loose.
void share_out(SceneData& scene, const WaitingAttack& whole);

/// Islands that have just come off others get the shares that wait for those, if they reach them.
void pass_shares_on(SceneData& scene, const SceneBody& body, std::span<const Island> made);

}  // namespace sunder::detail
