// The islands that a segment or an attack meets.
#pragma once

#include "scene/scene_data.hpp"

namespace sunder::detail {

/// Ascending.
using RankedIslands = std::vector<std::pair<double, SceneIsland>>;

bool may_reach(const AttackOptions& options, BodyId body);
/// Whether it lands on one island only.
bool is_for_nearest(const Attack& attack);
/// A body refuses a smaller radius.
float min_radius_for(const SceneBody& body);

/// The islands whose boxes a segment enters, by the fraction of its length at which it does.
RankedIslands islands_along(const SceneData& scene, Vec3 from, Vec3 to, const AttackOptions& options);
/// The islands that an attack may reach, by their distance from where it lands.
RankedIslands islands_reached(const SceneData& scene, const Attack& attack, const AttackOptions& options);

/// The first hit on one live island.
std::optional<SceneHit> cast_ray_on(const SceneData& scene, SceneIsland id, Vec3 from, Vec3 to);
/// The nearest hit on any.
std::optional<SceneHit> cast_scene_ray(const SceneData& scene, Vec3 from, Vec3 to, BodyId ignored);

}  // namespace sunder::detail
