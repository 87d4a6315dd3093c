// Putting a skinned mesh in a pose.
#pragma once

#include "geometry.hpp"
#include "transform.hpp"

#include <string>
#include <vector>

namespace sunder::io::detail {

struct Pose {
    std::vector<Transform> joints;         ///< For each joint, from the mesh's space to model space.
    Transform unweighted{};                ///< The same, for a vertex that no joint moves.
    std::vector<std::uint16_t> numbers{};  ///< For each joint, its number throughout the model.
};

/// Moves positions, normals and tangents to model space by all their influences. Each vertex then keeps its four
/// strongest, with weights that sum to 1. Refuses a joint out of range, or a weight that is not finite or
/// is under -0.01.
void apply_pose(Geometry& geometry, const Pose& pose, const std::string& name);

}  // namespace sunder::io::detail
