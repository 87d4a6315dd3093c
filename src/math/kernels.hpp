// The loops over many points. Each has a twin in `scalar` that gives the same bits, one point at a time.
#pragma once

#include "base/memory.hpp"
#include "math/aabb.hpp"
#include "math/plane.hpp"

#include <cstdint>
#include <span>

namespace sunder::detail {

/// Bits, so that the sides of several points can be combined.
using Sides = std::uint32_t;
inline constexpr Sides side_front = 1;
inline constexpr Sides side_back = 2;
inline constexpr Sides side_on = 4;

/// Gives each point one side; those within `tolerance` are on the plane. Returns every side that occurred.
Sides classify(std::span<const Vec3> points, const Plane& plane, float tolerance, std::span<Sides> sides);

Aabb bounds(std::span<const Vec3> points);

/// For each direction, the first of the points that reach farthest along it. There must be a point.
void support_points(std::span<const Vec3> points, std::span<const Vec3> directions, std::span<Index> supports);

/// For each point, the first of the planes that it is farthest in front of, and how far. There must be a plane.
void farthest_planes(std::span<const Vec3> points, std::span<const Plane> planes, std::span<Index> farthest,
                     std::span<float> distances);

/// The first of the greatest values. There must be one.
Index index_of_greatest(std::span<const float> values);

namespace scalar {

Sides classify(std::span<const Vec3> points, const Plane& plane, float tolerance, std::span<Sides> sides);
Aabb bounds(std::span<const Vec3> points);
void support_points(std::span<const Vec3> points, std::span<const Vec3> directions, std::span<Index> supports);
void farthest_planes(std::span<const Vec3> points, std::span<const Plane> planes, std::span<Index> farthest,
                     std::span<float> distances);
Index index_of_greatest(std::span<const float> values);

}  // namespace scalar
}  // namespace sunder::detail
