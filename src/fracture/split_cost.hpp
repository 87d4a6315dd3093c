// How much a plane would shrink a piece's hull, estimated on a sample.
#pragma once

#include "fracture/sample.hpp"
#include "math/kernels.hpp"
#include "math/support_table.hpp"

namespace sunder::detail {

class SplitCost {
public:
    /// The corners of `sphere` are the directions of a `SupportTable`. It refers to the sample and the sphere.
    SplitCost(const Piece& piece, const Sample& sample, const Polytope& sphere, Memory* scratch);

    /// By the volume that each side's support points span. Lower is better, and `Aabb::far` is a miss.
    float cost(const Plane& plane);

private:
    void deal(Index point, Sides sides);
    void deal_crossings(const Plane& plane);

    const Sample& sample_;
    std::span<const IndexTriple> triangles_;
    Vec3 center_;
    /// From the centre to the sample's points, and then to where the plane in hand crosses its edges.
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
