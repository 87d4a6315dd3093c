// The figures that go with each interior's images, and the interior of a material that is too old to name one.
#include <sunder/interior.hpp>
#include <sunder/options.hpp>

#include <algorithm>
#include <array>

namespace sunder {
namespace {

InteriorLook dry_look_of(Interior interior) {
    switch (interior) {
        case Interior::wood:
            return {.tile_size = 0.25F, .roughness = 0.8F};
        case Interior::glass:
            return {.tile_size = 0.15F, .roughness = 0.08F};
        case Interior::flesh:
            return {.tile_size = 0.2F, .roughness = 0.25F};
        case Interior::brick:
            return {.tile_size = 0.3F, .roughness = 0.95F};
        case Interior::plaster:
            return {.tile_size = 0.25F, .roughness = 1};
        case Interior::clay:
            return {.tile_size = 0.15F, .roughness = 0.85F};
        case Interior::metal:
            // Whole metal would be black in a scene that has nothing to reflect.
            return {.tile_size = 0.12F, .roughness = 0.35F, .metalness = 0.6F};
        case Interior::bone:
            return {.tile_size = 0.1F, .roughness = 0.65F};
        case Interior::stone:
            break;
    }
    return {.tile_size = 0.5F, .roughness = 0.9F};
}

/// Each piece of evidence outweighs all those after it.
int likeness(const Material& a, const Material& b) {
    const bool same_weight = a.density == b.density && a.toughness == b.toughness;
    const bool same_strength = a.stiffness == b.stiffness && a.compression == b.compression;
    return (same_weight ? 4 : 0) + (same_strength ? 2 : 0) + (a.interior_color == b.interior_color ? 1 : 0);
}

}  // namespace

InteriorLook interior_look(const Material& material) {
    InteriorLook look = dry_look_of(material.interior);
    look.color = material.interior_color;
    if (material.bleeds) look.roughness = std::min(look.roughness, dry_look_of(Interior::flesh).roughness);
    return look;
}

Interior guess_interior(const Material& material) {
    Interior interior = Interior::stone;
    int best = 0;
    for (const auto preset : std::array{stone, wood, glass, flesh, brick, plaster, clay, metal, bone}) {
        const Material known = preset().material;
        const int score = likeness(material, known);
        if (score <= best) continue;
        best = score;
        interior = known.interior;
    }
    return interior;
}

}  // namespace sunder
