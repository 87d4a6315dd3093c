#include "view/stage/look.hpp"

#include "script/buildings.hpp"

#include <sunder/interior.hpp>

#include <array>

namespace sunder::app::view {
namespace {

/// The built-in subjects have shapes but no materials. A subject's rows are in the order of its slots.
struct BuiltinSkin {
    std::string_view name;
    Vec4 color;
    float roughness;
    Finish finish;
    float metallic = 0;
};

constexpr Vec4 sandstone{0.60F, 0.45F, 0.29F, 1};
constexpr Vec4 window_glass{0.30F, 0.62F, 0.66F, 0.17F};

constexpr std::array<BuiltinSkin, 20> builtin_skins{{
    {"humanoid", {0.10F, 0.30F, 0.46F, 1}, 0.48F, Finish::plain},
    {"bust", {0.10F, 0.30F, 0.46F, 1}, 0.48F, Finish::plain},
    {"wall", sandstone, 0.9F, Finish::blocks},
    {"seam", {0.72F, 0.62F, 0.47F, 1}, 0.9F, Finish::plaster},
    {"crate", {1, 1, 1, 1}, 0.7F, Finish::wood},
    {"pane", {0.30F, 0.62F, 0.66F, 0.3F}, 0.05F, Finish::plain},
    {"mannequin", {1, 1, 1, 1}, 0.5F, Finish::plain},
    {"vase", {1, 1, 1, 1}, 0.18F, Finish::plain},
    {"window", sandstone, 0.9F, Finish::blocks},
    {"window", window_glass, 0.05F, Finish::glass},
    // Each target is weathered, stained or painted, so that what is freshly broken stands out.
    {"range", {0.035F, 0.04F, 0.05F, 1}, 0.5F, Finish::plain},
    {"range", {0.105F, 0.11F, 0.115F, 1}, 0.75F, Finish::stone},
    {"range", {0.25F, 0.07F, 0.045F, 1}, 0.9F, Finish::bricks},
    {"range", {0.20F, 0.36F, 0.38F, 1}, 0.8F, Finish::plaster},
    {"range", {0.24F, 0.115F, 0.045F, 1}, 0.6F, Finish::wood},
    {"range", window_glass, 0.05F, Finish::glass},
    {"range", {0.03F, 0.09F, 0.27F, 1}, 0.3F, Finish::plain},
    {"range", {0.50F, 0.53F, 0.57F, 1}, 0.45F, Finish::metal, 0.55F},
    {"range", {0.62F, 0.36F, 0.26F, 1}, 0.5F, Finish::plaster},
    {"range", {0.66F, 0.58F, 0.42F, 1}, 0.42F, Finish::plaster},
}};

constexpr Vec4 own_color{1, 1, 1, 1};

/// In the order of `script::Fabric`. A building's colours are those of its vertices.
constexpr std::array<BuiltinSkin, script::fabric_count> building_skins{{
    {"ground", own_color, 1, Finish::plaster},
    {"stone", own_color, 0.85F, Finish::plaster},
    {"masonry", own_color, 0.9F, Finish::plaster},
    {"brick", own_color, 0.9F, Finish::brickwork},
    {"plaster", own_color, 0.9F, Finish::plaster},
    {"timber", own_color, 0.7F, Finish::plain},
    {"boards", own_color, 0.7F, Finish::wood},
    {"tiles", own_color, 0.7F, Finish::tiles},
    {"glass", {1, 1, 1, 0.3F}, 0.05F, Finish::glass},
}};

void add_skin(const BuiltinSkin& skin, Look& look) {
    Paint paint{{.base_color = skin.color, .metallic = skin.metallic, .roughness = skin.roughness}, skin.finish};
    if (skin.color.w < 1) paint.material.alpha_mode = io::AlphaMode::blend;
    look.paints.push_back(std::move(paint));
}

void add_builtin_skins(std::string_view name, Look& look) {
    for (const BuiltinSkin& skin : builtin_skins) {
        if (skin.name == name) add_skin(skin, look);
    }
    if (!script::builtin_building(name)) return;
    for (const BuiltinSkin& skin : building_skins) {
        add_skin(skin, look);
    }
    // Their courses are level, and of their true size.
    look.grain_axis = {1, 0, 0};
    look.finish_unit = 1;
}

/// Adds the paints of cut faces to a look. Their images are numbered down from the top, clear of the model's own.
class InteriorPainter {
public:
    explicit InteriorPainter(Look& look) : look_(look) {}

    void add(const io::Interior& interior) {
        const InteriorLook own = interior_look(interior.material);
        io::SkinMaterial material{.metallic = own.metalness, .roughness = interior.roughness.value_or(own.roughness)};
        if (interior.material.bleeds) material.roughness = std::min(material.roughness, own.roughness);
        if (const std::optional<std::uint32_t> image = image_of(interior.image.get())) {
            material.base_color_texture = io::Texture{*image, 0, {1 / metre_, 0, 0, 1 / metre_, 0, 0}};
        } else {
            const std::uint32_t color = images_of(interior.material.interior);
            const float scale = 1 / (own.tile_size * metre_);
            material.base_color = {own.color.x, own.color.y, own.color.z, 1};
            material.base_color_texture = io::Texture{color, 0, {scale, 0, 0, scale, 0, 0}};
            material.normal_texture = io::Texture{color - 1, 0, {scale, 0, 0, scale, 0, 0}};
        }
        look_.paints.push_back({std::move(material), Finish::plain, true});
    }

private:
    std::uint32_t keep(io::Image image) {
        look_.images.emplace(next_, std::move(image));
        return next_--;
    }

    /// The number of the colour texture, which is one more than the normal map's.
    std::uint32_t images_of(Interior interior) {
        const auto [entry, is_new] = generated_.try_emplace(interior, next_);
        if (!is_new) return entry->second;
        InteriorImages images = interior_images(interior);
        keep({interior_image_size, interior_image_size, std::move(images.color)});
        keep({interior_image_size, interior_image_size, std::move(images.normals)});
        return entry->second;
    }

    /// Nothing if it is null, or cannot be decoded.
    std::optional<std::uint32_t> image_of(const io::ImageFile* file) {
        if (file == nullptr) return std::nullopt;
        const auto [entry, is_new] = decoded_.try_emplace(file);
        if (!is_new) return entry->second;
        if (Result<io::Image> image = io::decode_image(*file)) entry->second = keep(*std::move(image));
        return entry->second;
    }

    Look& look_;
    /// In the model's units. One that would be over 60 m long is taken not to be in metres.
    float metre_ = look_.finish_unit > 30 ? look_.finish_unit : 1;
    std::uint32_t next_ = UINT32_MAX;
    std::map<Interior, std::uint32_t> generated_;
    std::map<const io::ImageFile*, std::optional<std::uint32_t>> decoded_;
};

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
    return unit_or(to_glm(baked.notes.interior.material.grain_axis),
                   size.y > 0.99F * glm::dot(size, level) ? skyward : level);
}

}  // namespace

std::size_t Look::paint_of(const Primitive& primitive) const {
    const bool is_inside = primitive.surface == Surface::cut || primitive.surface == Surface::patch;
    if (!is_inside) return std::min<std::size_t>(primitive.slot, skin_count - 1);
    const auto own = interiors.find(primitive.slot);
    return own != interiors.end() ? own->second : paints.size() - 1;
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
    look.finish_unit = unit;
    look.grain_axis = grain_axis_of(baked);
    for (io::SkinMaterial& material : io::materials_of(baked.notes.model)) {
        decode_images(baked.notes.model, material, look);
        look.paints.push_back({std::move(material)});
    }
    add_builtin_skins(script::builtin_name(baked.name).value_or(""), look);
    look.paints.push_back({{.base_color = {0.66F, 0.64F, 0.60F, 1}, .metallic = 0, .roughness = 0.55F}});
    look.skin_count = look.paints.size();

    InteriorPainter painter(look);
    const io::GlbOptions& usual = baked.notes.interior;
    for (const auto& [slot, own] : usual.interiors) {
        look.interiors.emplace(slot, look.paints.size());
        painter.add(own);
    }
    painter.add({.material = usual.material, .roughness = usual.interior_roughness});
    return look;
}

}  // namespace sunder::app::view
