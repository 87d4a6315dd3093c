// A bullet's way through a scene. All that it meets is decided at once, and its holes are cut as the budget allows.
#pragma once

#include "scene/scene_data.hpp"

namespace sunder::detail {

/// Raises its events, pushes what is loose, and queues its holes.
void shoot(SceneData& scene, const Bullet& bullet, const AttackOptions& options);

/// About the work of the least that `cut_holes` does.
std::uint64_t least_work_of_holes();
/// Cuts as many as fit in the step, and at least one. It puts the rest back at the head of the queue.
void cut_holes(SceneData& scene, WaitingAttack holes);

}  // namespace sunder::detail
