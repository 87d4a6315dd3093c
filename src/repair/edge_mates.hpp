// Half-edge adjacency for a triangle soup. Half-edge 3 t + i runs from corner i of triangle t to the next corner, and
// its "mate" is its twin in the neighbouring triangle.
#pragma once

#include "subject/source.hpp"

#include <utility>

namespace sunder::detail {

inline bool is_collapsed(const IndexTriple& face) {
    return face[0] == face[1] || face[1] == face[2] || face[2] == face[0];
}

struct EdgeMates {
    /// `faces` are the source's triangles over welded positions. Collapsed ones are left out.
    EdgeMates(std::span<const IndexTriple> faces, std::size_t point_count, const Source& source, Memory* scratch);

    Index none() const { return count_of(mate_of) - 1; }
    /// Unlinks a half-edge from its mate.
    void unlink(Index half) { mate_of[std::exchange(mate_of[half], none())] = none(); }

    /// For each half-edge, the other one of its edge, or `none()`. At an edge with more than two, a pair are still
    /// mates if they are opposite and are the only ones from their `Part`, as with bricks in a wall.
    Array<Index> mate_of;
    /// The half-edges of such pairs in which both faces have a copy. Their parts then say little of what is one
    /// surface.
    Array<Index> doubled;
    bool are_opposed = false;  ///< If true, all mates run in opposite directions, so the winding is consistent.
};

}  // namespace sunder::detail
