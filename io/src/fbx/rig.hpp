// The nodes and animations of an FBX scene, in glTF's terms.
#pragma once

#include "fbx/nodes.hpp"
#include "reading.hpp"
#include "rigger.hpp"

#include <vector>

namespace sunder::io::detail::fbx {

/// Gives the rigger every node and animation, and returns its number for each node.
std::vector<std::uint32_t> add_rig(const Document& document, const std::vector<SceneNode>& nodes, Rigger& rigger,
                                   Reading& reading);

}  // namespace sunder::io::detail::fbx
