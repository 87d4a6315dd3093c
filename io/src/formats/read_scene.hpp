// Reading FBX, OBJ, STL and PLY, through Assimp.
#pragma once

#include "files.hpp"
#include "formats/format.hpp"
#include "model_builder.hpp"
#include "reading.hpp"

#include <memory>
#include <string>

namespace sunder::io::detail {

/// Adds the file's meshes to `builder`, and returns what they are drawn with. A node with no name takes `model_name`.
std::shared_ptr<const Appearance> read_scene(const InputFile& file, Format format, const std::string& model_name,
                                             Reading& reading, ModelBuilder& builder);

}  // namespace sunder::io::detail
