#pragma once

#include "bake/piece.hpp"

namespace sunder::detail {

inline constexpr std::size_t sample_size = 128;
inline constexpr std::size_t most_sample_points = 256 + sample_size;
inline constexpr std::size_t most_sample_edges = 2 * sample_size;

/// A few of a piece's points, edges and faces, which stand in for all of it.
struct Sample {
    /// The piece must have a fitted hull.
    Sample(const Piece& piece, Memory* scratch);

    Array<Vec3> points;  ///< The hull's corners, then up to `sample_size` from all over.
    Array<Vec3> edge_starts;
    Array<Vec3> edge_ends;

    /// Skin triangles that are large beside the piece, as those of buildings and furniture are.
    Array<Vec3> face_centers;
    Array<Vec3> face_areas;
};

}  // namespace sunder::detail
