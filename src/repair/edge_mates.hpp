// Finding the triangles that share each edge. A half-edge is numbered 3 t + i, and runs from corner i of triangle t to
// the next corner.
#pragma once

#include "subject/source.hpp"

#include <utility>

namespace sunder::detail {

inline bool is_collapsed(const IndexTriple& face) {
    return face[0] == face[1] || face[1] == face[2] || face[2] == face[0];
}

struct EdgeMates {
    /// `faces` are the source's triangles over joined positions. Collapsed ones are left out.
    EdgeMates(std::span<const IndexTriple> faces, std::size_t point_count, const Source& source, Memory* scratch);

    Index none() const { return count_of(mate_of) - 1; }
    void part(Index half) { mate_of[std::exchange(mate_of[half], none())] = none(); }

    /// For each half-edge, the other one of its edge, or `none()`.
    Array<Index> mate_of;
    bool are_opposed = false;  ///< If true, no two mates run the same way.
    /// The half-edges of each edge that has more than two, by falling number. Such an edge gives a pair of mates for
    /// each part that brings exactly two opposed ones, and so is whole there: bricks in a wall.
    Array<Index> crowds;
    Array<Index> crowd_starts;
};

}  // namespace sunder::detail
