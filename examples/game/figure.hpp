// The one asset that every enemy shares: six boxes of flesh, 1.8 metres tall, with its feet at the origin.
#pragma once

#include "check.hpp"

#include <sunder/sunder.hpp>

#include <array>
#include <cstdint>

inline sunder::Part box(sunder::Vec3 center, sunder::Vec3 size) {
    // A part only views its buffers, so they must outlive this call.
    static constexpr std::array<sunder::Vec3, 8> corners = {
        {{-1, -1, -1}, {1, -1, -1}, {1, 1, -1}, {-1, 1, -1}, {-1, -1, 1}, {1, -1, 1}, {1, 1, 1}, {-1, 1, 1}}};
    static constexpr std::array<std::uint16_t, 36> triangles = {0, 3, 2, 0, 2, 1, 4, 5, 6, 4, 6, 7, 0, 1, 5, 0, 5, 4,
                                                                1, 2, 6, 1, 6, 5, 2, 3, 7, 2, 7, 6, 3, 0, 4, 3, 4, 7};
    return {.positions = corners,
            .indices = triangles,
            .transform = {size.x / 2, 0, 0, 0,  //
                          0, size.y / 2, 0, 0,  //
                          0, 0, size.z / 2, 0,  //
                          center.x, center.y, center.z, 1}};
}

inline sunder::Asset bake_figure() {
    const std::array parts = {
        box({0, 1.65F, 0}, {0.2F, 0.3F, 0.2F}),        // Head.
        box({0, 1.15F, 0}, {0.4F, 0.7F, 0.24F}),       // Torso.
        box({0.26F, 1.2F, 0}, {0.12F, 0.6F, 0.12F}),   // Left arm.
        box({-0.26F, 1.2F, 0}, {0.12F, 0.6F, 0.12F}),  // Right arm.
        box({0.11F, 0.4F, 0}, {0.16F, 0.8F, 0.16F}),   // Left leg.
        box({-0.11F, 0.4F, 0}, {0.16F, 0.8F, 0.16F}),  // Right leg.
    };
    sunder::BakeOptions options = sunder::flesh();
    options.pieces = 16;
    // Its feet are fixed. Otherwise the heaviest part stands, and a torso with no legs would hang in the air.
    options.anchors = {{.bounds_min = {-1, 0, -1}, .bounds_max = {1, 0.05F, 1}}};
    return check(sunder::bake(parts, options));
}
