// 3D convex hulls by Quickhull, with an optional limit on the number of corners.
#pragma once

#include "geometry/solid.hpp"

namespace sunder::detail {

/// A closed, convex, outward triangle mesh.
struct Polytope {
    explicit Polytope(Memory* memory) : points(memory), triangles(memory) {}
    Polytope(const Polytope& other, Memory* memory)
        : points(copy_of(other.points, memory)), triangles(copy_of(other.triangles, memory)) {}
    Polytope(Polytope&&) = default;
    // NOLINTNEXTLINE(performance-noexcept-move-constructor): between two memories it copies.
    Polytope& operator=(Polytope&&) = default;

    PlainArray<Vec3> points;
    PlainArray<IndexTriple> triangles;
};

/// A quick oriented frame for a point cloud: three orthogonal axes, roughly along its length, width and thickness, and
/// its extent along each.
struct Spread {
    std::array<Vec3, 3> axes{};
    std::array<float, 3> extents{};
    std::array<Index, 4> simplex{};  ///< Four points that span a large tetrahedron, from which Quickhull starts.
};

/// `points` must not be empty.
Spread find_spread(std::span<const Vec3> points);

struct HullLimits {
    Index max_points = no_index;
    float tolerance = 0;  ///< How far outside a point may be left.
};

struct LimitedHull {
    Polytope polytope;  ///< Its corners are points of the input. Empty if those are flat.
    float excess = 0;   ///< How far the farthest point is left outside a face.
};

/// Adds the farthest outside point first, so the hull is a good approximation wherever it stops. Points are snapped to
/// an integer grid, on which it is decided exactly which faces a point sees, so the result is always closed. `spread`
/// must be that of the same points.
LimitedHull quickhull(std::span<const Vec3> points, const Spread& spread, const HullLimits& limits, Memory* scratch);

}  // namespace sunder::detail
