#include "formats/mesh.hpp"

#include "formats/polygon.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace sunder::io::detail {
namespace {

float to_linear(double value) {
    return static_cast<float>(value <= 0.04045 ? value / 12.92 : std::pow((value + 0.055) / 1.055, 2.4));
}

void convert_channels(Geometry& mesh) {
    if (std::all_of(mesh.normals.begin(), mesh.normals.end(), [](Vec3 normal) { return normal == Vec3{}; })) {
        mesh.normals.clear();
        mesh.tangents.clear();
    }
    for (std::vector<Vec2>& uvs : mesh.uv_sets) {
        for (Vec2& uv : uvs) {
            uv.y = 1 - uv.y;
        }
    }
    for (std::vector<Vec4>& colors : mesh.color_sets) {
        for (Vec4& color : colors) {
            color = {to_linear(color.x), to_linear(color.y), to_linear(color.z), color.w};
        }
    }
}

std::vector<std::uint32_t> triangles_of(const Geometry& mesh, std::span<const std::uint32_t> sizes, Reading& reading) {
    std::vector<std::uint32_t> indices;
    std::vector<Vec3> polygon;
    std::vector<std::uint32_t> corners;
    std::span<const std::uint32_t> rest = mesh.indices;
    for (const std::uint32_t size : sizes) {
        if (size < 3) reading.warn_of_points_or_lines();
        polygon.clear();
        for (const std::uint32_t vertex : rest.first(size)) {
            polygon.push_back(mesh.positions[vertex]);
        }
        corners.clear();
        triangulate(polygon, corners);
        for (const std::uint32_t corner : corners) {
            indices.push_back(rest[corner]);
        }
        rest = rest.subspan(size);
    }
    return indices;
}

}  // namespace

Geometry triangle_mesh(Geometry mesh, std::span<const std::uint32_t> sizes, const std::string& name, Reading& reading) {
    if (mesh.indices.empty()) {
        mesh.indices.resize(mesh.positions.size());
        std::iota(mesh.indices.begin(), mesh.indices.end(), 0U);
    }
    check_geometry(mesh, name);
    if (!sizes.empty()) mesh.indices = triangles_of(mesh, sizes, reading);
    if (mesh.indices.empty()) return {};
    convert_channels(mesh);
    repair_channels(mesh, name, reading);
    join_vertices(mesh);
    return mesh;
}

void scale_byte_colors(std::vector<Vec4>& colors, Reading& reading) {
    const auto is_past_one = [](Vec4 color) { return std::max({color.x, color.y, color.z}) >= 2; };
    if (std::none_of(colors.begin(), colors.end(), is_past_one)) return;
    reading.warn("its vertex colours go past 1, and are taken as 0 to 255");
    for (Vec4& color : colors) {
        color = {color.x / 255, color.y / 255, color.z / 255, color.w > 1 ? color.w / 255 : color.w};
    }
}

}  // namespace sunder::io::detail
