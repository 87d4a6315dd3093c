// Ray casts, closest-point queries and overlap tests against one solid. Each looks at every face, with no BVH.
#pragma once

#include "geometry/ray.hpp"

namespace sunder::detail {

struct Crossing {
    float distance = 0;  ///< In lengths of the ray's direction.
    Vec3 normal;         ///< Out of the solid. On a sheet, it faces against the ray.
    Index shell = 0;
    Index source = no_index;  ///< Of the face, or `no_index` on a cap.
};

/// Appends every place where the ray crosses the surface, unsorted. A ray through an edge crosses both of its faces.
void find_crossings(const Solid& solid, const ShellTable& table, const Ray& ray, Array<Crossing>& found);

struct Nearest {
    float distance = Aabb::far;
    Vec3 normal{0, 1, 0};  ///< Of the face.
    Vec3 corner{};         ///< Of the face.
};

/// Updates `nearest` if some of the solid's skin is nearer to the point than `nearest.distance`.
void find_nearest_skin(const Solid& solid, Vec3 point, Nearest& nearest);

/// Whether any of the solid, inside or on it, is within `radius` of the point.
bool comes_within(const Solid& solid, const ShellTable& table, Vec3 point, float radius);

/// Whether any of the solid is in the box.
bool overlaps_box(const Solid& solid, const ShellTable& table, const Aabb& box, Memory* scratch);

}  // namespace sunder::detail
