// SIMD loops over arrays of points: plane classification, bounds and support points. Each has a twin in namespace
// `scalar` that gives the same bits, one point at a time.
#pragma once

#include "base/memory.hpp"
#include "math/aabb.hpp"
#include "math/plane.hpp"

#include <cstdint>
#include <span>

namespace sunder::detail {

/// Which side of a plane a point is on, as bit flags. The OR of a face's corners tells whether the plane crosses it.
using Sides = std::uint32_t;
inline constexpr Sides side_front = 1;
inline constexpr Sides side_back = 2;
inline constexpr Sides side_on = 4;

/// Writes each point's side of the plane to `sides`. Points within `tolerance` count as on it. Returns the OR of all
/// the sides.
Sides classify(std::span<const Vec3> points, const Plane& plane, float tolerance, std::span<Sides> sides);

Aabb bounds(std::span<const Vec3> points);

/// For each direction, the index of its support point: the one farthest along it. The first wins a tie. `points` must
/// not be empty.
void support_points(std::span<const Vec3> points, std::span<const Vec3> directions, std::span<Index> supports);

/// For each point, the index of the plane that it is farthest in front of, and that signed distance. The first plane
/// wins a tie. `planes` must not be empty.
void farthest_planes(std::span<const Vec3> points, std::span<const Plane> planes, std::span<Index> farthest,
                     std::span<float> distances);

/// The index of the maximum. The first wins a tie. `values` must not be empty.
Index index_of_max(std::span<const float> values);

namespace scalar {

Sides classify(std::span<const Vec3> points, const Plane& plane, float tolerance, std::span<Sides> sides);
Aabb bounds(std::span<const Vec3> points);
void support_points(std::span<const Vec3> points, std::span<const Vec3> directions, std::span<Index> supports);
void farthest_planes(std::span<const Vec3> points, std::span<const Plane> planes, std::span<Index> farthest,
                     std::span<float> distances);
Index index_of_max(std::span<const float> values);

}  // namespace scalar
}  // namespace sunder::detail
