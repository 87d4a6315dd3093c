// Reading FBX, binary or text, as its authoring tool had it.
#pragma once

#include "files.hpp"
#include "model_builder.hpp"
#include "reading.hpp"

namespace sunder::io::detail {

/// Adds the scene's meshes to `builder`, and returns what they are drawn with.
Appearance read_fbx(const InputFile& file, Reading& reading, ModelBuilder& builder);

}  // namespace sunder::io::detail
