// An exact convex cell is a solid of caps alone, one for each face, so that the one cutter cuts it too.
// Its points are exactly its corners.
#pragma once

#include "geometry/quickhull.hpp"
#include "geometry/solid.hpp"

namespace sunder::detail {

/// The hull of the points, with any number of corners. Triangles within `tolerance` of a plane are one face.
/// Empty if the points are flat. There must be a point.
Solid make_cell(std::span<const Vec3> points, float tolerance, Memory* scratch);

/// Whether rounding has left a corner on just two faces. Each could span it with the same triangle, making a flap.
bool has_bent_edge(const Solid& cell, Memory* scratch);

Polytope triangulate_cell(const Solid& cell, Memory* scratch);

Array<Plane> planes_of_cell(const Solid& cell, Memory* scratch);

/// How far the farthest point stands in front of any of the planes; negative if all are behind them all.
float greatest_height(std::span<const Vec3> points, std::span<const Plane> planes, Memory* scratch);

}  // namespace sunder::detail
