// Planes, and signed distances from them.
#pragma once

#include "math/vec.hpp"

namespace sunder::detail {

/// The points p with dot(normal, p) = offset. Its front is the side that the unit normal points to.
struct Plane {
    Vec3 normal{0, 1, 0};
    float offset = 0;

    friend bool operator==(const Plane&, const Plane&) = default;
};

inline Plane plane_through(Vec3 point, Vec3 normal) {
    return {normal, dot(normal, point)};
}

inline Plane flipped(const Plane& plane) {
    return {-plane.normal, -plane.offset};
}

/// The signed distance, which is positive in front of the plane.
inline float distance(const Plane& plane, Vec3 point) {
    return dot(plane.normal, point) - plane.offset;
}

inline double precise_distance(const Plane& plane, Vec3 point) {
    return dot(widen(plane.normal), widen(point)) - plane.offset;
}

}  // namespace sunder::detail
