// Attacks on a scene: finding the islands that each reaches, and giving it to them.
#pragma once

#include "scene/scene_data.hpp"

namespace sunder::detail {

/// Checks the attack, and has it wait for a step.
Status add_attack(SceneData& scene, const Attack& attack, const AttackOptions& options);

// Each of these takes what waits, in order, for as long as it fits in the step.

/// Finds what each attack meets, and gives each of those islands its share. That is quick, so a target does not move
/// away while earlier damage is still being done.
void aim_attacks(SceneData& scene);
/// Does the damage.
void run_shares(SceneData& scene);

}  // namespace sunder::detail
