#include "glb/palette.hpp"

#include "refusal.hpp"

#include <algorithm>
#include <utility>

namespace sunder::io::detail {
namespace {

constexpr float wet_roughness = 0.25F;
constexpr std::size_t most_uv_sets = 32;

bool is_fraction(float value) {
    return value >= 0 && value <= 1;
}

Interior usual_interior(const GlbOptions& options) {
    return {.material = options.material, .roughness = options.interior_roughness};
}

void check_interior(const Interior& interior) {
    const Vec3 color = interior.material.interior_color;
    if (!is_fraction(color.x) || !is_fraction(color.y) || !is_fraction(color.z) || !is_fraction(interior.roughness)) {
        refuse("the interior's colour and roughness must be from 0 to 1", ErrorCode::invalid_option);
    }
}

Json interior_material(const Interior& interior) {
    const Vec3 color = interior.material.interior_color;
    const float roughness = interior.roughness;
    Json material;
    material["name"] = interior.name.empty() ? "sunder_interior" : "sunder_interior_" + interior.name;
    Json& surface = material["pbrMetallicRoughness"];
    surface["baseColorFactor"] = {color.x, color.y, color.z, 1};
    surface["metallicFactor"] = 0;
    surface["roughnessFactor"] = interior.material.bleeds ? std::min(roughness, wet_roughness) : roughness;
    return material;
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
    : appearance_(appearance), options_(options), materials_(appearance.materials) {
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
    // A model that Sunder wrote has it already.
    const auto index =
        static_cast<std::size_t>(std::find(materials_.begin(), materials_.end(), material) - materials_.begin());
    if (index < materials_.size()) return index;
    uv_sets_needed_.push_back(count_uv_sets(material));
    materials_.push_back(std::move(material));
    return index;
}

std::size_t Palette::usual_material_for(const Primitive& primitive) {
    if (primitive.surface == Surface::cut || primitive.surface == Surface::patch) return interior_for(primitive.slot);
    if (primitive.slot < appearance_.materials.size()) return primitive.slot;
    if (!plain_) plain_ = add(plain_material());
    return *plain_;
}

std::size_t Palette::interior_for(std::uint32_t slot) {
    const auto [entry, is_new] = interiors_.try_emplace(slot);
    if (is_new) {
        const auto own = options_.interiors.find(slot);
        entry->second =
            add(interior_material(own != options_.interiors.end() ? own->second : usual_interior(options_)));
    }
    return entry->second;
}

std::size_t Palette::uv_sets_needed(std::size_t material) const {
    return uv_sets_needed_[material];
}

void Palette::finish(Json& root, BinaryChunk& chunk) {
    root["materials"] = std::move(materials_);
    root["textures"] = appearance_.textures;
    root["samplers"] = appearance_.samplers;
    root["images"] = appearance_.images;
    for (std::size_t i = 0; i < appearance_.image_data.size(); ++i) {
        const EncodedImage& image = appearance_.image_data[i];
        root["images"][i]["mimeType"] = image.mime_type;
        root["images"][i]["bufferView"] = chunk.add_image(image.bytes);
    }
    root["extensions"] = appearance_.root_extensions;
    root["extensionsUsed"] = used_extensions(appearance_);
    root["extensionsRequired"] = appearance_.required_extensions;
}

}  // namespace sunder::io::detail
