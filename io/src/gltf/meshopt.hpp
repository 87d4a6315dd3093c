// EXT_meshopt_compression.
#pragma once

#include "limits.hpp"

#include <tiny_gltf.h>

namespace sunder::io::detail {

/// Decodes each compressed view into a new buffer, and points the view there.
void decode_meshopt_views(tinygltf::Model& model, Budget& budget);

}  // namespace sunder::io::detail
