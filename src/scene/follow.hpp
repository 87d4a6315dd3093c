// From a change to a body to all that must keep up with it: rigid bodies, batches, blood, marks, events and peers.
#pragma once

#include "scene/scene_data.hpp"

namespace sunder::detail {

struct Cause {
    Throw thrown{};
    std::uint64_t tag = 0;
    bool is_settling = false;  ///< It is the scene's own solve, which leaves nothing to settle.
    /// Its crumbs stay until the next step, since the game may have more edits that follow this one.
    bool is_the_games = false;
};

inline Cause cause_of(const AttackOptions& options) {
    return {options.thrown.value_or(Throw{}), options.tag};
}

/// Call it right after each change to a body that has filled `scene.outcome`, which it then takes. Crumbs that the
/// change has made crumble. It does nothing if the body has not changed.
void commit(SceneData& scene, SceneBody& body, const Cause& cause = {});

/// The part of that which a peer does too, but for marks. The body has had all these outcomes, which are taken.
void follow_outcomes(SceneData& scene, SceneBody& body, std::span<Outcome> outcomes, const Cause& cause = {});

/// Takes a live island out of the scene.
void release_island(SceneData& scene, SceneBody& body, IslandId island);

/// Empty if the matter has gone. It views the island's pose. The next step says where the island is.
std::optional<Shot> shot_of(const Body& body, const MarkRecord& mark);

}  // namespace sunder::detail
