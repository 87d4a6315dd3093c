// The area that two flat outlines share.
#pragma once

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

/// `front` runs counter-clockwise about `normal` and `back` clockwise, as the two sides of a cut do.
/// Either may have holes and several regions. `shared` is where their bounding boxes overlap, or any box around that.
Overlap find_overlap(const Outline& front, const Outline& back, Vec3 normal, const Aabb& shared, Memory* scratch);

/// What an outline that runs counter-clockwise about `normal` shares with one that covers it.
Overlap whole_region(const Outline& outline, Vec3 normal);

/// A quick test of two outlines as `find_overlap` takes them. If true, they share at most a band of `width`. It tries
/// the lines of their last edges, since the newest cut of one most often parts it from the other.
bool are_plainly_apart(const Outline& front, const Outline& back, Vec3 normal, float width);

}  // namespace sunder::detail
