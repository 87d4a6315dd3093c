#include "formats/mesh.hpp"

#include "formats/polygon.hpp"
#include "refusal.hpp"
#include "transform.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <span>

namespace sunder::io::detail {
namespace {

Vec3 to_vec3(const aiVector3D& v) {
    return {v.x, v.y, v.z};
}

/// glTF's V runs down the image.
Vec2 to_uv(float u, float v) {
    return {u, 1 - v};
}

/// These formats hold vertex colours as they are displayed, and glTF holds them linear.
Vec4 to_linear(Vec4 color) {
    const auto decode = [](double value) {
        return static_cast<float>(value <= 0.04045 ? value / 12.92 : std::pow((value + 0.055) / 1.055, 2.4));
    };
    return {decode(color.x), decode(color.y), decode(color.z), color.w};
}

template <class Convert>
auto per_vertex(const aiMesh& mesh, const Convert& convert) {
    std::vector<decltype(convert(0U))> values(mesh.mNumVertices);
    for (unsigned i = 0; i < mesh.mNumVertices; ++i) {
        values[i] = convert(i);
    }
    return values;
}

Vec4 tangent_at(const aiMesh& mesh, unsigned vertex) {
    const aiVector3D& tangent = mesh.mTangents[vertex];
    const bool is_mirrored = (mesh.mNormals[vertex] ^ tangent) * mesh.mBitangents[vertex] < 0;
    return {tangent.x, tangent.y, tangent.z, is_mirrored ? -1.0F : 1.0F};
}

/// What stands for a full channel. Some scanners write 0 to 255 where OBJ and PLY should have 0 to 1.
float full_color(std::span<const aiColor4D> colors, Format format, Reading& reading) {
    const auto is_past_one = [](const aiColor4D& color) { return std::max({color.r, color.g, color.b}) >= 2; };
    if (format == Format::fbx || std::none_of(colors.begin(), colors.end(), is_past_one)) return 1;
    reading.warn("its vertex colours go past 1, and are taken as 0 to 255");
    return 255;
}

void copy_channels(const aiMesh& mesh, Format format, Geometry& geometry, Reading& reading) {
    geometry.positions = per_vertex(mesh, [&](unsigned i) { return to_vec3(mesh.mVertices[i]); });
    // STL has only facet normals, which would keep the core from smoothing curved faces.
    if (mesh.HasNormals() && format != Format::stl) {
        geometry.normals = per_vertex(mesh, [&](unsigned i) { return to_vec3(mesh.mNormals[i]); });
        const auto is_zero = [](Vec3 normal) { return normal == Vec3{}; };
        if (std::all_of(geometry.normals.begin(), geometry.normals.end(), is_zero)) geometry.normals.clear();
    }
    if (mesh.HasTangentsAndBitangents() && !geometry.normals.empty()) {
        geometry.tangents = per_vertex(mesh, [&](unsigned i) { return tangent_at(mesh, i); });
    }
    for (unsigned set = 0; mesh.HasTextureCoords(set); ++set) {
        const aiVector3D* uvs = mesh.mTextureCoords[set];
        geometry.uv_sets.push_back(per_vertex(mesh, [&](unsigned i) { return to_uv(uvs[i].x, uvs[i].y); }));
    }
    for (unsigned set = 0; mesh.HasVertexColors(set); ++set) {
        const aiColor4D* colors = mesh.mColors[set];
        const float full = full_color({colors, mesh.mNumVertices}, format, reading);
        geometry.color_sets.push_back(per_vertex(mesh, [&](unsigned i) {
            return to_linear({colors[i].r / full, colors[i].g / full, colors[i].b / full, colors[i].a});
        }));
    }
}

void copy_influences(const aiMesh& mesh, const std::string& name, Geometry& geometry, const Budget& budget) {
    constexpr std::array<float Vec4::*, 4> lanes{&Vec4::x, &Vec4::y, &Vec4::z, &Vec4::w};
    if (mesh.mNumBones > std::numeric_limits<std::uint16_t>::max()) refuse(name + " has more than 65,535 bones");
    std::vector<std::size_t> counts(mesh.mNumVertices);
    for (unsigned bone = 0; bone < mesh.mNumBones; ++bone) {
        for (const aiVertexWeight& weight : std::span(mesh.mBones[bone]->mWeights, mesh.mBones[bone]->mNumWeights)) {
            if (weight.mVertexId >= mesh.mNumVertices) refuse(name + " has a bone weight with an index out of range");
            if (weight.mWeight == 0) continue;
            const std::size_t place = counts[weight.mVertexId]++;
            const std::size_t set = place / lanes.size();
            if (set == geometry.joint_sets.size()) {
                budget.require(set + 1, mesh.mNumVertices * (sizeof(Joints) + sizeof(Vec4)));
                geometry.joint_sets.emplace_back(mesh.mNumVertices);
                geometry.weight_sets.emplace_back(mesh.mNumVertices);
            }
            geometry.joint_sets[set][weight.mVertexId][place % lanes.size()] = static_cast<std::uint16_t>(bone);
            geometry.weight_sets[set][weight.mVertexId].*lanes[place % lanes.size()] = weight.mWeight;
        }
    }
}

/// Triangulates the faces, and gathers what a PLY file says of them for each corner of each triangle.
FaceData add_triangles(const aiMesh& mesh, const FaceData& faces, const std::string& name, Geometry& geometry,
                       Reading& reading) {
    FaceData of_corners;
    std::vector<Vec3> polygon;
    std::vector<std::uint32_t> corners;
    std::size_t first_corner = 0;
    for (unsigned face = 0; face < mesh.mNumFaces; ++face) {
        const std::span<const unsigned> vertices(mesh.mFaces[face].mIndices, mesh.mFaces[face].mNumIndices);
        if (vertices.size() < 3) reading.warn_of_points_or_lines();
        polygon.clear();
        for (const unsigned vertex : vertices) {
            if (vertex >= geometry.positions.size()) refuse(name + " has an index out of range");
            polygon.push_back(geometry.positions[vertex]);
        }
        corners.clear();
        triangulate(polygon, corners);
        for (const std::uint32_t corner : corners) {
            geometry.indices.push_back(vertices[corner]);
            if (!faces.colors.empty()) of_corners.colors.push_back(to_linear(faces.colors.at(face)));
            if (faces.uvs.empty()) continue;
            const Vec2 uv = faces.uvs.at(first_corner + corner);
            of_corners.uvs.push_back(to_uv(uv.x, uv.y));
        }
        first_corner += vertices.size();
    }
    return of_corners;
}

}  // namespace

Geometry convert_mesh(const aiMesh& mesh, Format format, const FaceData& faces, const std::string& name,
                      Reading& reading) {
    Geometry geometry;
    copy_channels(mesh, format, geometry, reading);
    check_geometry(geometry, name);
    copy_influences(mesh, name, geometry, reading.budget);
    FaceData of_corners = add_triangles(mesh, faces, name, geometry, reading);
    if (geometry.indices.empty()) return {};

    if (!of_corners.colors.empty() || !of_corners.uvs.empty()) split_corners(geometry);
    if (!of_corners.colors.empty()) geometry.color_sets = {std::move(of_corners.colors)};
    if (!of_corners.uvs.empty()) geometry.uv_sets = {std::move(of_corners.uvs)};
    mend_channels(geometry, name, reading);
    join_vertices(geometry);
    return geometry;
}

}  // namespace sunder::io::detail
