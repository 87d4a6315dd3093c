// Running one of Assimp's importers on a checked file.
#pragma once

#include "formats/format.hpp"

#include <assimp/scene.h>

#include <memory>

namespace sunder::io::detail {

/// The scene as the file has it, with no post-processing. Assimp sees no file but this one, and uses no other importer.
std::shared_ptr<const aiScene> import_scene(const CheckedFile& file, Format format);

}  // namespace sunder::io::detail
