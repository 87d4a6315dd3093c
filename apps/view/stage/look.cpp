#include "view/stage/look.hpp"

#include "script/names.hpp"

#include <array>

namespace sunder::app::view {
namespace {

/// The built-in subjects have shapes but no materials.
struct BuiltinSkin {
    std::string_view name;
    Vec4 color;
    float roughness;
    Finish finish;
};

constexpr std::array<BuiltinSkin, 8> builtin_skins{{
    {"humanoid", {0.10F, 0.30F, 0.46F, 1}, 0.48F, Finish::plain},
    {"bust", {0.10F, 0.30F, 0.46F, 1}, 0.48F, Finish::plain},
    {"wall", {0.60F, 0.45F, 0.29F, 1}, 0.9F, Finish::blocks},
    {"seam", {0.72F, 0.62F, 0.47F, 1}, 0.9F, Finish::plaster},
    {"crate", {1, 1, 1, 1}, 0.7F, Finish::wood},
    {"pane", {0.30F, 0.62F, 0.66F, 0.3F}, 0.05F, Finish::plain},
    {"mannequin", {1, 1, 1, 1}, 0.5F, Finish::plain},
    {"vase", {1, 1, 1, 1}, 0.18F, Finish::plain},
}};

Paint plain_paint(const std::string& model) {
    Paint paint{{.base_color = {0.66F, 0.64F, 0.60F, 1}, .metallic = 0, .roughness = 0.55F}};
    const BuiltinSkin* skin = script::find_named(builtin_skins, script::builtin_name(model).value_or(""));
    if (skin != nullptr) {
        paint.material.base_color = skin->color;
        paint.material.roughness = skin->roughness;
        paint.finish = skin->finish;
        if (skin->color.w < 1) paint.material.alpha_mode = io::AlphaMode::blend;
    }
    return paint;
}

Paint interior_paint(const Baked& baked) {
    const Material& material = baked.notes.interior.material;
    const float roughness = baked.notes.interior.interior_roughness;
    const auto [red, green, blue] = material.interior_color;
    Paint paint{{.base_color = {red, green, blue, 1}, .metallic = 0, .roughness = roughness}, Finish::stone};
    if (roughness < 0.15F) paint.finish = Finish::plain;
    if (material.grain > 0.3F) paint.finish = Finish::wood;
    if (material.bleeds) {
        paint.finish = Finish::flesh;
        paint.material.roughness = std::min(roughness, 0.25F);
    }
    return paint;
}

/// A texture whose image cannot be decoded is left out.
void decode_images(const io::Model& model, io::SkinMaterial& material, Look& look) {
    for (auto* texture : {&material.base_color_texture, &material.normal_texture, &material.roughness_texture}) {
        if (!*texture || look.images.contains((*texture)->image)) continue;
        Result<io::Image> image = io::decode_image(model, (*texture)->image);
        if (image) {
            look.images.emplace((*texture)->image, *std::move(image));
        } else {
            texture->reset();
        }
    }
}

vec3 grain_axis_of(const Baked& baked) {
    const BakeReport& report = baked.asset.report();
    const vec3 size = to_glm(report.bounds_max) - to_glm(report.bounds_min);
    const vec3 level = size.x >= size.z ? vec3(1, 0, 0) : vec3(0, 0, 1);
    return unit_or(to_glm(baked.notes.interior.material.grain_axis), size.y > glm::dot(size, level) ? skyward : level);
}

}  // namespace

std::size_t Look::paint_of(const Primitive& primitive) const {
    const bool is_inside = primitive.surface == Surface::cut || primitive.surface == Surface::patch;
    return is_inside ? paints.size() - 1 : std::min<std::size_t>(primitive.slot, paints.size() - 2);
}

const io::Texture* leading_texture(const io::SkinMaterial& material) {
    for (const auto* texture : {&material.base_color_texture, &material.normal_texture, &material.roughness_texture}) {
        if (*texture) return &**texture;
    }
    return nullptr;
}

Look look_of(const Baked& baked, float unit) {
    Look look;
    look.unit = unit;
    look.grain_axis = grain_axis_of(baked);
    for (io::SkinMaterial& material : io::materials_of(baked.notes.model)) {
        decode_images(baked.notes.model, material, look);
        look.paints.push_back({std::move(material)});
    }
    look.paints.push_back(plain_paint(baked.name));
    look.paints.push_back(interior_paint(baked));
    return look;
}

}  // namespace sunder::app::view
