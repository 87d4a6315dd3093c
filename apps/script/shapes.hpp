// The meshes of the built-in subjects. They use only + - * / and sqrt, so every platform makes the same bits.
#pragma once

#include <sunder/part.hpp>
#include <sunder/vector.hpp>

#include <cstdint>
#include <vector>

namespace sunder::script {

/// `uvs`, `colors`, `joints` and `weights` may be empty.
struct Shape {
    std::vector<Vec3> positions;
    std::vector<Vec3> normals;
    std::vector<Vec2> uvs;
    std::vector<Vec4> colors;
    std::vector<std::uint32_t> indices;
    std::vector<Joints> joints;
    std::vector<Vec4> weights;
};

/// Six flat faces, each with UVs from 0 to 1.
Shape box_shape(Vec3 center, Vec3 half_extents);

/// That box with a rectangular opening through it along z, as one closed shell. Its front and back have the box's UVs.
Shape frame_shape(Vec3 center, Vec3 half_extents, Vec2 opening_center, Vec2 opening_half_extents);

/// Two triangles that face +z and stand on y = 0.
Shape pane_shape(float width, float height);

/// One closed, smooth shell with a hollow and a handle, about 0.4 tall and standing on y = 0.
Shape vase_shape();

}  // namespace sunder::script
