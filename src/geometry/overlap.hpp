// The area that two flat outlines share.
#pragma once

#include "geometry/solid.hpp"
#include "math/box.hpp"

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
Overlap find_overlap(const Outline& front, const Outline& back, Vec3 normal, const Box& shared, Memory* scratch);

}  // namespace sunder::detail
