// The game's models, made in code and baked. Each stands on its origin. A real game would read them from files.
#pragma once

#include <sunder/sunder.hpp>

#include <array>
#include <cmath>
#include <cstdint>
#include <numbers>
#include <vector>

namespace game {

/// Each part is tagged with its model's place in `model_names`.
enum ModelTag : std::uint8_t { wall_tag, window_tag, vase_tag, walker_tag };
constexpr std::array model_names = {"wall", "window", "vase", "walker"};

inline sunder::Part box(sunder::Vec3 center, sunder::Vec3 size, ModelTag tag) {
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
                          center.x, center.y, center.z, 1},
            .tag = tag};
}

constexpr sunder::Anchor on_ground{.bounds_min = {-5, -1, -5}, .bounds_max = {5, 0.01F, 5}};

/// 3 m wide and 2.5 m high.
inline sunder::Result<sunder::Asset> bake_wall() {
    sunder::BakeOptions options = sunder::brick();
    options.pieces = 60;
    options.anchors = {on_ground};
    return sunder::bake(box({0, 1.25F, 0}, {3, 2.5F, 0.25F}, wall_tag), options);
}

/// A pane between two wooden posts, with its middle 1.4 m up.
inline sunder::Result<sunder::Asset> bake_window() {
    std::array parts = {box({0, 1.4F, 0}, {1.2F, 1.2F, 0.006F}, window_tag),
                        box({-0.65F, 1, 0}, {0.1F, 2, 0.1F}, window_tag),
                        box({0.65F, 1, 0}, {0.1F, 2, 0.1F}, window_tag)};
    parts[0].material = sunder::material_of(sunder::glass());
    sunder::BakeOptions options = sunder::wood();
    options.anchors = {on_ground};
    return sunder::bake(parts, options);
}

/// Hollow and 60 cm tall, and turned from an outline. It has no anchor, so it can be knocked over.
inline sunder::Result<sunder::Asset> bake_vase() {
    constexpr std::array<sunder::Vec2, 8> outline = {
        {{0, 0}, {0.12F, 0}, {0.2F, 0.35F}, {0.1F, 0.6F}, {0.09F, 0.6F}, {0.19F, 0.35F}, {0.11F, 0.02F}, {0, 0.02F}}};
    constexpr int sides = 12;
    const auto turned = [](sunder::Vec2 point, int side) {
        const float angle = 2 * std::numbers::pi_v<float> * static_cast<float>(side % sides) / sides;
        return sunder::Vec3{point.x * std::sin(angle), point.y, point.x * std::cos(angle)};
    };
    std::vector<sunder::Vec3> triangles;
    for (std::size_t ring = 0; ring + 1 < outline.size(); ++ring) {
        for (int side = 0; side < sides; ++side) {
            const std::array quad = {turned(outline[ring], side), turned(outline[ring], side + 1),
                                     turned(outline[ring + 1], side + 1), turned(outline[ring + 1], side)};
            triangles.insert(triangles.end(), {quad[0], quad[1], quad[2], quad[0], quad[2], quad[3]});
        }
    }
    return sunder::bake({.positions = triangles, .tag = vase_tag}, sunder::clay());
}

constexpr float hip_height = 0.85F;

/// It faces along x. Joint 0 moves its trunk and its head, and joints 1 and 2 its legs.
inline sunder::Result<sunder::Asset> bake_walker() {
    std::array parts = {box({0, 1.15F, 0}, {0.24F, 0.7F, 0.4F}, walker_tag),
                        box({0, 0.425F, 0.11F}, {0.16F, hip_height, 0.16F}, walker_tag),
                        box({0, 0.425F, -0.11F}, {0.16F, hip_height, 0.16F}, walker_tag),
                        box({0, 1.64F, 0}, {0.2F, 0.3F, 0.2F}, walker_tag)};
    const std::vector<sunder::Vec4> weights(8, {1, 0, 0, 0});
    std::array<std::vector<sunder::Joints>, 3> joints;
    for (std::uint16_t joint = 0; joint < 3; ++joint)
        joints[joint].assign(8, {joint});
    for (std::size_t part = 0; part < parts.size(); ++part) {
        parts[part].joints = joints[part % 3];
        parts[part].weights = weights;
    }
    sunder::BakeOptions options = sunder::flesh();
    options.pieces = 12;
    options.joint_parents = {sunder::no_joint, 0, 0};
    return sunder::bake(parts, options);
}

/// The walker's joint matrices. Its legs swing about its hips.
inline std::array<sunder::Matrix, 3> walk_cycle(float seconds) {
    const auto swung = [](float angle) {
        const float sine = std::sin(angle);
        const float cosine = std::cos(angle);
        return sunder::Matrix{cosine,
                              sine,
                              0,
                              0,  //
                              -sine,
                              cosine,
                              0,
                              0,  //
                              0,
                              0,
                              1,
                              0,  //
                              hip_height * sine,
                              hip_height * (1 - cosine),
                              0,
                              1};
    };
    const float swing = 0.4F * std::sin(5 * seconds);
    return {sunder::identity_matrix, swung(swing), swung(-swing)};
}

}  // namespace game
