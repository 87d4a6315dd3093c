// Convex cells that a caller supplies as the roots of a bake.
#pragma once

#include <sunder/vector.hpp>
#include <sunder/view.hpp>

#include <cstdint>
#include <string>
#include <vector>

namespace sunder {

/// The convex hull of `points`, in model space. A bake refuses, by name, one that is flat or concave.
struct Cell {
    std::vector<Vec3> points{};
    /// Optional triangles over `points`. If there are any, they must lie on the hull, or the cell is concave.
    std::vector<std::uint32_t> indices{};
    std::string name{};  ///< For error messages.

    static Cell from_box(Vec3 center, Vec3 half_extents);
    static Cell from_points(View<Vec3> points);
    /// A mesh that is meant to be convex. If `indices` is empty, every three positions are a triangle.
    static Cell from_mesh(View<Vec3> positions, IndexView indices, const Matrix& transform = identity_matrix);
};

}  // namespace sunder
