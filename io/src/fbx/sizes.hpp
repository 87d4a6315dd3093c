// Holding an FBX scene to the limits before any of it is built.
#pragma once

#include "fbx/document.hpp"
#include "reading.hpp"

namespace sunder::io::detail::fbx {

/// Refuses a node cycle, and too many triangles or nodes. A model counts again under each of its parents.
void check_scene_size(const Document& document, const Reading& reading);

}  // namespace sunder::io::detail::fbx
