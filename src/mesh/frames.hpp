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

/// Rounds each normal, and makes it and its tangent unit vectors at right angles. It leaves the tangent's w alone.
void finish_frames(const Frames& frames);

}  // namespace sunder::detail
