// Holding a glTF file to the limits by its own counts, before anything is decoded.
#pragma once

#include "limits.hpp"

#include <tiny_gltf.h>

namespace sunder::io::detail {

/// Refuses a scene with too many triangles, or one that would outgrow the budget. It needs no buffer.
void check_declared_sizes(const tinygltf::Model& model, Budget budget);

/// Counts the triangles again with the buffers at hand, since a Draco stream may contradict its accessors.
void check_draco_sizes(const tinygltf::Model& model);

}  // namespace sunder::io::detail
