// Questions about what is near a triangle mesh: its nearest point, its winding number, and whether a triangle keeps
// clear of it.
#pragma once

#include "geometry/ray.hpp"
#include "hollow/wall.hpp"

namespace sunder::detail {

/// The points and triangles must outlive it.
class Proximity {
public:
    Proximity(std::span<const Vec3> points, std::span<const IndexTriple> triangles, Memory* memory)
        : points_(points), triangles_(triangles), caster_(points, triangles, memory) {}

    struct Nearest {
        Vec3 point{};
        float distance = 0;
        Index triangle = 0;
    };

    /// The search is quicker the nearer the triangle `guess` is.
    Nearest nearest(Vec3 point, Index guess) const;

    int winding_at(Vec3 point) const;

    /// Whether every triangle of the mesh is over `margin` away from each of these. It may say no up to about 1.5 times
    /// the margin, but never says yes wrongly.
    bool keeps_clear(std::span<const TriangleCorners> others, float margin) const;

    /// Whether one of the mesh's triangles meets another that has none of its points.
    bool crosses_itself_at(Index triangle) const;

    Vec3 normal_of(Index triangle) const {
        return narrow(unit(area_vector(corners_at(points_, triangles_[triangle]))));
    }
    const RayCaster& caster() const { return caster_; }

private:
    std::span<const Vec3> points_;
    std::span<const IndexTriple> triangles_;
    RayCaster caster_;
};

}  // namespace sunder::detail
