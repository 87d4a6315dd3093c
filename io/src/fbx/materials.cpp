#include "fbx/materials.hpp"

#include "gltf/container.hpp"
#include "refusal.hpp"

#include <algorithm>
#include <array>
#include <numbers>

namespace sunder::io::detail::fbx {
namespace {

/// A property that a texture may drive, by the last part of its name, as in "3dsMax|Parameters|base_color_map".
struct MapProperty {
    std::string_view name;
    SourceMap SourceMaterial::*map;  ///< Null for one that is no part of the surface.
};

constexpr auto map_properties = std::to_array<MapProperty>({
    // Lambert and Phong.
    {"DiffuseColor", &SourceMaterial::color_map},
    {"TransparentColor", &SourceMaterial::opacity_map},
    {"TransparencyFactor", &SourceMaterial::opacity_map},
    {"ShininessExponent", &SourceMaterial::roughness_map},
    {"Shininess", &SourceMaterial::roughness_map},
    {"NormalMap", &SourceMaterial::normal_map},
    {"Bump", &SourceMaterial::bump_map},
    {"EmissiveColor", &SourceMaterial::emission_map},
    // Maya's Stingray.
    {"TEX_color_map", &SourceMaterial::color_map},
    {"TEX_metallic_map", &SourceMaterial::metallic_map},
    {"TEX_roughness_map", &SourceMaterial::roughness_map},
    {"TEX_normal_map", &SourceMaterial::normal_map},
    {"TEX_emissive_map", &SourceMaterial::emission_map},
    {"TEX_ao_map", &SourceMaterial::occlusion_map},
    {"TEX_global_diffuse_cube", nullptr},
    {"TEX_global_specular_cube", nullptr},
    {"TEX_brdf_lut", nullptr},
    // Maya's and Arnold's standard surface.
    {"baseColor", &SourceMaterial::color_map},
    {"opacity", &SourceMaterial::opacity_map},
    {"metalness", &SourceMaterial::metallic_map},
    {"specularRoughness", &SourceMaterial::roughness_map},
    {"normalCamera", &SourceMaterial::bump_map},
    {"emissionColor", &SourceMaterial::emission_map},
    // The physical and PBR materials of 3ds Max.
    {"base_color_map", &SourceMaterial::color_map},
    {"cutout_map", &SourceMaterial::opacity_map},
    {"opacity_map", &SourceMaterial::opacity_map},
    {"metalness_map", &SourceMaterial::metallic_map},
    {"roughness_map", &SourceMaterial::roughness_map},
    {"glossiness_map", &SourceMaterial::roughness_map},
    {"norm_map", &SourceMaterial::normal_map},
    {"bump_map", &SourceMaterial::bump_map},
    {"emit_color_map", &SourceMaterial::emission_map},
    {"ao_map", &SourceMaterial::occlusion_map},
});

/// Where a tool keeps a material of its own beside the Phong one, which then only stands in for it.
struct PhysicalMaterial {
    std::string_view prefix;
    std::string_view color;
    std::string_view metallic;
    std::string_view roughness;
    std::string_view emission;
    std::string_view emission_strength{};
    std::string_view opacity{};
    std::string_view transparency{};
};

constexpr auto physical_materials = std::to_array<PhysicalMaterial>({
    {"Maya|", "base_color", "metallic", "roughness", "emissive", "emissive_intensity", "opacity"},
    {"Maya|", "baseColor", "metalness", "specularRoughness", "emissionColor", "emission", "opacity", "transmission"},
    {"3dsMax|Parameters|", "base_color", "metalness", "roughness", "emit_color", "emission", "", "transparency"},
    {"3dsMax|main|", "basecolor", "metalness", "roughness", "emit_color"},
});

/// 3ds Max can take roughness the other way round.
bool has_inverted_roughness(const Object& material) {
    return material.number("3dsMax|Parameters|roughness_inv") == 1 || material.number("3dsMax|main|useGlossiness") == 1;
}

/// Whether white is smooth in the map that drives that property.
bool is_gloss(const Object& material, std::string_view driven, bool is_from_blender) {
    if (driven.starts_with("Shininess")) return !is_from_blender;
    return driven.ends_with("glossiness_map") || has_inverted_roughness(material);
}

double opacity_of(const Object& material) {
    const Vector clear = material.vector("TransparentColor").value_or(Vector{});
    const double transparency = material.number("TransparencyFactor").value_or(1) * (clear.x + clear.y + clear.z) / 3;
    return material.number("Opacity").value_or(1 - transparency);
}

void read_phong_factors(const Object& material, bool is_from_blender, SourceMaterial& out) {
    out.color =
        material.vector("DiffuseColor").value_or(Vector{1, 1, 1}) * material.number("DiffuseFactor").value_or(1);
    out.emission = material.vector("EmissiveColor").value_or(Vector{});
    out.emission_strength = material.number("EmissiveFactor").value_or(1);
    out.opacity = opacity_of(material);
    const double shininess = material.number("ShininessExponent").value_or(material.number("Shininess").value_or(-1));
    if (shininess > 0 || (shininess == 0 && is_from_blender)) out.roughness = roughness_of_shininess(shininess, 100);
    if (is_from_blender) {
        out.metallic = material.number("ReflectionFactor").value_or(0);
        out.normal_strength = material.number("BumpFactor").value_or(1);
    }
}

/// Does nothing unless the material is of that kind.
void read_physical_factors(const Object& material, const PhysicalMaterial& kind, SourceMaterial& out) {
    const auto number = [&](std::string_view name) { return material.number(std::string(kind.prefix).append(name)); };
    const auto color = [&](std::string_view name) { return material.vector(std::string(kind.prefix).append(name)); };
    if (!color(kind.color) && !number(kind.roughness)) return;
    out.color = color(kind.color).value_or(out.color) * number("base").value_or(1);
    out.metallic = number(kind.metallic).value_or(0);
    if (const std::optional<double> roughness = number(kind.roughness)) {
        out.roughness = has_inverted_roughness(material) ? 1 - *roughness : *roughness;
    }
    if (const std::optional<Vector> emission = color(kind.emission)) {
        out.emission = *emission;
        out.emission_strength = number(kind.emission_strength).value_or(1);
    }
    // Glass that lets all the light through still shows by what it reflects.
    constexpr double least_glass_opacity = 0.2;
    const double transparency = std::min(number(kind.transparency).value_or(0), 1 - least_glass_opacity);
    if (number(kind.opacity) || transparency > 0) out.opacity = number(kind.opacity).value_or(1) * (1 - transparency);
}

/// Stingray has "use_color_map" for "TEX_color_map", and 3ds Max "base_color_map_on" for "base_color_map".
bool is_switched_off(const Object& material, std::string_view driven) {
    constexpr std::string_view stingray = "Maya|TEX_";
    const std::string name = driven.starts_with(stingray)
                                 ? std::string("Maya|use_").append(driven.substr(stingray.size()))
                                 : std::string(driven).append("_on");
    return material.number(name) == 0;
}

/// Stingray tiles all of a material's maps at once.
void apply_stingray_tiling(const Object& material, MapPlacement& placement) {
    const std::span<const Value> scale = material.property("Maya|uv_scale");
    const std::span<const Value> offset = material.property("Maya|uv_offset");
    for (std::size_t axis = 0; axis < 2; ++axis) {
        if (axis < scale.size()) placement.scale[axis] *= scale[axis].number;
        if (axis < offset.size()) placement.offset[axis] += offset[axis].number;
    }
}

/// The texture that holds the image for a property. It may be within a layered texture, or a normal bump of 3ds Max.
const Object* texture_within(const Object& driver) {
    for (const Link& inner : driver.children) {
        if (inner.object->kind() == "Texture") return inner.object;
    }
    return driver.kind() == "Texture" ? &driver : nullptr;
}

const MapProperty* find_map_property(std::string_view driven, bool is_from_blender) {
    static constexpr MapProperty blender_metalness{"ReflectionFactor", &SourceMaterial::metallic_map};
    if (is_from_blender && driven == blender_metalness.name) return &blender_metalness;
    for (const MapProperty& property : map_properties) {
        if (property.name == driven.substr(driven.rfind('|') + 1)) return &property;
    }
    return nullptr;
}

/// The file of a texture or a video, which spell the absolute path's name differently.
std::string path_of(const Object& object) {
    for (const char* key : {"RelativeFilename", "FileName", "Filename"}) {
        const std::string_view path = object.record->child(key).value().text;
        if (!path.empty()) return std::string(path);
    }
    return {};
}

/// Null unless the video holds its file.
const Record* content_of(const Object& video) {
    const Record& content = video.record->child("Content");
    return content.value().text.empty() ? nullptr : &content;
}

MapPlacement placement_of(const Object& texture, bool is_from_blender) {
    const Vector offset = texture.vector("Translation").value_or(Vector{});
    const Vector scale = texture.vector("Scaling").value_or(Vector{1, 1, 1});
    const double angle = texture.vector("Rotation").value_or(Vector{}).z;
    MapPlacement placement{.scale = {scale.x, scale.y},
                           .radians = angle * std::numbers::pi / 180,
                           .offset = {offset.x, offset.y},
                           .is_clamped = {texture.number("WrapModeU") == 1, texture.number("WrapModeV") == 1}};
    // Blender writes the inverse of its Mapping node's scale and rotation, the latter in radians.
    if (is_from_blender) {
        placement.scale = {1 / scale.x, 1 / scale.y};
        placement.radians = -angle;
    }
    return placement;
}

}  // namespace

MaterialReader::MaterialReader(const Document& document) : document_(document) {
    for (const Object* video : document.all_of("Video")) {
        if (const Record* content = content_of(*video)) contents_.try_emplace(path_of(*video), content);
    }
}

SourceMaterial MaterialReader::read(const Object& material, std::span<const std::string_view> uv_set_names) {
    SourceMaterial out{material.name};
    const bool is_from_blender = document_.is_from_modern_blender();
    read_phong_factors(material, is_from_blender, out);
    for (const PhysicalMaterial& kind : physical_materials) {
        read_physical_factors(material, kind, out);
    }

    std::vector<std::pair<std::string_view, std::string>> unplaced;
    for (const auto& [driver, driven] : material.children) {
        const Object* texture = texture_within(*driver);
        if (texture == nullptr || path_of(*texture).empty() || is_switched_off(material, driven)) continue;
        if (driver->children_of("Texture").size() > 1) out.lost.push_back("upper layers of " + std::string(driven));

        const MapProperty* property = find_map_property(driven, is_from_blender);
        if (property == nullptr) unplaced.emplace_back(driven, path_of(*texture));
        if (property == nullptr || property->map == nullptr) continue;
        SourceMap& map = out.*property->map = map_of(*texture, uv_set_names);
        apply_stingray_tiling(material, map.placement);
        if (&map == &out.opacity_map) out.is_white_clear = driven == "TransparentColor" && document_.is_from_maya();
        if (&map == &out.roughness_map) out.has_gloss_for_roughness = is_gloss(material, driven, is_from_blender);
    }
    for (const auto& [driven, path] : unplaced) {
        if (path != out.color_map.path) out.lost.push_back(std::string(driven) + " map " + in_quotes(path));
    }
    return out;
}

SourceMap MaterialReader::map_of(const Object& texture, std::span<const std::string_view> uv_set_names) {
    SourceMap map{path_of(texture), placement_of(texture, document_.is_from_modern_blender())};
    if (const std::span<const Value> wanted = texture.property("UVSet"); !wanted.empty()) {
        const auto found = std::find(uv_set_names.begin(), uv_set_names.end(), wanted[0].text);
        if (found != uv_set_names.end()) map.placement.uv_set = static_cast<std::size_t>(found - uv_set_names.begin());
    }
    const std::vector<const Object*> videos = texture.children_of("Video");
    const Record* content = videos.empty() ? nullptr : content_of(*videos.front());
    if (content == nullptr) content = contents_[videos.empty() ? map.path : path_of(*videos.front())];
    if (content != nullptr) map.embedded = embedded_file(*content);
    return map;
}

/// Text has it in base 64, as one string or several.
std::shared_ptr<const Bytes> MaterialReader::embedded_file(const Record& content) {
    std::shared_ptr<const Bytes>& file = decoded_[&content];
    if (file) return file;
    Bytes bytes;
    for (const Value& piece : content.values) {
        const Bytes more = document_.is_text() ? decode_base64(piece.text).value_or(Bytes{})
                                               : Bytes(piece.text.begin(), piece.text.end());
        bytes.insert(bytes.end(), more.begin(), more.end());
    }
    return file = std::make_shared<Bytes>(std::move(bytes));
}

}  // namespace sunder::io::detail::fbx
