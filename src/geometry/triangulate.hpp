#pragma once

#include "geometry/solid.hpp"

namespace sunder::detail {

/// Appends triangles that fill a flat outline, seen from the side that `normal` points to.
/// It takes holes, and loops that touch or cross. It always ends, adds no points, and uses each edge of the outline
/// exactly once, so whatever the outline closed stays closed. Triangles fold over only where loops cross.
void triangulate(std::span<const Vec3> points, std::span<const Edge> outline, Vec3 normal,
                 PlainArray<IndexTriple>& triangles, Memory* scratch);

}  // namespace sunder::detail
