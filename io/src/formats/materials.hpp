// Assimp's materials as glTF's, none of them metallic.
#pragma once

#include "formats/format.hpp"
#include "reading.hpp"

#include <assimp/scene.h>

#include <memory>
#include <vector>

namespace sunder::io::detail {

struct Appearance;

/// Converts the scene's materials of the given indices, in that order, and embeds their textures.
std::shared_ptr<const Appearance> convert_materials(const aiScene& scene, const std::vector<unsigned>& used,
                                                    Format format, const FaceData& faces, Reading& reading);

}  // namespace sunder::io::detail
