#pragma once

#include "bake/source.hpp"

namespace sunder::detail {

/// Gives a normal to each vertex that lacks one: smooth, but sharp across creases, where the vertex is copied.
/// `faces` are the source's triangles over joined positions. Returns how many triangles of each part lacked one.
Array<Index> make_missing_normals(Source& source, std::span<const IndexTriple> faces, std::span<const Vec3> positions,
                                  Memory* scratch);

/// For triangles that mending reversed: a normal that now faces backward is negated, on a copy of its vertex.
void turn_normals(Source& source, std::span<const Index> reversed, std::span<const IndexTriple> faces,
                  std::span<const Vec3> positions, Memory* scratch);

}  // namespace sunder::detail
