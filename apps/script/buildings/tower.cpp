// builtin:tower. Places around it are counted in steps of half a block, from +z toward +x.
#include "script/buildings/kit.hpp"

#include <algorithm>
#include <utility>

namespace sunder::script::buildings::tower {
namespace {

constexpr int steps = 32;
constexpr float course = 0.48F;
constexpr int courses = 6;  ///< In a storey.
constexpr int storeys = 5;
constexpr float outer = 2;
constexpr float inner = 1.55F;

constexpr Vec3 grey_stone{0.44F, 0.39F, 0.31F};
constexpr Vec3 pale_stone{0.70F, 0.65F, 0.54F};
constexpr Vec3 red_tile{0.45F, 0.11F, 0.05F};

/// The steps from `from` up to `to` are left out of those courses.
struct Opening {
    int from = 0;
    int to = 0;
    int lowest = 0;
    int highest = 0;
};

/// Moved by `aside` toward the next step.
Vec3 point_at(int step, float radius, float y, float aside = 0) {
    const Vec2 heading = heading_at(360.0F * static_cast<float>((step + steps) % steps) / steps);
    return {radius * heading.y + aside * heading.x, y, radius * heading.x - aside * heading.y};
}

class Mason {
public:
    /// From one step to another, and between two radii.
    void lay(int from, int to, int level, Vec2 radii, Vec3 color) {
        const float bottom = course * static_cast<float>(level);
        const float top = bottom + course - joint;
        const auto ring_at = [&](float radius) {
            return Ring{point_at(from, radius, bottom, joint / 2), point_at(to, radius, bottom, -joint / 2),
                        point_at(to, radius, top, -joint / 2), point_at(from, radius, top, joint / 2)};
        };
        module.add("block", block_between(ring_at(radii.x), ring_at(radii.y)), Fabric::masonry,
                   weathered(color, laid_++));
    }

    /// Each course breaks the joints of the one below.
    void lay_course(int level, Vec2 radii, Vec3 color, std::span<const Opening> openings = {}) {
        const auto is_open = [&](int step) {
            return std::ranges::any_of(openings, [&](const Opening& opening) {
                const bool is_within = (step - opening.from + steps) % steps < opening.to - opening.from;
                return is_within && level >= opening.lowest && level <= opening.highest;
            });
        };
        for (int step = level % 2; step < steps; step += 2) {
            const int from = is_open(step) ? step + 1 : step;
            const int to = is_open(step + 1) ? step + 1 : step + 2;
            if (from < to) lay(from, to, level, radii, color);
        }
    }

    ModuleBuilder module;

private:
    std::uint32_t laid_ = 0;
};

/// Its last course is a pale band.
Subject storey(Mason mason, std::span<const Opening> openings) {
    for (int level = 0; level < courses - 1; ++level) {
        mason.lay_course(level, {inner, outer}, grey_stone, openings);
    }
    mason.lay_course(courses - 1, {inner, outer + 0.05F}, pale_stone);
    return mason.module.finish();
}

Subject ground_storey() {
    constexpr Opening door{-1, 1, 0, 3};
    constexpr Opening lintel{-2, 2, 4, 4};
    Mason mason;
    mason.lay(lintel.from, lintel.to, lintel.lowest, {inner + 0.1F, outer + 0.14F}, pale_stone);
    return storey(std::move(mason), std::array{door, lintel});
}

Subject upper_storey() {
    return storey({}, std::array{Opening{0, 1, 1, 3}, Opening{steps / 2, steps / 2 + 1, 1, 3}});
}

/// Battlements on corbels.
Subject crown() {
    Mason mason;
    mason.lay_course(0, {inner, outer + 0.2F}, grey_stone);
    mason.lay_course(1, {inner, outer + 0.4F}, pale_stone);
    mason.lay_course(2, {outer + 0.05F, outer + 0.4F}, grey_stone);
    for (int step = 1; step < steps; step += 4) {
        mason.lay(step, step + 2, 3, {outer + 0.05F, outer + 0.4F}, pale_stone);
    }
    return mason.module.finish();
}

/// A hollow cone of tiles.
Subject spire() {
    constexpr float foot = outer - 0.1F;
    constexpr float thickness = 0.14F;
    constexpr float height = 3.8F;
    Shape cone;
    for (int step = 0; step < steps; step += 2) {
        const Vec3 a = point_at(step, foot, 0);
        const Vec3 b = point_at(step + 2, foot, 0);
        const Vec3 inner_a = point_at(step, foot - thickness, 0);
        const Vec3 inner_b = point_at(step + 2, foot - thickness, 0);
        add_face(cone, {a, b, {0, height, 0}}, {0, 1, 0});
        add_face(cone, {inner_a, inner_b, {0, height * (1 - thickness / foot), 0}}, {0, -1, 0});
        add_face(cone, {a, b, inner_b, inner_a}, {0, -1, 0});
    }
    ModuleBuilder module;
    module.add("spire", std::move(cone), Fabric::tiles, red_tile);
    module.break_into(Fabric::tiles, 36);
    return module.finish();
}

Building whole() {
    Building tower{.modules = {}, .placements = {}, .anchors = {ground_within(outer + 1)}};
    tower.placements.push_back({add_module(tower, ground_storey())});
    const std::size_t upper = add_module(tower, upper_storey());
    for (int number = 1; number < storeys; ++number) {
        const float y = course * static_cast<float>(courses * number);
        tower.placements.push_back({upper, {0, y, 0}, number % 2 == 0 ? 0.0F : 90.0F});
    }
    constexpr float top = course * courses * storeys;
    tower.placements.push_back({add_module(tower, crown()), {0, top, 0}});
    tower.placements.push_back({add_module(tower, spire()), {0, top + 2 * course - joint, 0}});
    return tower;
}

}  // namespace
}  // namespace sunder::script::buildings::tower

sunder::script::Building sunder::script::tower_building() {
    return buildings::tower::whole();
}
