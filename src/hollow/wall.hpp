// The plain meshes that hollowing works on: one shell's faces, and the wall that is made for it.
#pragma once

#include "geometry/solid.hpp"

namespace sunder::detail {

using TriangleCorners = std::array<Vec3, 3>;

inline TriangleCorners corners_at(std::span<const Vec3> points, const IndexTriple& triangle) {
    return {points[triangle[0]], points[triangle[1]], points[triangle[2]]};
}

inline Vec3d area_vector(const TriangleCorners& corners) {
    return area_vector(widen(corners[0]), widen(corners[1]), widen(corners[2]));
}

inline Vec3 centroid_of(const TriangleCorners& corners) {
    return (corners[0] + corners[1] + corners[2]) / 3;
}

/// One shell as it stands before it is hollowed.
struct ShellMesh {
    std::span<const Vec3> points;
    std::span<const Influence> influences;  ///< Empty unless it is skinned.
    std::span<const IndexTriple> triangles;
};

/// The faces that a shell gains. They face the empty space.
struct InnerWall {
    /// It starts with the shell's own points, so that its triangles can join those.
    InnerWall(const ShellMesh& shell, Memory* memory)
        : points(shell.points.begin(), shell.points.end(), memory),
          influences(shell.influences.begin(), shell.influences.end(), memory),
          triangles(memory) {}

    ShellMesh view() const { return {points, influences, triangles}; }

    Array<Vec3> points;
    Array<Influence> influences;
    Array<IndexTriple> triangles;
    bool may_self_intersect = false;
};

struct MeshMeasure {
    double area = 0;
    double volume = 0;  ///< Signed, of the tetrahedra from the origin.

    void add(const TriangleCorners& corners) {
        const Vec3d twice = area_vector(corners);
        area += length(twice) / 2;
        volume += dot(twice, widen(corners[0])) / 6;
    }
};

inline MeshMeasure measure_mesh(std::span<const Vec3> points, std::span<const IndexTriple> triangles) {
    MeshMeasure measure;
    for (const IndexTriple& triangle : triangles) {
        measure.add(corners_at(points, triangle));
    }
    return measure;
}

}  // namespace sunder::detail
