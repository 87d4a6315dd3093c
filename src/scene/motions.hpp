// Motion that no engine reports: that of held islands, which the game moves, and that which peers are sent.
#pragma once

#include "scene/scene_data.hpp"

namespace sunder::detail {

/// Puts the standing island somewhere, with the other parts of a structure that stand as it does. A held one takes the
/// velocities that get it there in a tick, for what comes off it.
void place_body(SceneData& scene, SceneBody& body, const Matrix& rest_to_world);
/// The game has broken a loose island between two steps, and the engine has moved it on whole. Its parts go with it.
void carry_new_parts(SceneData& scene, const RigidBody& island, const IslandMotion& motion);
/// At the start of a step: the held islands that the game has stopped moving come to rest.
void stop_unmoved(SceneData& scene);
/// At its end: notes those that are moving, or that have just come off something which was.
void note_moving(SceneData& scene);

/// At the end of a step: sends the motion of each island that peers would get wrong.
void send_motions(SceneData& scene);

// For a peer.
void take_motion(SceneData& scene, RigidBody& island, const PackedMotion& motion, std::uint64_t tick);
void take_resting_place(RigidBody& island, const Matrix& rest_to_world);
/// In each step: moves the islands on from what it was last sent.
void carry_motions_on(SceneData& scene);

}  // namespace sunder::detail
