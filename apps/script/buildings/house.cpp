// builtin:house. A wall's module lies along x about the origin, stands on y = 0, and has its outside toward +z.
#include "script/buildings/kit.hpp"

#include <algorithm>

namespace sunder::script::buildings::house {
namespace {

constexpr float half_width = 4;
constexpr float half_depth = 3.2F;
constexpr float half_wall = 0.1125F;  ///< Of its thickness, which is the length of a brick.
constexpr float wall_line = half_depth - half_wall;
constexpr float entrance_line = -0.7F;  ///< The ground floor ends here, and the rest is a porch.
constexpr float storey = 2.7F;
constexpr float floor_depth = 0.3F;
constexpr float eaves = 2 * storey + floor_depth;
constexpr float pitch = 0.8F;  ///< The roof's rise over its run.
constexpr float ridge = pitch * half_depth;
constexpr float tiles_depth = 0.1F;  ///< Measured upward.

constexpr Vec3 red_brick{0.40F, 0.125F, 0.07F};
constexpr Vec3 whitewash{0.78F, 0.74F, 0.64F};
constexpr Vec3 limestone{0.70F, 0.64F, 0.52F};
constexpr Vec3 oak{0.17F, 0.09F, 0.04F};
constexpr Vec3 pine{0.50F, 0.31F, 0.14F};
constexpr Vec3 white_paint{0.85F, 0.85F, 0.82F};
constexpr Vec3 green_paint{0.04F, 0.20F, 0.15F};
constexpr Vec3 dark_tile{0.13F, 0.145F, 0.18F};
constexpr Vec3 pane_tint{0.30F, 0.62F, 0.66F};

struct Area {
    Vec2 min;
    Vec2 max;

    bool holds(Vec2 point) const { return point.x > min.x && point.x < max.x && point.y > min.y && point.y < max.y; }
};

/// A brick wall, plastered inside, and what is set in its openings.
class WallBuilder {
public:
    explicit WallBuilder(float half_length) : whole_{{-half_length, 0}, {half_length, storey}} {}

    void add_window(float x) {
        const Area opening{{x - 0.5F, 0.9F}, {x + 0.5F, 2.1F}};
        open(opening);
        set_stone("sill", {{x - 0.6F, 0.75F}, {x + 0.6F, opening.min.y}}, 0.07F);

        constexpr float bar = 0.07F;
        const auto [left, bottom] = opening.min;
        const auto [right, top] = opening.max;
        for (const float from : {left, x - bar / 2, right - bar}) {
            add_board("frame", {{from, bottom + bar}, {from + bar, top - bar}}, 0.04F, white_paint);
        }
        for (const float from : {bottom, top - bar}) {
            add_board("frame", {{left, from}, {right, from + bar}}, 0.04F, white_paint);
        }
        for (const Vec2 span : {Vec2{left + bar, x - bar / 2}, Vec2{x + bar / 2, right - bar}}) {
            module_.add("glass", box_between({span.x, bottom + bar, -0.003F}, {span.y, top - bar, 0.003F}),
                        Fabric::glass, pane_tint);
        }
        ++windows_;
    }

    void add_door(float x) {
        const Area opening{{x - 0.55F, 0}, {x + 0.55F, 2.1F}};
        open(opening);
        add_board("door", {{opening.min.x, 0.03F}, {opening.max.x - 0.03F, opening.max.y - 0.03F}}, 0.025F,
                  green_paint);
    }

    /// Up to the roof, for a wall that stands between the front and the back.
    void add_gable() {
        const float shoulder = storey + pitch * (half_depth - whole_.max.x);
        std::array<Ring, 2> faces;
        for (const float z : {-half_wall, half_wall}) {
            faces.at(z > 0 ? 1 : 0) = {{whole_.min.x, storey, z},
                                       {whole_.max.x, storey, z},
                                       {whole_.max.x, shoulder, z},
                                       {0, storey + ridge, z},
                                       {whole_.min.x, shoulder, z}};
        }
        module_.add("gable", solid_between(faces[0], faces[1]), Fabric::brick, red_brick);
    }

    Subject finish(std::uint32_t brick_pieces) {
        add_bricks();
        module_.break_into(Fabric::brick, brick_pieces);
        module_.break_into(Fabric::timber, 3 * std::max(windows_, 1U));
        module_.break_into(Fabric::glass, 6 * windows_);
        return module_.finish();
    }

private:
    /// With a lintel over it.
    void open(const Area& opening) {
        gaps_.push_back(opening);
        set_stone("lintel", {{opening.min.x - 0.2F, opening.max.y}, {opening.max.x + 0.2F, opening.max.y + 0.225F}},
                  0.02F);
    }

    void set_stone(std::string_view name, const Area& area, float proud) {
        gaps_.push_back(area);
        module_.add(name,
                    box_between({area.min.x, area.min.y, -half_wall}, {area.max.x, area.max.y, half_wall + proud}),
                    Fabric::stone, limestone);
    }

    void add_board(std::string_view name, const Area& area, float half_thickness, Vec3 color) {
        module_.add(name,
                    box_between({area.min.x, area.min.y, -half_thickness}, {area.max.x, area.max.y, half_thickness}),
                    Fabric::timber, color);
    }

    bool is_brick(Vec2 point) const {
        return whole_.holds(point) && std::ranges::none_of(gaps_, [&](const Area& gap) { return gap.holds(point); });
    }

    /// Where any gap begins or ends along one axis, in order.
    std::vector<float> edges(float Vec2::*axis) const {
        std::vector<float> all{whole_.min.*axis, whole_.max.*axis};
        for (const Area& gap : gaps_) {
            all.insert(all.end(), {gap.min.*axis, gap.max.*axis});
        }
        std::sort(all.begin(), all.end());
        all.erase(std::unique(all.begin(), all.end()), all.end());
        return all;
    }

    /// One closed surface, on the grid that the gaps' edges make.
    void add_bricks() {
        const std::vector<float> xs = edges(&Vec2::x);
        const std::vector<float> ys = edges(&Vec2::y);
        Shape outside;
        Shape inside;
        for (std::size_t column = 1; column < xs.size(); ++column) {
            for (std::size_t row = 1; row < ys.size(); ++row) {
                add_cell({{xs[column - 1], ys[row - 1]}, {xs[column], ys[row]}}, outside, inside);
            }
        }
        module_.add("wall", std::move(outside), Fabric::brick, red_brick);
        module_.add("wall", std::move(inside), Fabric::brick, whitewash, Fabric::plaster);
    }

    void add_cell(const Area& cell, Shape& outside, Shape& inside) const {
        if (!is_brick({(cell.min.x + cell.max.x) / 2, (cell.min.y + cell.max.y) / 2})) return;
        const std::array<Vec2, 4> corners{{cell.min, {cell.max.x, cell.min.y}, cell.max, {cell.min.x, cell.max.y}}};
        Ring front;
        Ring back;
        for (std::size_t i = 0; i < corners.size(); ++i) {
            const Vec2 a = corners.at(i);
            const Vec2 b = corners.at((i + 1) % corners.size());
            front.push_back({a.x, a.y, half_wall});
            back.push_back({a.x, a.y, -half_wall});
            const Vec3 outward{b.y - a.y, a.x - b.x, 0};
            if (is_brick({(a.x + b.x) / 2 + 0.01F * outward.x, (a.y + b.y) / 2 + 0.01F * outward.y})) continue;
            add_face(outside, {front.back(), {b.x, b.y, half_wall}, {b.x, b.y, -half_wall}, back.back()}, outward);
        }
        add_face(outside, front, {0, 0, 1});
        add_face(inside, back, {0, 0, -1});
    }

    Area whole_;
    std::vector<Area> gaps_;
    std::uint32_t windows_ = 0;
    ModuleBuilder module_;
};

Subject window_wall(float half_length, std::uint32_t pieces) {
    WallBuilder wall(half_length);
    wall.add_window(0);
    return wall.finish(pieces);
}

/// For a wall that stands half a brick out of step with the others.
Subject with_shifted_bricks(Subject wall) {
    for (Part& part : wall.parts) {
        if (part.material && part.material->style) part.material->style->brick_origin.x += brick_length / 2;
    }
    return wall;
}

Subject door_wall() {
    WallBuilder wall(half_width / 2);
    wall.add_door(0);
    return wall.finish(30);
}

Subject gable_wall() {
    WallBuilder wall(half_depth - 2 * half_wall);
    wall.add_window(-1.3F);
    wall.add_window(1.3F);
    wall.add_gable();
    return wall.finish(72);
}

Subject column() {
    const auto ring_at = [](float y, float radius) {
        Ring ring;
        for (int corner = 0; corner < 12; ++corner) {
            const Vec2 heading = heading_at(30 * static_cast<float>(corner));
            ring.push_back({radius * heading.x, y, radius * heading.y});
        }
        return ring;
    };
    ModuleBuilder module;
    module.add("base", box_between({-0.25F, 0, -0.25F}, {0.25F, 0.25F, 0.25F}), Fabric::stone, limestone);
    module.add("shaft", solid_between(ring_at(0.25F, 0.19F), ring_at(storey - 0.15F, 0.15F)), Fabric::stone, limestone);
    module.add("capital", box_between({-0.23F, storey - 0.15F, -0.23F}, {0.23F, storey, 0.23F}), Fabric::stone,
               limestone);
    module.break_into(Fabric::stone, 6);
    return module.finish();
}

/// The half of it from z = 0 to the front: boards on joists, in a frame of beams that the walls above stand on.
Subject half_floor() {
    constexpr float beam = 2 * half_wall;
    constexpr float inner_x = half_width - beam;
    constexpr float inner_z = half_depth - beam;
    constexpr float boards = floor_depth - 0.04F;
    ModuleBuilder module;
    module.add("beam", box_between({-half_width, 0, inner_z}, {half_width, floor_depth, half_depth}), Fabric::timber,
               oak);
    for (const float x : {-half_width, inner_x}) {
        module.add("beam", box_between({x, 0, 0}, {x + beam, floor_depth, inner_z}), Fabric::timber, oak);
    }
    for (int joist = -3; joist <= 3; ++joist) {
        const float x = 0.95F * static_cast<float>(joist);
        module.add("joist", box_between({x - 0.05F, 0, 0}, {x + 0.05F, boards, inner_z}), Fabric::timber, oak);
    }
    module.add("boards", box_between({-inner_x, boards, 0}, {inner_x, floor_depth, inner_z}), Fabric::boards, pine);
    module.break_into(Fabric::timber, 26);
    module.break_into(Fabric::boards, 22);
    return module.finish();
}

/// The height of the tiles' underside over the eaves, at that distance from the ridge.
constexpr float roof_at(float z) {
    return ridge - pitch * z;
}

/// Something that follows the roof between two distances from the ridge, and two heights over the tiles' underside.
std::array<Vec2, 4> along_slope(float from, float to, float low, float high) {
    return {
        {{from, roof_at(from) + low}, {to, roof_at(to) + low}, {to, roof_at(to) + high}, {from, roof_at(from) + high}}};
}

/// The front one: tiles on rafters, whose feet meet a plate on the wall.
Subject roof_slope() {
    constexpr float overhang = 0.35F;
    constexpr float inner_z = half_depth - 2 * half_wall;
    ModuleBuilder module;
    module.add("tiles",
               prism_along_x(along_slope(0, half_depth + overhang, 0, tiles_depth), -half_width - overhang,
                             half_width + overhang),
               Fabric::tiles, dark_tile);
    const std::array<Vec2, 3> plate{{{inner_z, 0}, {half_depth, 0}, {inner_z, roof_at(inner_z)}}};
    module.add("plate", prism_along_x(plate, -half_width, half_width), Fabric::timber, oak);
    for (int rafter = -3; rafter <= 3; ++rafter) {
        const float x = 0.95F * static_cast<float>(rafter);
        module.add("rafter", prism_along_x(along_slope(0, inner_z, -roof_at(inner_z), 0), x - 0.04F, x + 0.04F),
                   Fabric::timber, pine);
    }
    module.break_into(Fabric::tiles, 56);
    module.break_into(Fabric::timber, 20);
    return module.finish();
}

/// It straddles the ridge.
Subject chimney() {
    constexpr float half = 0.45F;
    constexpr float top = ridge + 1.1F;
    ModuleBuilder module;
    for (const float z : {-half, half}) {
        const std::array<Vec2, 4> side{
            {{0, ridge + tiles_depth}, {z, roof_at(half) + tiles_depth}, {z, top}, {0, top}}};
        module.add("stack", prism_along_x(side, -0.28F, 0.28F), Fabric::brick, red_brick);
    }
    module.add("cap", box_between({-0.35F, top, -half - 0.07F}, {0.35F, top + 0.12F, half + 0.07F}), Fabric::stone,
               limestone);
    module.break_into(Fabric::brick, 8);
    return module.finish();
}

Building whole() {
    Building house{.modules = {}, .placements = {}, .anchors = {ground_within(half_width + 1)}};
    const std::size_t long_wall = add_module(house, window_wall(half_width / 2, 34));
    const std::size_t side_wall =
        add_module(house, with_shifted_bricks(window_wall((wall_line + entrance_line - 2 * half_wall) / 2, 18)));
    const std::size_t entrance = add_module(house, door_wall());
    const std::size_t pillar = add_module(house, column());
    const std::size_t floor = add_module(house, half_floor());
    const std::size_t gable = add_module(house, gable_wall());
    const std::size_t slope = add_module(house, roof_slope());
    const std::size_t stack = add_module(house, chimney());

    constexpr float upstairs = storey + floor_depth;
    constexpr float side_line = half_width - half_wall;
    for (const float side : {-1.0F, 1.0F}) {
        const float x = side * half_width / 2;
        const float yaw = side > 0 ? 0 : 180;
        house.placements.insert(house.placements.end(),
                                {{long_wall, {x, 0, -wall_line}, 180},
                                 {side > 0 ? long_wall : entrance, {x, 0, entrance_line}},
                                 {side_wall, {side * side_line, 0, (entrance_line - wall_line) / 2}, side * 90},
                                 {pillar, {side * (half_width - 0.2F), 0, half_depth - 0.2F}},
                                 {floor, {0, storey, 0}, yaw},
                                 {long_wall, {x, upstairs, wall_line}},
                                 {long_wall, {x, upstairs, -wall_line}, 180},
                                 {gable, {side * side_line, upstairs, 0}, side * 90},
                                 {slope, {0, eaves, 0}, yaw}});
    }
    house.placements.push_back({pillar, {0, 0, half_depth - 0.2F}});
    house.placements.push_back({stack, {-side_line, eaves, 0}});
    // With this seed, no window frame takes much of a wall's weight.
    for (Subject& module : house.modules) {
        module.options.seed = 1;
    }
    return house;
}

}  // namespace
}  // namespace sunder::script::buildings::house

sunder::script::Building sunder::script::house_building() {
    return buildings::house::whole();
}
