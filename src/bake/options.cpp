// The presets of `BakeOptions` for common materials.
#include <sunder/options.hpp>

namespace sunder {

BakeOptions stone() {
    BakeOptions options;
    options.relief = 0.45F;
    return options;
}

BakeOptions wood() {
    BakeOptions options;
    options.material = {.density = 600, .toughness = 2, .grain = 0.8F, .interior_color = {0.62F, 0.40F, 0.19F}};
    options.plane_jitter = 0.5F;
    options.size_spread = 0.8F;
    options.relief = 0.6F;
    return options;
}

BakeOptions glass() {
    BakeOptions options;
    options.material = {.density = 2500, .toughness = 0.2F, .interior_color = {0.45F, 0.72F, 0.66F}};
    options.plane_jitter = 0.6F;
    options.size_spread = 1;
    options.sharpness = 0.85F;
    return options;
}

BakeOptions flesh() {
    BakeOptions options;
    options.material = {.density = 1050, .toughness = 1.5F, .interior_color = {0.36F, 0.015F, 0.02F}, .bleeds = true};
    options.relief = 0.3F;
    options.soften = 0.5F;
    options.ejecta_soften = 0.55F;
    return options;
}

}  // namespace sunder
