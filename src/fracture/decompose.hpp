// Planes that cut a concave piece into more nearly convex ones.
#pragma once

#include "piece/piece.hpp"

namespace sunder::detail {

/// Judges planes on a coarse sample of a piece, by the volume that each side's support points span.
class Decomposer {
public:
    explicit Decomposer(Memory* memory);

    /// Candidate planes for a piece with a fitted hull, those that save most first.
    Array<Plane> rank_planes(const Piece& piece, const CutContext& context, Memory* scratch) const;

private:
    /// Fixed directions, even over the sphere, and the triangles between them.
    Polytope directions_;
};

}  // namespace sunder::detail
