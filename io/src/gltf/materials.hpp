// Taking over a glTF file's materials, textures, samplers and images.
#pragma once

#include "appearance.hpp"
#include "reading.hpp"

#include <functional>
#include <optional>
#include <string>

namespace tinygltf {
class Model;
}

namespace sunder::io::detail {

/// All stay as they are, except that an image that cannot be had is left out together with what refers to it.
Appearance read_appearance(const Json& root, const tinygltf::Model& model, Reading& reading);

/// Gives the image of each entry of `images` in turn, or nothing to leave it out. `name` is for messages.
using ImageSource = std::function<std::optional<EncodedImage>(const Json& description, const std::string& name)>;

/// The same, for a document whose images are kept some other way.
Appearance read_appearance(const Json& root, const ImageSource& image_of);

}  // namespace sunder::io::detail
