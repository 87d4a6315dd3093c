// Approximate convex decomposition: proposes planes that cut a concave piece into more nearly convex ones.
#pragma once

#include "piece/piece.hpp"

namespace sunder::detail {

/// Generates candidate planes, and scores each with `SplitCost` on a coarse sample of the piece.
class Decomposer {
public:
    explicit Decomposer(Memory* memory);

    /// Candidate planes for a piece that has a fitted hull. Those that remove the most empty hull volume come first.
    Array<Plane> rank_planes(const Piece& piece, const CutContext& context, Memory* scratch) const;

private:
    /// A unit sphere, as evenly spread directions and the triangles between them.
    Polytope directions_;
};

}  // namespace sunder::detail
