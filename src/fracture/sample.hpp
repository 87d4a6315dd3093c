// A bounded sample of a piece's geometry, so that scoring a candidate plane costs the same however detailed the piece
// is.
#pragma once

#include "piece/piece.hpp"

namespace sunder::detail {

inline constexpr std::size_t sample_size = 128;
inline constexpr std::size_t max_sample_points = 256 + sample_size;
inline constexpr std::size_t max_sample_edges = 2 * sample_size;

/// A few of a piece's points, edges and faces, which stand in for all of it.
struct Sample {
    /// The piece must have a fitted hull.
    Sample(const Piece& piece, Memory* scratch);

    PlainArray<Vec3> points;  ///< If the solid has more than `sample_size`, its hull's corners come first.
    PlainArray<Vec3> edge_starts;
    PlainArray<Vec3> edge_ends;

    /// Skin triangles that are large compared with the piece, as those of buildings and furniture are.
    PlainArray<Vec3> face_centers;
    PlainArray<Vec3> face_areas;
};

}  // namespace sunder::detail
