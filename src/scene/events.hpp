// Events for sound and particles: what struck, broke, creaked or crumbled.
#pragma once

#include "scene/scene_data.hpp"

namespace sunder::detail {

/// Tells the game and peers. The event's material and part are those of the body's asset.
void add_event(SceneData& scene, const SceneBody& body, const SceneEvent& event);

/// The same for the matter of a live fragment, whose material and part it fills in.
void add_event(SceneData& scene, const SceneBody& body, Index fragment, SceneEvent event);

/// The same for a hit in the island's rest frame, which gives its place too.
void add_struck(SceneData& scene, const SceneBody& body, const RigidBody& island, const Hit& hit, SceneEvent event);

// The rigid bodies may be one change behind the body.

/// The outcome's cracks and what it threw out, as a few events. The body must be as it left it.
void add_events_of(SceneData& scene, const SceneBody& body, const Outcome& outcome, std::uint64_t tag);
void add_creaks(SceneData& scene, const SceneBody& body, std::span<const BondStress> strained);
/// For a live island that is about to be released.
void add_crumbled(SceneData& scene, const SceneBody& body, IslandId island, std::uint64_t tag);

}  // namespace sunder::detail
