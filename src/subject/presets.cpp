// The presets of `BakeOptions` for common materials. docs/materials.md lists their figures.
#include <sunder/options.hpp>

namespace sunder {

BakeOptions stone() {
    BakeOptions options;
    options.roughness = 1;
    return options;
}

BakeOptions brick() {
    BakeOptions options;
    options.material = {.density = 1900,
                        .toughness = 0.5F,
                        .interior_color = {0.45F, 0.15F, 0.07F},
                        .stiffness = 5e9F,
                        .tension = 0.4e6F,
                        .compression = 10e6F,
                        .hardness = 0.8e9F,
                        .fracture_energy = 20,
                        .interior = Interior::brick};
    options.pattern = Pattern::brick;
    options.plane_jitter = 0.2F;
    options.size_spread = 0.3F;
    return options;
}

BakeOptions plaster() {
    BakeOptions options;
    options.material = {.density = 800,
                        .toughness = 0.3F,
                        .interior_color = {0.80F, 0.78F, 0.73F},
                        .stiffness = 2e9F,
                        .tension = 1e6F,
                        .compression = 4e6F,
                        .hardness = 0.1e9F,
                        .fracture_energy = 20,
                        .interior = Interior::plaster};
    options.size_spread = 0.8F;
    options.roughness = 0.65F;
    return options;
}

BakeOptions wood() {
    BakeOptions options;
    options.material = {.density = 600,
                        .toughness = 2,
                        .grain = 0.8F,
                        .interior_color = {0.62F, 0.40F, 0.19F},
                        .stiffness = 10e9F,
                        .tension = 40e6F,
                        .compression = 35e6F,
                        .hardness = 0.2e9F,
                        .fracture_energy = 10'000,
                        .tension_across = 3e6F,
                        .fracture_energy_across = 300,
                        .bullet_hole = BulletHole::splinters,
                        .interior = Interior::wood};
    options.plane_jitter = 0.5F;
    options.size_spread = 0.8F;
    options.roughness = 1;
    return options;
}

BakeOptions glass() {
    BakeOptions options;
    options.material = {.density = 2500,
                        .toughness = 0.2F,
                        .interior_color = {0.45F, 0.72F, 0.66F},
                        .stiffness = 70e9F,
                        .tension = 45e6F,
                        .compression = 500e6F,
                        .hardness = 1e9F,
                        .fracture_energy = 8,
                        .bullet_hole = BulletHole::cracks,
                        .interior = Interior::glass};
    options.plane_jitter = 0.6F;
    options.size_spread = 1;
    options.sharpness = 0.85F;
    return options;
}

BakeOptions clay() {
    BakeOptions options;
    options.material = {.density = 2000,
                        .toughness = 0.4F,
                        .interior_color = {0.60F, 0.26F, 0.12F},
                        .stiffness = 30e9F,
                        .tension = 10e6F,
                        .compression = 100e6F,
                        .hardness = 0.8e9F,
                        .fracture_energy = 30,
                        .bullet_hole = BulletHole::cracks,
                        .interior = Interior::clay};
    options.plane_jitter = 0.5F;
    options.size_spread = 0.7F;
    options.sharpness = 0.4F;
    options.roughness = 0.45F;
    return options;
}

BakeOptions metal() {
    BakeOptions options;
    options.material = {.density = 7850,
                        .toughness = 20,
                        .interior_color = {0.56F, 0.57F, 0.58F},
                        .stiffness = 200e9F,
                        .tension = 250e6F,
                        .compression = 250e6F,
                        .hardness = 9e9F,
                        .fracture_energy = 100'000,
                        .bullet_hole = BulletHole::clean,
                        .interior = Interior::metal};
    options.roughness = 0.7F;
    return options;
}

BakeOptions flesh() {
    BakeOptions options;
    options.material = {.density = 1050,
                        .toughness = 1.5F,
                        .interior_color = {0.36F, 0.015F, 0.02F},
                        .bleeds = true,
                        .stiffness = 1e6F,
                        .tension = 0.5e6F,
                        .compression = 1e6F,
                        .hardness = 0.15e9F,
                        .fracture_energy = 2500,
                        .bullet_hole = BulletHole::torn,
                        .interior = Interior::flesh};
    options.relief = 0.3F;
    options.soften = 0.5F;
    options.ejecta_soften = 0.55F;
    return options;
}

BakeOptions bone() {
    BakeOptions options;
    options.material = {.density = 1900,
                        .toughness = 4,
                        .grain = 0.4F,
                        .interior_color = {0.78F, 0.70F, 0.54F},
                        .stiffness = 17e9F,
                        .tension = 100e6F,
                        .compression = 170e6F,
                        .hardness = 0.6e9F,
                        .fracture_energy = 2000,
                        .bullet_hole = BulletHole::cracks,
                        .interior = Interior::bone};
    options.sharpness = 0.3F;
    options.roughness = 0.8F;
    return options;
}

Material material_of(const BakeOptions& options) {
    Material material = options.material;
    if (material.style) return material;
    material.style = {.pattern = options.pattern,
                      .piece_size = options.piece_size,
                      .plane_jitter = options.plane_jitter,
                      .size_spread = options.size_spread,
                      .weak_axis = options.weak_axis,
                      .sharpness = options.sharpness,
                      .thickness = options.thickness,
                      .relief = options.relief,
                      .soften = options.soften,
                      .ejecta_soften = options.ejecta_soften,
                      .roughness = options.roughness,
                      .hollow = options.hollow,
                      .brick_size = options.brick_size,
                      .brick_origin = options.brick_origin};
    return material;
}

}  // namespace sunder
