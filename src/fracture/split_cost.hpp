// The cost function of convex decomposition: an estimate of the hull volume that would remain after a cut.
#pragma once

#include "fracture/sample.hpp"
#include "math/kernels.hpp"
#include "math/support_table.hpp"

namespace sunder::detail {

/// Approximates each side's hull by its support points in fixed directions, connected like the triangles of a sphere.
/// That gives a volume without building a hull.
class SplitCost {
public:
    /// The corners of `sphere` are the directions of a `SupportTable`. The sample and the sphere must outlive this.
    SplitCost(const Piece& piece, const Sample& sample, const Polytope& sphere, Memory* scratch);

    /// Proportional to the summed volume of the two sides, plus a small term for imbalance. Lower is better. It is
    /// `Aabb::far` for a plane that misses the sample.
    float cost(const Plane& plane);

private:
    void add_to_sides(Index point, Sides sides);
    void add_crossings(const Plane& plane);

    const Sample& sample_;
    std::span<const IndexTriple> triangles_;
    Vec3 center_;
    /// The "arms": vectors from the centre to the sample's points, and then to the points where the current plane
    /// crosses its edges.
    Buffer<Vec3, 0> arms_;
    SupportTable supports_;

    Buffer<Sides, 0> sides_;
    Buffer<Sides, 0> end_sides_;
    Buffer<Index, 0> crossed_;
    Buffer<Index, 0> front_;
    Buffer<Index, 0> back_;
    std::size_t front_count_ = 0;
    std::size_t back_count_ = 0;
};

}  // namespace sunder::detail
