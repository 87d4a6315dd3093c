#include "glb/palette.hpp"

#include "codecs.hpp"
#include "interior_names.hpp"
#include "refusal.hpp"

#include <sunder/interior.hpp>

#include <algorithm>
#include <utility>

namespace sunder::io::detail {
namespace {

constexpr std::size_t most_uv_sets = 32;

bool is_fraction(float value) {
    return value >= 0 && value <= 1;
}

Interior usual_interior(const GlbOptions& options) {
    return {.material = options.material, .roughness = options.interior_roughness};
}

void check_interior(const Interior& interior) {
    const Vec3 color = interior.material.interior_color;
    if (!is_fraction(color.x) || !is_fraction(color.y) || !is_fraction(color.z) ||
        !is_fraction(interior.roughness.value_or(0))) {
        refuse("the interior's colour and roughness must be from 0 to 1", ErrorCode::invalid_option);
    }
}

float wet_roughness() {
    return interior_look({.bleeds = true}).roughness;
}

/// The UVs of cut faces are in metres.
Json tiled_reference(std::size_t texture, float tile_size) {
    Json reference;
    reference["index"] = texture;
    reference["extensions"]["KHR_texture_transform"]["scale"] = {1 / tile_size, 1 / tile_size};
    return reference;
}

/// The list's size if it lacks the item. A model that Sunder wrote has most of what would be added to it.
std::size_t place_in(const Json& list, const Json& item) {
    return static_cast<std::size_t>(std::find(list.begin(), list.end(), item) - list.begin());
}

std::size_t count_uv_sets(Json& material) {
    std::size_t count = 0;
    filter_texture_references(material, [&](const Json& reference) {
        count = std::max<std::size_t>(count, 1);
        for (const Json* holder : {&reference, &member(member(reference, "extensions"), "KHR_texture_transform")}) {
            const Json& set = member(*holder, "texCoord");
            if (set.is_null()) continue;
            if (!set.is_number() || set < 0 || set >= most_uv_sets) {
                refuse("the model has a material that uses UV set " + in_quotes(set.dump()));
            }
            count = std::max(count, set.get<std::size_t>() + 1);
        }
        return true;
    });
    return count;
}

}  // namespace

Palette::Palette(const Appearance& appearance, const GlbOptions& options)
    : appearance_(appearance), options_(options), materials_(appearance.materials), textures_(appearance.textures) {
    check_interior(usual_interior(options));
    for (const auto& [slot, interior] : options.interiors) {
        check_interior(interior);
    }
    for (Json& material : materials_) {
        uv_sets_needed_.push_back(count_uv_sets(material));
    }
}

std::size_t Palette::material_for(const Primitive& primitive) {
    const std::size_t usual = usual_material_for(primitive);
    if (!primitive.one_sided || member(materials_[usual], "doubleSided") != Json(true)) return usual;
    const auto [entry, is_new] = one_sided_.try_emplace(usual);
    if (is_new) {
        Json material = materials_[usual];
        material.erase("doubleSided");
        entry->second = add(std::move(material));
    }
    return entry->second;
}

std::size_t Palette::add(Json material) {
    const std::size_t index = place_in(materials_, material);
    if (index < materials_.size()) return index;
    uv_sets_needed_.push_back(count_uv_sets(material));
    materials_.push_back(std::move(material));
    return index;
}

std::size_t Palette::usual_material_for(const Primitive& primitive) {
    if (primitive.surface == Surface::cut || primitive.surface == Surface::patch) return interior_for(primitive);
    if (primitive.slot < appearance_.materials.size()) return primitive.slot;
    if (!plain_) plain_ = add(plain_material());
    return *plain_;
}

std::size_t Palette::interior_for(const Primitive& primitive) {
    const bool has_uvs = primitive.uv_set_count > 0;
    const auto [entry, is_new] = interiors_.try_emplace({primitive.slot, has_uvs});
    if (is_new) {
        const auto own = options_.interiors.find(primitive.slot);
        entry->second =
            add(interior_material(own != options_.interiors.end() ? own->second : usual_interior(options_), has_uvs));
    }
    return entry->second;
}

Json Palette::interior_material(const Interior& interior, bool has_uvs) {
    InteriorLook look = interior_look(interior.material);
    if (interior.roughness) {
        look.roughness =
            interior.material.bleeds ? std::min(*interior.roughness, wet_roughness()) : *interior.roughness;
    }
    std::string name = interior.name.empty() ? "sunder_interior" : "sunder_interior_" + interior.name;
    Json material;
    Json& surface = material["pbrMetallicRoughness"];
    if (has_uvs && interior.image) {
        name += "_" + interior.image->name;
        surface["baseColorTexture"]["index"] = texture_for(interior.image->name, encoded_image_of(*interior.image));
    } else {
        surface["baseColorFactor"] = {look.color.x, look.color.y, look.color.z, 1};
    }
    if (has_uvs && !interior.image) {
        const auto [color, normals] = textures_for(interior.material.interior);
        surface["baseColorTexture"] = tiled_reference(color, look.tile_size);
        material["normalTexture"] = tiled_reference(normals, look.tile_size);
        has_tiled_textures_ = true;
    }
    surface["metallicFactor"] = look.metalness;
    surface["roughnessFactor"] = look.roughness;
    material["name"] = name;
    return material;
}

std::array<std::size_t, 2> Palette::textures_for(sunder::Interior interior) {
    const auto [entry, is_new] = generated_.try_emplace(interior);
    if (!is_new) return entry->second;
    InteriorImages images = interior_images(interior);
    const std::string name = "sunder_" + std::string(interior_name(interior));
    const auto png_of = [](std::vector<std::uint8_t>& pixels) {
        return EncodedImage{"image/png", encode_png({interior_image_size, interior_image_size, std::move(pixels)})};
    };
    entry->second[0] = texture_for(name + "_color", png_of(images.color));
    entry->second[1] = texture_for(name + "_normal", png_of(images.normals));
    return entry->second;
}

std::size_t Palette::texture_for(const std::string& name, EncodedImage image) {
    const auto place_among = [&](const std::vector<EncodedImage>& known) {
        return static_cast<std::size_t>(std::ranges::find(known, image.bytes, &EncodedImage::bytes) - known.begin());
    };
    std::size_t source = place_among(appearance_.image_data);
    if (source == appearance_.image_data.size()) source += place_among(added_images_);
    if (source == appearance_.image_data.size() + added_images_.size()) {
        added_images_.push_back(std::move(image));
        added_names_.push_back(name);
    }
    // With no sampler, it repeats.
    const Json texture = {{"source", source}};
    const std::size_t index = place_in(textures_, texture);
    if (index == textures_.size()) textures_.push_back(texture);
    return index;
}

std::size_t Palette::uv_sets_needed(std::size_t material) const {
    return uv_sets_needed_[material];
}

void Palette::finish(Json& root, BinaryChunk& chunk) {
    root["materials"] = std::move(materials_);
    root["textures"] = std::move(textures_);
    root["samplers"] = appearance_.samplers;
    root["images"] = appearance_.images;
    for (const std::string& name : added_names_) {
        root["images"].push_back({{"name", name}});
    }
    const std::size_t own_count = appearance_.image_data.size();
    for (std::size_t i = 0; i < own_count + added_images_.size(); ++i) {
        const EncodedImage& image = i < own_count ? appearance_.image_data[i] : added_images_[i - own_count];
        root["images"][i]["mimeType"] = image.mime_type;
        root["images"][i]["bufferView"] = chunk.add_image(image.bytes);
    }
    root["extensions"] = appearance_.root_extensions;
    std::set<std::string> used = used_extensions(appearance_);
    if (has_tiled_textures_) used.insert("KHR_texture_transform");
    root["extensionsUsed"] = used;
    root["extensionsRequired"] = appearance_.required_extensions;
}

}  // namespace sunder::io::detail
