// Grouping triangles into shells whose winding agrees.
#pragma once

#include "subject/source.hpp"

namespace sunder::detail {

struct ShellLayout {
    Index shell_count = 0;
    /// Shells are numbered by their lowest triangle. `no_index` for a triangle with two corners at one point.
    Array<Index> shell_of_triangle;
    Array<std::uint8_t> rewound;  ///< Whether a triangle must be reversed to agree with most of its shell's area.

    /// Edges that have no single opposed partner once triangles are rewound, and their shells.
    Array<Edge> loose_edges;
    Array<Index> shell_of_loose_edge;
};

/// `faces` are the source's triangles over joined positions. Where more than two meet at an edge, surfaces that are
/// whole without each other stay apart: two cubes that share an edge are two shells.
ShellLayout find_shells(std::span<const IndexTriple> faces, std::span<const Vec3> positions, const Source& source,
                        Memory* scratch);

}  // namespace sunder::detail
