// Groups triangles into connected shells, and makes the winding of each shell consistent.
#pragma once

#include "subject/source.hpp"

namespace sunder::detail {

struct ShellLayout {
    Index shell_count = 0;
    /// Shells are numbered by their lowest triangle. `no_index` for a triangle with two corners at one point.
    Array<Index> shell_of_triangle;
    Array<std::uint8_t> rewound;  ///< Whether a triangle must be reversed to agree with most of its shell's area.

    /// Boundary and non-manifold edges: those with no single opposite twin once triangles are rewound. Each has its
    /// shell.
    Array<Edge> loose_edges;
    Array<Index> shell_of_loose_edge;
};

/// `faces` are the source's triangles over welded positions. At a non-manifold edge, surfaces that are closed without
/// each other stay separate: two cubes that share an edge are two shells.
ShellLayout find_shells(std::span<const IndexTriple> faces, std::span<const Vec3> positions, const Source& source,
                        Memory* scratch);

}  // namespace sunder::detail
