// Takes most of the triangles out of a contoured wall, by edge collapses that keep it manifold and clear of the skin.
#pragma once

#include "base/workers.hpp"
#include "hollow/proximity.hpp"
#include "hollow/quadric.hpp"

namespace sunder::detail {

/// It is closed and manifold.
struct ContourMesh {
    explicit ContourMesh(Memory* memory) : points(memory), quadrics(memory), triangles(memory) {}

    Array<Vec3> points;
    /// For each point, the tangent planes of the true wall that it stands for. Those give back the sharp edges that the
    /// grid cut off.
    Array<Quadric> quadrics;
    Array<IndexTriple> triangles;
};

struct SimplifyGoal {
    float depth = 0;                 ///< Of the wall. Errors are measured against it.
    std::size_t triangle_count = 0;  ///< With no more than this, only collapses that hardly move the wall are made.
    float max_edge = Aabb::far;
};

/// It leaves unused points behind.
void simplify_wall(ContourMesh& mesh, const Proximity& skin, const SimplifyGoal& goal, const Workers& workers,
                   Memory* scratch);

}  // namespace sunder::detail
