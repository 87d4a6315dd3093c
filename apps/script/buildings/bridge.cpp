// builtin:bridge. Its blocks are outlines in x and y, laid side by side across its width.
#include "script/buildings/kit.hpp"

namespace sunder::script::buildings::bridge {
namespace {

constexpr int spans = 4;
constexpr int voussoirs = 15;
constexpr float intrados = 3;
constexpr float extrados = 3.45F;
constexpr float half_pier = 0.7F;
constexpr float half_bay = intrados + half_pier;
constexpr float half_width = 1.2F;
constexpr float pier_course = 0.55F;
constexpr int pier_courses = 9;
constexpr float springing = pier_course * pier_courses;
constexpr float deck_depth = 0.3F;
constexpr float bank_length = 12;
constexpr float max_block_length = 0.85F;

constexpr Vec3 sandstone{0.56F, 0.36F, 0.19F};
constexpr Vec3 pale_stone{0.72F, 0.62F, 0.46F};
constexpr Vec3 paving{0.33F, 0.31F, 0.29F};
constexpr Vec3 rubble_stone{0.36F, 0.27F, 0.18F};
constexpr Vec3 turf{0.13F, 0.2F, 0.045F};

/// Where an arch's joint of that number is, at some distance from its centre.
Vec2 arch_point(int number, float radius) {
    const Vec2 heading = heading_at(180.0F * static_cast<float>(number) / voussoirs);
    return {radius * heading.x, radius * heading.y};
}

/// The height of the arch's back over its springing.
float crown() {
    return arch_point(voussoirs / 2, extrados).y;
}

class Mason {
public:
    /// One block between two values of z. Its joint lies over it, so that the lowest stands on the ground.
    void lay(const std::array<Vec2, 4>& outline, float from, float to, Vec3 color) {
        const auto end_at = [&](float z) {
            Ring ring;
            for (const auto [x, y] : outline) {
                ring.push_back({x, y - joint / 2, z});
            }
            return shrunk(ring, joint / 2);
        };
        module.add("block", block_between(end_at(from + joint / 2), end_at(to - joint / 2)), Fabric::masonry,
                   weathered(color, laid_++));
    }

    /// Two blocks or three, by turns, so that their joints are broken.
    void lay_across(const std::array<Vec2, 4>& outline, int turn, float half, Vec3 color) {
        const int count = 2 + turn % 2;
        const auto z_at = [&](int i) { return half * static_cast<float>(2 * i - count) / static_cast<float>(count); };
        for (int i = 0; i < count; ++i) {
            lay(outline, z_at(i), z_at(i + 1), color);
        }
    }

    ModuleBuilder module;

private:
    std::uint32_t laid_ = 0;
};

std::array<Vec2, 4> rectangle(float left, float right, float bottom, float top) {
    return {{{left, bottom}, {right, bottom}, {right, top}, {left, top}}};
}

/// From x = `left` to `half_pier`. Its last course stands out.
Subject pier(float left) {
    Mason mason;
    for (int level = 0; level < pier_courses; ++level) {
        const float bottom = pier_course * static_cast<float>(level);
        const float top = bottom + pier_course;
        const bool is_cap = level == pier_courses - 1;
        const float half = is_cap ? half_width + 0.12F : half_width;
        const Vec3 color = is_cap ? pale_stone : sandstone;
        if (level % 2 == 0 && left < 0) {
            mason.lay_across(rectangle(left, 0, bottom, top), 0, half, color);
            mason.lay_across(rectangle(0, half_pier, bottom, top), 0, half, color);
        } else {
            mason.lay_across(rectangle(left, half_pier, bottom, top), level, half, color);
        }
    }
    return mason.module.finish();
}

/// The wall over one haunch. Each course meets the back of one voussoir.
void lay_spandrel(Mason& mason, float side) {
    for (int level = 0; level < voussoirs / 2; ++level) {
        const Vec2 low = arch_point(level, extrados);
        const Vec2 high = arch_point(level + 1, extrados);
        const int count = 1 + static_cast<int>((half_bay - low.x) / max_block_length);
        const auto x_at = [&](int i) {
            return side * (low.x + (half_bay - low.x) * static_cast<float>(i) / static_cast<float>(count));
        };
        for (int i = 0; i < count; ++i) {
            std::array<Vec2, 4> outline = rectangle(x_at(i), x_at(i + 1), low.y, high.y);
            if (i == 0) outline[3].x = side * high.x;
            mason.lay_across(outline, level, half_width, sandstone);
        }
    }
}

/// From the middle of one pier to that of the next, with its springing at y = 0.
Subject span() {
    Mason mason;
    for (int i = 0; i < voussoirs; ++i) {
        const std::array outline{arch_point(i, intrados), arch_point(i, extrados), arch_point(i + 1, extrados),
                                 arch_point(i + 1, intrados)};
        mason.lay_across(outline, i, half_width + 0.05F, pale_stone);
    }
    lay_spandrel(mason, -1);
    lay_spandrel(mason, 1);

    constexpr int slabs = 7;
    const float road = crown() + deck_depth;
    const auto x_at = [](int i) { return half_bay * static_cast<float>(2 * i - slabs) / slabs; };
    for (int i = 0; i < slabs; ++i) {
        mason.lay_across(rectangle(x_at(i), x_at(i + 1), crown(), road), i, half_width + 0.12F, paving);
        for (const float z : {-half_width, half_width - 0.3F}) {
            mason.lay(rectangle(x_at(i), x_at(i + 1), road, road + 0.65F), z, z + 0.3F, pale_stone);
        }
    }
    return mason.module.finish();
}

/// A hill that never breaks. It lies toward -x, behind a retaining wall at x = 0.
Subject bank() {
    const auto contour = [](float y, float length, float half) {
        Ring ring;
        for (int corner = 0; corner <= 10; ++corner) {
            const Vec2 heading = heading_at(18 * static_cast<float>(corner));
            ring.push_back({-length * heading.y, y, half * heading.x});
        }
        return ring;
    };
    const float road = springing + crown() + deck_depth;
    const Ring foot = contour(0, bank_length, 7);
    const Ring top = contour(road, bank_length * 0.3F, 7 * 0.3F);
    Shape slopes;
    add_face(slopes, foot, {0, -1, 0});
    add_face(slopes, top, {0, 1, 0});
    for (std::size_t corner = 1; corner < foot.size(); ++corner) {
        add_face(slopes, {foot[corner - 1], foot[corner], top[corner], top[corner - 1]}, {0, 1, 0});
    }
    slopes.normals.clear();  // The bake makes smooth ones.
    Shape wall;
    add_face(wall, {foot.front(), foot.back(), top.back(), top.front()}, {1, 0, 0});

    ModuleBuilder module;
    const auto keep = [](Part& part) {
        part.role = Role::kept;
        part.keep_group = 1;
    };
    keep(module.add("bank", std::move(slopes), Fabric::ground, turf));
    keep(module.add("wall", std::move(wall), Fabric::ground, rubble_stone, Fabric::brick));
    return module.finish();
}

Building whole() {
    constexpr float end = spans * half_bay;
    Building bridge{.modules = {}, .placements = {}, .anchors = {ground_within(end + bank_length)}};
    const std::size_t arch = add_module(bridge, span());
    const std::size_t support = add_module(bridge, pier(-half_pier));
    for (int number = 0; number < spans; ++number) {
        const float left = half_bay * static_cast<float>(2 * number - spans);
        if (number > 0) bridge.placements.push_back({support, {left, 0, 0}});
        bridge.placements.push_back({arch, {left + half_bay, springing, 0}});
    }
    for (const std::size_t module : {add_module(bridge, pier(0)), add_module(bridge, bank())}) {
        bridge.placements.push_back({module, {-end, 0, 0}});
        bridge.placements.push_back({module, {end, 0, 0}, 180});
    }
    return bridge;
}

}  // namespace
}  // namespace sunder::script::buildings::bridge

sunder::script::Building sunder::script::bridge_building() {
    return buildings::bridge::whole();
}
