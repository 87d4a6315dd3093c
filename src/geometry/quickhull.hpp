// Convex hulls with a budget of points.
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

/// Three axes at right angles that follow a cloud of points: roughly its length, its width and its thickness.
struct Spread {
    std::array<Vec3, 3> axes{};
    std::array<float, 3> extents{};
    std::array<Index, 4> simplex{};  ///< Points that span as much as can quickly be found.
};

/// There must be a point.
Spread find_spread(std::span<const Vec3> points);

struct HullLimits {
    Index max_points = no_index;
    float tolerance = 0;  ///< How far outside a point may be left.
};

struct LimitedHull {
    Polytope polytope;  ///< Its corners are points of the input. Empty if those are flat.
    float excess = 0;   ///< How far the worst point is left outside a face.
};

/// Takes the farthest point first, so that it is a good hull wherever it stops. Which faces a point sees is decided
/// on an integer grid, exactly, so the result is always closed.
LimitedHull quickhull(std::span<const Vec3> points, const Spread& spread, const HullLimits& limits, Memory* scratch);

}  // namespace sunder::detail
