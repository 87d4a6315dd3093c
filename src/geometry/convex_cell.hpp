// Convex polyhedra with polygonal faces, such as supplied cells and Voronoi cells. Each is stored as a `Solid` with one
// cap for each face and no skin, so that `PlaneCut` can cut it like any other. All of its points are corners.
#pragma once

#include "geometry/quickhull.hpp"
#include "geometry/solid.hpp"

namespace sunder::detail {

/// The convex hull of the points, with no limit on its corners. Adjacent triangles that are coplanar within `tolerance`
/// are merged into one face. Empty if the points are flat. `points` must not be empty.
Solid make_cell(std::span<const Vec3> points, float tolerance, Memory* scratch);

/// Whether rounding has left a corner that belongs to only two faces. Triangulating those separately could put the same
/// triangle in both, back to back.
bool has_bent_edge(const Solid& cell, Memory* scratch);

Polytope triangulate_cell(const Solid& cell, Memory* scratch);

Array<Plane> planes_of_cell(const Solid& cell, Memory* scratch);

/// The maximum signed distance of any point from any plane. It is negative if every point is behind every plane.
/// Neither list may be empty.
float max_signed_distance(std::span<const Vec3> points, std::span<const Plane> planes, Memory* scratch);

}  // namespace sunder::detail
