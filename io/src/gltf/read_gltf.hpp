// Reading glTF 2.0, as text or as a GLB.
#pragma once

#include "files.hpp"
#include "model_builder.hpp"
#include "reading.hpp"

namespace sunder::io::detail {

/// Adds the default scene's meshes to `builder`, and returns what they are drawn with.
Appearance read_gltf(const InputFile& file, Reading& reading, ModelBuilder& builder);

}  // namespace sunder::io::detail
