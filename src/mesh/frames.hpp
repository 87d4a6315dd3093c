// Orthonormalises the tangent frames (normal and tangent) of a render mesh's vertices.
#pragma once

#include "mesh/draft.hpp"

namespace sunder::detail {

/// The normals and tangents of some vertices of one draft.
struct Frames {
    std::span<Vec3> normals;
    std::span<Vec4> tangents;
    std::span<const Index> points;        ///< Of each vertex.
    std::span<const Rounding> roundings;  ///< Of each point; empty unless the draft is softened.
};

/// Blends each normal toward its point's softened normal, and then makes it and its tangent orthonormal. The tangent's
/// w is left as it is.
void finish_frames(const Frames& frames);

}  // namespace sunder::detail
