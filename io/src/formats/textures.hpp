// The images, samplers and textures of glTF for the maps of FBX and MTL materials. Each is added once.
#pragma once

#include "appearance.hpp"
#include "formats/materials.hpp"

#include <map>
#include <optional>
#include <string>
#include <tuple>

namespace sunder::io::detail {

class Textures {
public:
    Textures(Appearance& appearance, Reading& reading) : appearance_(appearance), reading_(reading) {}

    // A map whose image cannot be had gets a warning, and then counts as no map.

    bool can_have(const SourceMap& map) { return file_of(map) != nullptr; }
    /// Adds the image as it is, and gives its index.
    std::optional<std::size_t> image_of(const SourceMap& map);
    /// Null for no map. They live until `forget_pixels`.
    const Image* pixels_of(const SourceMap& map);
    void forget_pixels() { pixels_.clear(); }

    /// What an image is made of, and how.
    using Recipe = std::tuple<SourceMap::Identity, SourceMap::Identity, std::string>;

    /// Adds an image that was made from others, unless one of that recipe is there. It takes the name of `like`.
    std::size_t add_made(const Recipe& key, const SourceMap& like, const Image& pixels);

    /// What a material holds to use that image.
    Json reference(std::size_t image, const MapPlacement& placement);

private:
    const EncodedImage* file_of(const SourceMap& map);
    std::size_t add_image(const Recipe& key, const SourceMap& like, EncodedImage image);

    Appearance& appearance_;
    Reading& reading_;
    std::map<SourceMap::Identity, std::optional<EncodedImage>> files_;
    std::map<SourceMap::Identity, std::optional<Image>> pixels_;
    std::map<Recipe, std::size_t> added_;
};

}  // namespace sunder::io::detail
