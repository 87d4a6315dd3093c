#include "formats/textures.hpp"

#include "codecs.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace sunder::io::detail {
namespace {

std::size_t index_in(Json& list, Json entry) {
    const auto index = static_cast<std::size_t>(std::find(list.begin(), list.end(), entry) - list.begin());
    if (index == list.size()) list.push_back(std::move(entry));
    return index;
}

/// glTF's V runs down the image, so V is flipped before the map's transform and again after it. Null for no transform.
Json texture_transform(const MapPlacement& placement) {
    const auto [u_scale, v_scale] = placement.scale;
    const auto [u_offset, v_offset] = placement.offset;
    const double angle = placement.radians;
    const bool is_identity = u_scale == 1 && v_scale == 1 && u_offset == 0 && v_offset == 0 && angle == 0;
    if (is_identity || !std::isfinite(u_scale + v_scale + u_offset + v_offset + angle)) return {};
    Json transform{{"scale", {u_scale, v_scale}},
                   {"offset", {u_offset - std::sin(angle) * v_scale, 1 - std::cos(angle) * v_scale - v_offset}}};
    if (angle != 0) transform["rotation"] = angle;
    return transform;
}

}  // namespace

const EncodedImage* Textures::file_of(const SourceMap& map) {
    if (map.path.empty()) return nullptr;
    const auto [entry, is_new] = files_.try_emplace(map.identity());
    std::optional<EncodedImage>& file = entry->second;
    if (is_new) file = map.embedded ? make_image(*map.embedded, map.path, reading_) : load_image(map.path, reading_);
    if (file && !file->is_core()) {
        warn_of_texture(map.path, "is " + file->mime_type + "; save it as PNG or JPEG", reading_);
        file.reset();
    }
    return file ? &*file : nullptr;
}

std::optional<std::size_t> Textures::image_of(const SourceMap& map) {
    const EncodedImage* file = file_of(map);
    if (file == nullptr) return std::nullopt;
    const Recipe as_it_is{map.identity(), {}, {}};
    return added_.contains(as_it_is) ? added_[as_it_is] : add_image(as_it_is, map, *file);
}

const Image* Textures::pixels_of(const SourceMap& map) {
    const EncodedImage* file = file_of(map);
    if (file == nullptr) return nullptr;
    const auto [entry, is_new] = pixels_.try_emplace(map.identity());
    if (is_new) entry->second = decode_within(file->bytes, reading_.budget);
    if (!entry->second) warn_of_texture(map.path, "is damaged", reading_);
    return entry->second ? &*entry->second : nullptr;
}

std::size_t Textures::add_made(const Recipe& key, const SourceMap& like, const Image& pixels) {
    if (added_.contains(key)) return added_[key];
    EncodedImage image{"image/png", encode_png(pixels)};
    reading_.budget.take(image.bytes.size());
    return add_image(key, like, std::move(image));
}

std::size_t Textures::add_image(const Recipe& key, const SourceMap& like, EncodedImage image) {
    // The name alone: the folders are the artist's own.
    appearance_.images.push_back({{"name", like.path.substr(like.path.find_last_of("/\\") + 1)}});
    appearance_.image_data.push_back(std::move(image));
    return added_[key] = appearance_.images.size() - 1;
}

Json Textures::reference(std::size_t image, const MapPlacement& placement) {
    Json sampler;
    if (placement.is_clamped[0]) sampler["wrapS"] = clamp_to_edge;
    if (placement.is_clamped[1]) sampler["wrapT"] = clamp_to_edge;
    Json texture{{"source", image}};
    if (!sampler.is_null()) texture["sampler"] = index_in(appearance_.samplers, std::move(sampler));

    Json made{{"index", index_in(appearance_.textures, std::move(texture))}};
    if (placement.uv_set > 0) made["texCoord"] = placement.uv_set;
    if (Json transform = texture_transform(placement); !transform.is_null()) {
        made["extensions"]["KHR_texture_transform"] = std::move(transform);
    }
    return made;
}

}  // namespace sunder::io::detail
