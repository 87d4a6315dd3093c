// Showing stress: how much of its strength each fragment uses, and the colour of that.
#pragma once

#include <sunder/stress.hpp>
#include <sunder/vector.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <map>
#include <span>

namespace sunder::script {

/// For each fragment that has any, the worst `use` of its bonds and its anchor.
inline std::map<FragmentId, float> fragment_uses(std::span<const BondStress> stresses) {
    std::map<FragmentId, float> uses;
    for (const BondStress& stress : stresses) {
        for (const FragmentId id : {stress.a, stress.b}) {
            if (id != FragmentId::none) uses[id] = std::max(uses[id], stress.use);
        }
    }
    return uses;
}

/// In linear RGB: dark blue up to a use of 0.001, purple at 0.01, red-orange at 0.1, and yellow from 1. Most of a sound
/// building uses under a tenth of its strength, so the scale is logarithmic. It gets lighter evenly, for any eyes.
inline Vec3 use_color(float use) {
    // Lightness, green to red, and blue to yellow in Oklab, where equal steps look equal.
    constexpr std::array<Vec3, 4> stops{
        {{0.36F, -0.01F, -0.12F}, {0.54F, 0.15F, -0.1F}, {0.72F, 0.12F, 0.1F}, {0.92F, -0.04F, 0.17F}}};
    const float place = use > 0.001F ? std::min(std::log10(use) + 3, 3.0F) : 0;
    const std::size_t below = std::min(static_cast<std::size_t>(place), stops.size() - 2);
    const float past = std::max(place - static_cast<float>(below), 0.0F);
    const auto blend = [&](float Vec3::*axis) { return std::lerp(stops[below].*axis, stops[below + 1].*axis, past); };

    const auto cone = [&](float of_red, float of_yellow) {
        const float root = blend(&Vec3::x) + of_red * blend(&Vec3::y) + of_yellow * blend(&Vec3::z);
        return root * root * root;
    };
    const Vec3 cones{cone(0.3963F, 0.2158F), cone(-0.1056F, -0.0639F), cone(-0.0895F, -1.2915F)};
    const auto channel = [&](float l, float m, float s) {
        return std::clamp(l * cones.x + m * cones.y + s * cones.z, 0.0F, 1.0F);
    };
    return {channel(4.0767F, -3.3077F, 0.231F), channel(-1.2684F, 2.6098F, -0.3413F),
            channel(-0.0042F, -0.7034F, 1.7076F)};
}

}  // namespace sunder::script
