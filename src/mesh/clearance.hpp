// Keeping the dents in a cap clear of the faces behind it. Points are seen through the cap: x and y run across it, and
// z is the depth below it.
#pragma once

#include "base/buffer.hpp"
#include "geometry/solid.hpp"
#include "math/aabb.hpp"
#include "math/kernels.hpp"

namespace sunder::detail {

/// A triangle seen through a cap.
using Shadow = std::array<Vec3, 3>;

class Clearance {
public:
    /// `points` are the flat cap's, and `dented` those of its triangles that have a point inside the rim. It goes on
    /// referring to them and to the `depths`, one for each point.
    Clearance(std::span<const Vec3> points, std::span<const IndexTriple> dented, std::span<float> depths,
              Memory* scratch);

    /// Lessens the depths until the cap stays well above the face, if that lies behind it and faces away.
    void keep_above(const Shadow& face);

private:
    void lift(const IndexTriple& triangle, const Shadow& face);
    void place_floor(Index point);

    std::span<const Vec3> points_;
    std::span<const IndexTriple> dented_;
    std::span<float> depths_;
    float deepest_;
    Buffer<Aabb, 0> boxes_;  ///< Of what may be in the way of each dented triangle.
    Aabb whole_;
    Buffer<Vec3> floors_;  ///< Below each point, as far down as it needs room.
    Buffer<Sides> sides_;
};

}  // namespace sunder::detail
