// A scene's anchored structures: when each is solved again.
#pragma once

#include "scene/scene_data.hpp"

namespace sunder::detail {

/// An island with fewer, which settling frees, simply falls.
inline constexpr Index min_collapsing_fragments = 8;
/// For so long, a larger one crushes what holds it up.
inline constexpr double collapse_seconds = 6;

/// Has the body settled in its turn, unless it has an earlier one.
void ask_to_settle(SceneData& scene, SceneBody& body, SettleTurn turn);
/// For an intact body. It is settled unless it is known to stand.
void note_added(SceneData& scene, SceneBody& body);
/// For one that the game has moved. It is settled if it now leans another way.
void note_turned(SceneData& scene, SceneBody& body);
/// Call it for each outcome, while the body is as that left it.
void note_damage(SceneData& scene, SceneBody& body, const Outcome& outcome);
/// For what settling has freed, once it has rigid bodies. The solver takes a crack to bear nothing, but rigid bodies
/// would stand on it. So these crush their way down.
void start_collapse(SceneData& scene, SceneBody& body, std::span<const IslandId> freed);
void forget_structure(SceneData& scene, SceneBody& body);

/// How many are due to be settled.
Index count_unsettled(const SceneData& scene);
/// Gives a small share of the step to a structure that has waited too long, however much else there is to do.
void settle_overdue(SceneData& scene);
/// Works on those that are due, in turn, with what is left of the step, and a little if it `must_advance`.
void settle_structures(SceneData& scene, bool must_advance);

}  // namespace sunder::detail
