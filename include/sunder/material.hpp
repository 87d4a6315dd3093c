// What a subject is made of. The presets in options.hpp fill one in, together with the bake options that suit it.
#pragma once

#include <sunder/vector.hpp>

namespace sunder {

struct Material {
    float density = 2400;  ///< Mass per unit of volume: kg/m^3 for a model in metres. Above 0.
    /// A bond's health per unit of its area. Above 0. It counts where blows wear bonds, and not against a threshold.
    float toughness = 1;

    /// 0 to 1. How strongly fragments run along the grain, as splinters do.
    float grain = 0;
    /// The grain's direction in model space. Zero means along the length of each shell.
    Vec3 grain_axis{};

    Vec3 interior_color{0.42F, 0.40F, 0.37F};  ///< Linear RGB of cut faces, for whoever draws them.
    bool bleeds = false;
};

}  // namespace sunder
