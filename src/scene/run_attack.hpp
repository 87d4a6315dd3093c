// Attacks on a scene: finding the islands that each reaches, and giving it to them.
#pragma once

#include "scene/scene_data.hpp"

namespace sunder::detail {

/// Checks the attack, and has it wait for a step.
Status add_attack(SceneData& scene, const Attack& attack, const AttackOptions& options);

/// Takes the attacks that wait, in order, for as long as they fit in the step.
void run_attacks(SceneData& scene);

}  // namespace sunder::detail
