#include <sunder/io/materials.hpp>

#include "appearance.hpp"
#include "model_builder.hpp"

#include <cmath>

namespace sunder::io {
namespace detail {
namespace {

const Json& item_of(const Json& list, const Json& index) {
    static const Json none;
    const bool exists = list.is_array() && index.is_number_integer() && index >= 0 && index < list.size();
    return exists ? list[index.get<std::size_t>()] : none;
}

float number_or(const Json& value, float fallback) {
    return value.is_number() && std::abs(value.get<double>()) < 1e30 ? value.get<float>() : fallback;
}

template <std::size_t count>
std::array<float, count> numbers_or(const Json& list, std::array<float, count> numbers) {
    for (std::size_t i = 0; i < count; ++i) {
        numbers[i] = number_or(item_of(list, i), numbers[i]);
    }
    return numbers;
}

const Json& extension_of(const Json& object, const char* name) {
    return member(member(object, "extensions"), name);
}

Wrap wrap_of(const Json& code) {
    if (code == clamp_to_edge) return Wrap::clamp;
    return code == mirrored_repeat ? Wrap::mirror : Wrap::repeat;
}

std::optional<Texture> texture_of(const Appearance& appearance, const Json& reference) {
    const Json& found = item_of(appearance.textures, member(reference, "index"));
    const Json& source = member(found, "source");
    if (item_of(appearance.images, source).is_null()) return std::nullopt;

    const Json& transform = extension_of(reference, "KHR_texture_transform");
    const float uv_set = number_or(member(transform, "texCoord"), number_or(member(reference, "texCoord"), 0));
    const auto [u_offset, v_offset] = numbers_or<2>(member(transform, "offset"), {0, 0});
    const auto [u_scale, v_scale] = numbers_or<2>(member(transform, "scale"), {1, 1});
    const float angle = number_or(member(transform, "rotation"), 0);
    const float cosine = std::cos(angle);
    const float sine = std::sin(angle);
    const Json& sampler = item_of(appearance.samplers, member(found, "sampler"));
    return Texture{source.get<std::uint32_t>(),
                   static_cast<std::uint32_t>(std::clamp(uv_set, 0.0F, 255.0F)),
                   {cosine * u_scale, -sine * u_scale, sine * v_scale, cosine * v_scale, u_offset, v_offset},
                   wrap_of(member(sampler, "wrapS")),
                   wrap_of(member(sampler, "wrapT"))};
}

void read_surface(const Appearance& appearance, const Json& source, SkinMaterial& material) {
    const Json& surface = member(source, "pbrMetallicRoughness");
    const Json& older = extension_of(source, "KHR_materials_pbrSpecularGlossiness");
    const bool is_older = surface.is_null() && !older.is_null();
    const auto [red, green, blue, alpha] =
        numbers_or<4>(is_older ? member(older, "diffuseFactor") : member(surface, "baseColorFactor"), {1, 1, 1, 1});
    material.base_color = {red, green, blue, alpha};
    material.base_color_texture =
        texture_of(appearance, is_older ? member(older, "diffuseTexture") : member(surface, "baseColorTexture"));
    material.metallic = is_older ? 0 : number_or(member(surface, "metallicFactor"), 1);
    material.roughness = is_older ? 1 - number_or(member(older, "glossinessFactor"), 1)
                                  : number_or(member(surface, "roughnessFactor"), 1);
    material.roughness_texture = texture_of(appearance, member(surface, "metallicRoughnessTexture"));
}

SkinMaterial skin_material_of(const Appearance& appearance, const Json& source) {
    SkinMaterial material;
    if (const Json& name = member(source, "name"); name.is_string()) material.name = name.get<std::string>();
    read_surface(appearance, source, material);
    const auto [red, green, blue] = numbers_or<3>(member(source, "emissiveFactor"), {0, 0, 0});
    material.emissive = {red, green, blue};
    material.transmission =
        number_or(member(extension_of(source, "KHR_materials_transmission"), "transmissionFactor"), 0);
    if (member(source, "alphaMode") == "MASK") material.alpha_mode = AlphaMode::mask;
    if (member(source, "alphaMode") == "BLEND") material.alpha_mode = AlphaMode::blend;
    material.alpha_cutoff = number_or(member(source, "alphaCutoff"), material.alpha_cutoff);
    material.double_sided = member(source, "doubleSided") == Json(true);
    material.normal_texture = texture_of(appearance, member(source, "normalTexture"));
    material.emissive_texture = texture_of(appearance, member(source, "emissiveTexture"));
    return material;
}

}  // namespace
}  // namespace detail

std::vector<SkinMaterial> materials_of(const Model& model) {
    std::vector<SkinMaterial> materials;
    if (!model.data) return materials;
    for (const detail::Json& source : model.data->appearance->materials) {
        materials.push_back(detail::skin_material_of(*model.data->appearance, source));
    }
    return materials;
}

Result<Image> decode_image(const Model& model, std::uint32_t image) {
    const std::string name = "image " + std::to_string(image);
    if (!model.data || image >= model.data->appearance->image_data.size()) {
        return Error{ErrorCode::unknown_id, "the model has no " + name};
    }
    try {
        return detail::decode_pixels(model.data->appearance->image_data[image]);
    } catch (...) {
        return detail::current_error(name);
    }
}

}  // namespace sunder::io
