// Groups triangles into connected surfaces, and makes the winding of each consistent.
#pragma once

#include "subject/source.hpp"

namespace sunder::detail {

struct SurfaceLayout {
    Index surface_count = 0;
    /// Surfaces are numbered by their lowest triangle. `no_index` for a triangle with two corners at one point.
    Array<Index> surface_of_triangle;
    Array<std::uint8_t> rewound;  ///< Whether a triangle must be reversed to agree with most of its surface's area.

    /// Boundary and non-manifold edges: those with no single opposite twin once triangles are rewound. Each has its
    /// surface.
    Array<Edge> loose_edges;
    Array<Index> surface_of_loose_edge;
    Array<Index> mate_of;  ///< As in `EdgeMates`, less those that are `doubled`.
};

/// `faces` are the source's triangles over welded positions. Surfaces do not join at a non-manifold edge, so two cubes
/// that share an edge are two.
SurfaceLayout find_surfaces(std::span<const IndexTriple> faces, std::span<const Vec3> positions, const Source& source,
                            Memory* scratch);

}  // namespace sunder::detail
