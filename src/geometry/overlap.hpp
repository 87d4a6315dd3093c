// The area and centroid of the intersection of two coplanar polygons, each given as an outline. Bonds are sized by
// this.
#pragma once

#include "geometry/area_moments.hpp"
#include "geometry/solid.hpp"
#include "math/aabb.hpp"

namespace sunder::detail {

/// Directed edges that close on themselves, with the points that they index.
struct Outline {
    std::span<const Vec3> points;
    std::span<const Edge> edges;
};

struct Overlap {
    double area = 0;
    Vec3d moment;  ///< Area times centroid.
};

/// `front` runs counter-clockwise about `normal` and `back` runs clockwise, as the two sides of a cut do. Either may
/// have holes and several regions. `shared` must contain the intersection of their AABBs.
Overlap find_overlap(const Outline& front, const Outline& back, Vec3 normal, const Aabb& shared, Memory* scratch);

/// The same, with second moments, which take longer.
AreaMoments find_overlap_moments(const Outline& front, const Outline& back, Vec3 normal, const Aabb& shared,
                                 Memory* scratch);

/// Those of an outline that runs counter-clockwise about `normal`.
AreaMoments moments_of(const Outline& outline, Vec3 normal);

/// The outline's own area and moment, which are its overlap with any outline that covers it. It must run
/// counter-clockwise about `normal`.
Overlap whole_region(const Outline& outline, Vec3 normal);

/// A quick separating-line test for two outlines as `find_overlap` takes them. If it returns true, they share at most a
/// band of `width`. It tries only the lines of their last edges, since the newest cut is what most often separates
/// them.
bool are_plainly_apart(const Outline& front, const Outline& back, Vec3 normal, float width);

}  // namespace sunder::detail
