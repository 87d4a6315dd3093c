#include "script/range.hpp"

#include "script/shapes.hpp"

#include <algorithm>
#include <deque>
#include <utility>

namespace sunder::script {
namespace {

constexpr float target_half = range_target_width / 2;
constexpr float target_spacing = 0.675F;
constexpr float target_height = 0.675F;  ///< Of its centre.

/// Relative to a target's centre.
struct Rectangle {
    Vec2 min;
    Vec2 max;
};

/// Six courses, in stretcher bond. Bricks that touched would be one solid, so each has a hairline joint.
std::vector<Rectangle> brick_courses() {
    constexpr float inset = 0.0003F;
    std::vector<Rectangle> bricks;
    for (int course = 0; course < 6; ++course) {
        const float bottom = target_half * static_cast<float>(course - 3) / 3;
        const float top = target_half * static_cast<float>(course - 2) / 3;
        for (int half_bricks = -3 + course % 2; half_bricks < 2; half_bricks += 2) {
            const float left = target_half * static_cast<float>(std::max(half_bricks, -2)) / 2;
            const float right = target_half * static_cast<float>(std::min(half_bricks + 2, 2)) / 2;
            bricks.push_back({{left + inset, bottom + inset}, {right - inset, top - inset}});
        }
    }
    return bricks;
}

/// The things that a target is built of.
std::vector<Rectangle> members_of(const RangeTarget& target) {
    constexpr float half = target_half;
    if (target.preset == &brick_preset) return brick_courses();
    if (target.preset != &wood_preset) return {{{-half, -half}, {half, half}}};
    return {{{-half, -half}, {half, -0.103F}}, {{-half, -0.1F}, {half, 0.1F}}, {{-half, 0.103F}, {half, half}}};
}

/// Two posts and two rails.
std::array<Rectangle, 4> frame_members() {
    constexpr float inner = target_half;
    constexpr float outer = target_half + 0.03F;
    return {{{{-outer, -target_height}, {-inner, outer}},
             {{inner, -target_height}, {outer, outer}},
             {{-inner, -outer}, {inner, -inner}},
             {{-inner, inner}, {inner, outer}}}};
}

Shape member_shape(const Rectangle& member, Vec3 center, float thickness) {
    const auto [min, max] = member;
    return box_shape({center.x + (min.x + max.x) / 2, center.y + (min.y + max.y) / 2, center.z},
                     {(max.x - min.x) / 2, (max.y - min.y) / 2, thickness / 2});
}

}  // namespace

Vec3 range_target_center(std::size_t target) {
    return {target_spacing * (static_cast<float>(target) - 4), target_height, 0};
}

Subject range_subject() {
    // A deque leaves earlier shapes, which parts view, where they are.
    const auto shapes = std::make_shared<std::deque<Shape>>();
    Subject subject{.options = metal(), .presets = {&metal_preset}, .buffers = shapes};
    subject.options.pieces = 1;
    subject.options.anchors.push_back({.bounds_min = {-4, -0.1F, -1}, .bounds_max = {4, 0.001F, 1}});
    const auto add_part = [&](std::string_view name, std::uint32_t slot, Shape made) -> Part& {
        const Shape& shape = shapes->emplace_back(std::move(made));
        subject.node_paths.push_back({std::string(name)});
        return subject.parts.emplace_back(Part{.positions = shape.positions,
                                               .indices = shape.indices,
                                               .normals = shape.normals,
                                               .slot = slot,
                                               .interior_slot = slot,
                                               .tag = subject.parts.size(),
                                               .name = std::string(name)});
    };

    for (std::size_t i = 0; i < range_targets.size(); ++i) {
        const RangeTarget& target = range_targets[i];
        const Vec3 center = range_target_center(i);
        const auto slot = static_cast<std::uint32_t>(subject.presets.size());
        subject.presets.push_back(target.preset);
        const std::vector<Rectangle> members = members_of(target);
        Material material = material_of(target.preset->options());
        if (material.style) material.style->pieces = static_cast<std::uint32_t>(members.size());
        for (const Rectangle& member : members) {
            Part& part = add_part(target.preset->name, slot, member_shape(member, center, target.thickness));
            part.material = material;
        }
        const float frame_depth = std::max(target.thickness + 0.01F, 0.03F);
        for (const Rectangle& member : frame_members()) {
            add_part("frame", 0, member_shape(member, center, frame_depth)).role = Role::kept;
        }
    }
    return subject;
}

}  // namespace sunder::script
