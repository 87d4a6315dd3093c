// Triangulation of planar polygons with holes, which must succeed on any outline that the cutter makes.
#pragma once

#include "geometry/solid.hpp"

namespace sunder::detail {

/// Appends triangles that fill a planar outline, counter-clockwise about `normal`. It accepts holes, and loops that
/// touch or cross. It always terminates, adds no points, and uses each edge of the outline exactly once, so a closed
/// solid stays closed. Triangles are inverted only where loops cross.
void triangulate(std::span<const Vec3> points, std::span<const Edge> outline, Vec3 normal,
                 PlainArray<IndexTriple>& triangles, Memory* scratch);

}  // namespace sunder::detail
