#include "script/shapes.hpp"

#include <array>

namespace sunder::script {
namespace {

/// A side of the cube from -1 to 1, with its right and up as seen from outside.
struct Side {
    Vec3 normal;
    Vec3 right;
    Vec3 up;
};

constexpr Side front = {{0, 0, 1}, {1, 0, 0}, {0, 1, 0}};

constexpr std::array<Side, 6> sides = {{
    {{1, 0, 0}, {0, 0, -1}, {0, 1, 0}},
    {{-1, 0, 0}, {0, 0, 1}, {0, 1, 0}},
    {{0, 1, 0}, {1, 0, 0}, {0, 0, -1}},
    {{0, -1, 0}, {1, 0, 0}, {0, 0, 1}},
    front,
    {{0, 0, -1}, {-1, 0, 0}, {0, 1, 0}},
}};

void add_side(Shape& shape, const Side& side, Vec3 center, Vec3 half_extents) {
    const auto first = static_cast<std::uint32_t>(shape.positions.size());
    for (const auto [u, v] : {Vec2{-1, -1}, Vec2{1, -1}, Vec2{1, 1}, Vec2{-1, 1}}) {
        shape.positions.push_back({
            center.x + half_extents.x * (side.normal.x + u * side.right.x + v * side.up.x),
            center.y + half_extents.y * (side.normal.y + u * side.right.y + v * side.up.y),
            center.z + half_extents.z * (side.normal.z + u * side.right.z + v * side.up.z),
        });
        shape.normals.push_back(side.normal);
        shape.uvs.push_back({(1 + u) / 2, (1 - v) / 2});
    }
    shape.indices.insert(shape.indices.end(), {first, first + 1, first + 2, first, first + 2, first + 3});
}

/// A side of a box as four trapezoids, between its own corners and those of a smaller box's.
void add_ring(Shape& shape, const Side& side, Vec3 center, Vec3 half_extents, Vec3 inner_center, Vec3 inner_half) {
    const auto first = static_cast<std::uint32_t>(shape.positions.size());
    add_side(shape, side, center, half_extents);
    add_side(shape, side, inner_center, inner_half);
    shape.indices.resize(shape.indices.size() - 12);
    for (std::uint32_t corner = 0; corner < 4; ++corner) {
        const std::uint32_t outer = first + corner;
        const std::uint32_t next = first + (corner + 1) % 4;
        shape.indices.insert(shape.indices.end(), {outer, next, next + 4, outer, next + 4, outer + 4});
        const Vec3 inner = shape.positions[outer + 4];
        shape.uvs[outer + 4] = {(1 + side.right.x * (inner.x - center.x) / half_extents.x) / 2,
                                (1 - (inner.y - center.y) / half_extents.y) / 2};
    }
}

}  // namespace

Shape box_shape(Vec3 center, Vec3 half_extents) {
    Shape shape;
    for (const Side& side : sides) {
        add_side(shape, side, center, half_extents);
    }
    return shape;
}

Shape frame_shape(Vec3 center, Vec3 half_extents, Vec2 opening_center, Vec2 opening_half_extents) {
    const Vec3 inner_center{opening_center.x, opening_center.y, center.z};
    const Vec3 inner_half{opening_half_extents.x, opening_half_extents.y, half_extents.z};
    Shape shape;
    for (const Side& side : sides) {
        if (side.normal.z != 0) {
            add_ring(shape, side, center, half_extents, inner_center, inner_half);
        } else {
            add_side(shape, side, center, half_extents);
            // Negative extents put it on the opposite side of the opening, where it faces in.
            add_side(shape, side, inner_center, {-inner_half.x, -inner_half.y, -inner_half.z});
        }
    }
    return shape;
}

Shape pane_shape(float width, float height) {
    Shape shape;
    add_side(shape, front, {0, height / 2, 0}, {width / 2, height / 2, 0});
    return shape;
}

}  // namespace sunder::script
