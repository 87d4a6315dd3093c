// One of Assimp's animations, in glTF's terms.
#pragma once

#include "formats/nodes.hpp"
#include "limits.hpp"

namespace sunder::io::detail {

Animation convert_animation(const aiAnimation& animation, const SceneNodes& nodes, Budget& budget);

}  // namespace sunder::io::detail
