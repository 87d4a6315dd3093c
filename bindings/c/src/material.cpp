#include "material.hpp"

#include "records.hpp"

#include <sunder/interior.hpp>

#include <array>

namespace sunder::c {
namespace {

using PresetMaterials = std::array<sunder_material, SUNDER_PRESET_BONE + 1>;

PresetMaterials materials_of_size(std::uint32_t size) {
    PresetMaterials all{};
    for (sunder_preset preset = 0; preset < all.size(); ++preset) {
        all[preset] = to<sunder_material>(preset_options(preset).material);
        all[preset].size = size;
    }
    return all;
}

template <std::uint32_t size>
const sunder_material& material_of_size(sunder_preset preset) {
    static const PresetMaterials materials = materials_of_size(size);
    if (preset >= materials.size()) fail_as_unknown("preset", preset);
    return materials[preset];
}

auto strengths_of(OneOf<sunder_material> auto& x) {
    return std::tie(x.stiffness, x.tension, x.compression, x.shear, x.hardness, x.fracture_energy, x.tension_across,
                    x.fracture_energy_across, x.bullet_hole);
}

/// A program that knows nothing of strengths has no other way to say which preset it started from.
const sunder_material& preset_like(const sunder_material& material) {
    for (sunder_preset preset = 0; preset <= SUNDER_PRESET_BONE; ++preset) {
        const sunder_material& known = preset_material(preset);
        if (known.density == material.density && known.toughness == material.toughness) return known;
    }
    return preset_material(SUNDER_PRESET_NONE);
}

}  // namespace

BakeOptions preset_options(sunder_preset preset) {
    switch (preset) {
        case SUNDER_PRESET_NONE:
            return {};
        case SUNDER_PRESET_STONE:
            return stone();
        case SUNDER_PRESET_WOOD:
            return wood();
        case SUNDER_PRESET_GLASS:
            return glass();
        case SUNDER_PRESET_FLESH:
            return flesh();
        case SUNDER_PRESET_BRICK:
            return brick();
        case SUNDER_PRESET_PLASTER:
            return plaster();
        case SUNDER_PRESET_CLAY:
            return clay();
        case SUNDER_PRESET_METAL:
            return metal();
        case SUNDER_PRESET_BONE:
            return bone();
        default:
            fail_as_unknown("preset", preset);
    }
}

const sunder_material& preset_material(sunder_preset preset) {
    return material_of_size<sizeof(sunder_material)>(preset);
}

const sunder_material& first_preset_material(sunder_preset preset) {
    return material_of_size<first_size<sunder_material>>(preset);
}

const sunder_material& second_preset_material(sunder_preset preset) {
    return material_of_size<offsetof(sunder_material, roughness)>(preset);
}

Material read_material(const sunder_material* given) {
    const sunder_material blank{};
    sunder_material material = read_record(given, "material");
    if (strengths_of(material) == strengths_of(blank)) strengths_of(material) = strengths_of(preset_like(material));
    if (material.size > offsetof(sunder_material, interior)) return to<Material>(material);

    const Style usual;
    material.brick_size = std::bit_cast<sunder_vec3>(usual.brick_size);
    auto old = to<Material>(material);
    old.interior = guess_interior(old);
    return old;
}

}  // namespace sunder::c

using namespace sunder;
using namespace sunder::c;

sunder_status sunder_material_defaults(sunder_preset preset, sunder_material* out) {
    return guarded([&] { write_record(out, preset_material(preset)); });
}
