// Bodies coming into a scene and leaving it, and being held and posed. A server, a peer and a load share these.
#pragma once

#include "scene/scene_data.hpp"

namespace sunder::detail {

/// The asset's number. It is added, and sent to peers, if it is new.
Result<Index> add_asset(SceneData& scene, const Asset& asset);
/// Forgets all but a few of the assets that no body uses. Those are kept for bodies that come and go, such as rocks.
void forget_unused_assets(SceneData& scene);

/// The terms name an asset of the scene, and a new id. Every island starts at the placement, which must be rigid.
SceneBody& add_body(SceneData& scene, const BodyTerms& terms, Body body, const Matrix& rest_to_world);
void remove_body(SceneData& scene, SceneBody& body);
void hold_body(SceneData& scene, SceneBody& body, bool is_held);

/// Call it when the standing island has been given another pose.
void note_pose(SceneData& scene, SceneBody& body);
/// Brings to their poses the shapes of a few characters: those that were touched, and those that have waited longest.
void follow_poses(SceneData& scene, std::span<const Contact> contacts);
/// If peers lack the standing island's pose, sends them that of this island, which has just come off it or is it.
void send_pose(SceneData& scene, SceneBody& body, IslandId island);

/// Brings up to date whether the island counts as rubble.
void recount_rubble(SceneData& scene, SceneBody& body, RigidBody& island);

}  // namespace sunder::detail
