// Skinned meshes whose nodes have moved since they were bound.
//
// In glTF, Blender and 3ds Max, joints alone place a skinned mesh. Maya skins a mesh where it was bound, and then moves
// it with its node. A copy of its skeleton that hangs from that node does the same in glTF's terms.
#pragma once

#include "fbx/nodes.hpp"

#include <map>
#include <vector>

namespace sunder::io::detail::fbx {

/// The node of each model.
using NodeOfModel = std::map<const Object*, std::size_t>;

/// Appends such copies to the nodes, and gives them by the node of their mesh. A mesh and a skeleton that move together
/// under one parent get none: riggers switch the second movement off there, in a way that FBX does not record.
std::map<std::size_t, NodeOfModel> copy_skeletons_of_moved_skins(const Document& document, const NodeOfModel& originals,
                                                                 std::vector<SceneNode>& nodes, Budget& budget);

}  // namespace sunder::io::detail::fbx
