// Constrained Delaunay triangulation in 2D by edge flips, with refinement. It gives caps well-shaped triangles.
#pragma once

#include "geometry/solid.hpp"

namespace sunder::detail {

/// A 2D triangulation that can be improved and refined. The edges of its outline never change.
class FlatMesh {
public:
    /// Takes any triangulation, and flips interior edges until it is Delaunay.
    FlatMesh(std::span<const Vec2> points, std::span<const IndexTriple> triangles, Memory* scratch);

    /// Splits triangles at their centroids until none is larger than `max_area`, or a limit on rounds is met.
    void refine(double max_area);

    std::span<const Vec2> points() const { return points_; }
    std::span<const IndexTriple> triangles() const { return triangles_; }
    /// For each added point, the three earlier points whose mean it is.
    std::span<const IndexTriple> origins() const { return origins_; }

private:
    // A half-edge is numbered 3 t + i, and runs from corner i of triangle t to the next corner.
    Index start_of(Index half) const { return triangles_[half / 3][half % 3]; }
    void link_twins(Index half, Index twin);
    void flip_if_better(Index half);
    void restore_delaunay();
    void split(Index triangle);

    Array<Vec2> points_;
    Array<IndexTriple> triangles_;
    Array<IndexTriple> origins_;
    Array<Index> twins_;
    Array<Index> edges_to_check_;
};

}  // namespace sunder::detail
