#pragma once

#include "geometry/solid.hpp"

namespace sunder::detail {

/// A triangulation in the plane that can be improved without touching its outline.
class FlatMesh {
public:
    /// Flips edges until the triangles are as round as they can be (Delaunay).
    FlatMesh(std::span<const Vec2> points, std::span<const IndexTriple> triangles, Memory* scratch);

    /// Adds points, each at the middle of a triangle, until none has more than `max_area`.
    void refine(double max_area);

    std::span<const Vec2> points() const { return points_; }
    std::span<const IndexTriple> triangles() const { return triangles_; }
    /// For each added point, the three earlier points whose mean it is.
    std::span<const IndexTriple> origins() const { return origins_; }

private:
    // A half-edge is numbered 3 t + i, and runs from corner i of triangle t to the next corner.
    Index start_of(Index half) const { return triangles_[half / 3][half % 3]; }
    void pair(Index half, Index twin);
    void flip_if_better(Index half);
    void flip_suspects();
    void split(Index triangle);

    Array<Vec2> points_;
    Array<IndexTriple> triangles_;
    Array<IndexTriple> origins_;
    Array<Index> twins_;
    Array<Index> suspects_;
};

}  // namespace sunder::detail
