// Limits how deep relief may dent a cap, so that it never breaks through the faces behind it. Points are in the cap's
// own frame: x and y lie in its plane, and z is the depth below it.
#pragma once

#include "base/buffer.hpp"
#include "geometry/solid.hpp"
#include "math/aabb.hpp"
#include "math/kernels.hpp"

namespace sunder::detail {

/// A triangle in the cap's frame.
using CapSpaceTriangle = std::array<Vec3, 3>;

class Clearance {
public:
    /// `points` are those of the flat cap, and `dented` are its triangles that have a point inside the rim. `depths`
    /// has one entry for each point, and is what this class changes. All three must outlive it.
    Clearance(std::span<const Vec3> points, std::span<const IndexTriple> dented, std::span<float> depths,
              Memory* scratch);

    /// Reduces the depths until the cap stays well above `face`, if that lies behind the cap and faces away from it.
    void keep_above(const CapSpaceTriangle& face);

private:
    void lift(const IndexTriple& triangle, const CapSpaceTriangle& face);
    void place_floor(Index point);

    std::span<const Vec3> points_;
    std::span<const IndexTriple> dented_;
    std::span<float> depths_;
    float deepest_;
    Buffer<Aabb, 0> boxes_;  ///< For each dented triangle, the space in which a face could obstruct it.
    Aabb whole_;
    Buffer<Vec3> floors_;  ///< For each point, how far down the space below it must be clear.
    Buffer<Sides> sides_;
};

}  // namespace sunder::detail
