// Fitting convex colliders: hulls that have few points, are never flat, and contain the shape to within a tolerance.
#pragma once

#include "geometry/quickhull.hpp"

namespace sunder::detail {

struct HullFit {
    Index max_points = 64;
    float min_thickness = 0;  ///< Above 0.
    float max_excess = 0;     ///< How far the shape may stick out of the hull.
    bool exact = false;       ///< Use the whole budget of points, even on corners that hardly matter.
};

/// A hull of `points` that meets the limits of `fit`. Where it has to grow beyond the points, it tries to stay behind
/// the planes that cut `solid` from its neighbours, so that their colliders do not overlap.
Polytope fit_hull(std::span<const Vec3> points, const Solid& solid, const HullFit& fit, Memory* scratch);

/// A fast path: a connected solid with no skin is nearly always convex, and then its own triangulation is its hull.
/// Empty if the solid has skin, a dent, too many points or a sliver of a face, or if it might be too thin.
Polytope own_hull(const Solid& connected, double volume, const HullFit& fit, Memory* memory);

inline constexpr std::size_t outermost_count = 32;

/// The support points in a fixed set of directions. Their hull is several times quicker to find than that of many
/// points, and nearly as large, but there is no bound on how far the other points stick out of it.
std::array<Vec3, outermost_count> outermost_points(std::span<const Vec3> points);

/// One plane for each triangle of the hull. A sliver's normal is unreliable, so each plane is moved out until every
/// corner is behind it.
Array<Plane> supporting_planes(const Polytope& hull, Memory* scratch);

/// An estimate of the volume of the intersection of two hulls, from fixed sample points.
double shared_volume(const Polytope& a, const Polytope& b, Memory* scratch);

}  // namespace sunder::detail
