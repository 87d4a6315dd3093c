// Taking over a glTF file's materials, textures, samplers and images.
#pragma once

#include "appearance.hpp"
#include "reading.hpp"

#include <tiny_gltf.h>

namespace sunder::io::detail {

/// All stay as they are, except that an image that cannot be had is left out together with what refers to it.
Appearance read_appearance(const Json& root, const tinygltf::Model& model, Reading& reading);

}  // namespace sunder::io::detail
