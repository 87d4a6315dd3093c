// Hulls that a physics engine will take: few points, never flat, and holding the shape.
#pragma once

#include "geometry/quickhull.hpp"

namespace sunder::detail {

struct HullFit {
    Index max_points = 64;
    float min_thickness = 0;  ///< Above 0.
    float max_excess = 0;     ///< How far the shape may stand outside.
    bool exact = false;       ///< Spend the whole budget of points, even on corners that hardly matter.
};

/// Where the hull must grow past the points, it stays behind the planes that parted `solid` from its neighbours.
Polytope fit_hull(std::span<const Vec3> points, const Solid& solid, const HullFit& fit, Memory* scratch);

/// A connected solid with no skin is convex, and can be its own hull. Empty if it has skin, too many points, a sliver
/// of a face, or perhaps too little thickness.
Polytope own_hull(const Solid& connected, double volume, const HullFit& fit, Memory* memory);

inline constexpr std::size_t outermost_count = 32;

/// The points that reach farthest in fixed directions. Their hull is several times quicker to find than that of many
/// points, and nearly as large, but nothing bounds how far the rest stand outside it.
std::array<Vec3, outermost_count> outermost_points(std::span<const Vec3> points);

/// One plane for each triangle. A sliver's normal is unsure, so each is moved out until every corner is behind it.
Array<Plane> supporting_planes(const Polytope& hull, Memory* scratch);

/// An estimate, from fixed samples, of the volume that two hulls share.
double shared_volume(const Polytope& a, const Polytope& b, Memory* scratch);

}  // namespace sunder::detail
