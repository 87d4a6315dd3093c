#include "formats/materials.hpp"

#include "formats/textures.hpp"
#include "pixels.hpp"
#include "refusal.hpp"

#include <algorithm>
#include <cmath>

namespace sunder::io::detail {
namespace {

double fraction(double value) {
    return std::isnan(value) ? 1 : std::clamp(value, 0.0, 1.0);
}

/// These formats hold no more than floats, and a float is written with fewer digits.
Json fractions(std::initializer_list<double> values) {
    Json list;
    for (const double value : values) {
        list.push_back(static_cast<float>(fraction(value)));
    }
    return list;
}

class MaterialConverter {
public:
    MaterialConverter(const SourceMaterial& source, Textures& textures, Reading& reading)
        : source_(source), textures_(textures), reading_(reading) {}

    Json convert() {
        if (!source_.name.empty()) material_["name"] = source_.name;
        material_["doubleSided"] = true;  // These formats have no notion of culling.
        add_base_color();
        add_metal_and_roughness();
        add_normal_map();
        add_emission();
        add_map(material_, "occlusionTexture", source_.occlusion_map);
        for (const std::string& name : source_.lost) {
            warn("loses its " + one_line(name) + ", which cannot be carried into glTF");
        }
        return std::move(material_);
    }

private:
    Json& surface() { return material_["pbrMetallicRoughness"]; }

    void warn(const std::string& problem) { reading_.warn("the material " + in_quotes(source_.name) + ' ' + problem); }

    /// False if the material has no such map, or its image cannot be had.
    bool add_map(Json& holder, const char* key, const SourceMap& map) {
        const std::optional<std::size_t> image = textures_.image_of(map);
        if (image) holder[key] = textures_.reference(*image, map.placement);
        return image.has_value();
    }

    /// glTF keeps two maps in the channels of one image, which then has one placement.
    Json add_packed(const SourceMap& first, const SourceMap& second, const std::string& recipe, const Image& pixels) {
        const bool has_first = textures_.pixels_of(first) != nullptr;
        if (has_first && textures_.pixels_of(second) != nullptr && first.placement != second.placement) {
            warn("lays " + in_quotes(second.path) + " as it does " + in_quotes(first.path) + ", as glTF joins the two");
        }
        const SourceMap& leading = has_first ? first : second;
        const std::size_t image = textures_.add_made({first.identity(), second.identity(), recipe}, leading, pixels);
        return textures_.reference(image, leading.placement);
    }

    void add_base_color() {
        const bool has_map = add_opacity_map() || add_map(surface(), "baseColorTexture", source_.color_map);
        const bool has_color_map = has_map && textures_.can_have(source_.color_map);
        const Vector color = has_color_map ? Vector{1, 1, 1} : source_.color;
        // Exporters disagree on whether 0 is clear or solid, and nobody models what cannot be seen.
        const double opacity = material_.contains("alphaMode") || source_.opacity <= 0 ? 1 : source_.opacity;
        if (opacity < 1) material_["alphaMode"] = "BLEND";
        surface()["baseColorFactor"] = fractions({color.x, color.y, color.z, opacity});
    }

    /// glTF has opacity in the colour map's alpha. Returns true if it made such a map.
    bool add_opacity_map() {
        const Image* mask = textures_.pixels_of(source_.opacity_map);
        if (mask == nullptr) return false;
        const bool is_own_alpha = source_.opacity_map.identity() == source_.color_map.identity();
        ChannelSource opacity{mask, PixelChannel::alpha};
        if (!is_own_alpha && !has_alpha(*mask)) opacity = {mask, PixelChannel::green, source_.is_white_clear};
        const Coverage coverage = coverage_of(opacity);
        if (coverage == Coverage::opaque) return false;
        material_["alphaMode"] = coverage == Coverage::cutout ? "MASK" : "BLEND";
        if (is_own_alpha) return false;

        const Image* color = textures_.pixels_of(source_.color_map);
        const Image packed = pack_channels(
            {{{color, PixelChannel::red}, {color, PixelChannel::green}, {color, PixelChannel::blue}, opacity}},
            reading_.budget);
        const char* recipe = opacity.is_inverted ? "transparency" : "opacity";
        surface()["baseColorTexture"] = add_packed(source_.color_map, source_.opacity_map, recipe, packed);
        return true;
    }

    /// glTF has roughness in green and metalness in blue. Those channels serve a grey map and a packed one alike.
    void add_metal_and_roughness() {
        const Image* roughness = textures_.pixels_of(source_.roughness_map);
        const Image* metallic = textures_.pixels_of(source_.metallic_map);
        const Json factors =
            fractions({metallic != nullptr ? 1 : source_.metallic, roughness != nullptr ? 1 : source_.roughness});
        surface()["metallicFactor"] = factors[0];
        surface()["roughnessFactor"] = factors[1];
        if (roughness == nullptr && metallic == nullptr) return;

        const bool is_gloss = source_.has_gloss_for_roughness;
        if (roughness != nullptr && !is_gloss && (metallic == roughness || factors[0] == 0)) {
            add_map(surface(), "metallicRoughnessTexture", source_.roughness_map);
            return;
        }
        const Image packed = pack_channels(
            {{{}, {roughness, PixelChannel::green, is_gloss}, {metallic, PixelChannel::blue}, {}}}, reading_.budget);
        surface()["metallicRoughnessTexture"] =
            add_packed(source_.roughness_map, source_.metallic_map, is_gloss ? "gloss" : "roughness", packed);
    }

    void add_normal_map() {
        if (!add_map(material_, "normalTexture", source_.normal_map)) {
            const Image* bump = textures_.pixels_of(source_.bump_map);
            if (bump == nullptr) return;
            if (!is_normal_map(*bump)) {
                return warn_of_texture(source_.bump_map.path, "is a height map; bake it to a normal map", reading_);
            }
            add_map(material_, "normalTexture", source_.bump_map);
        }
        const double strength = source_.normal_strength;
        if (strength != 1 && strength > 0 && std::isfinite(strength)) material_["normalTexture"]["scale"] = strength;
    }

    void add_emission() {
        const bool has_map = add_map(material_, "emissiveTexture", source_.emission_map);
        const Vector light = (has_map ? Vector{1, 1, 1} : source_.emission) * source_.emission_strength;
        const double peak = std::max({light.x, light.y, light.z});
        if (!std::isfinite(light.x + light.y + light.z) || peak <= 0) return;
        const double strength = std::max(peak, 1.0);
        material_["emissiveFactor"] = fractions({light.x / strength, light.y / strength, light.z / strength});
        if (strength > 1) material_["extensions"]["KHR_materials_emissive_strength"]["emissiveStrength"] = strength;
    }

    const SourceMaterial& source_;
    Textures& textures_;
    Reading& reading_;
    Json material_;
};

}  // namespace

double roughness_of_shininess(double shininess, double greatest) {
    return 1 - std::sqrt(fraction(shininess / greatest));
}

Appearance convert_materials(std::span<const SourceMaterial> materials, Reading& reading) {
    Appearance appearance;
    Textures textures(appearance, reading);
    for (const SourceMaterial& source : materials) {
        appearance.materials.push_back(MaterialConverter(source, textures, reading).convert());
        textures.forget_pixels();
    }
    return appearance;
}

}  // namespace sunder::io::detail
