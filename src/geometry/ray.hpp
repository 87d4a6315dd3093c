// Ray and segment tests against triangles, point-in-solid tests by winding number, and a BVH ray caster.
#pragma once

#include "geometry/bvh.hpp"
#include "geometry/solid.hpp"

#include <optional>

namespace sunder::detail {

struct Ray {
    Vec3 origin;
    Vec3 direction;
    float max_distance = Aabb::far;  ///< In lengths of `direction`.
};

struct RayHit {
    float distance = 0;
    bool entering = false;  ///< The ray meets the triangle's front.
    Index triangle = 0;
};

/// A ray-triangle test by scalar triple products. Edges count as hits, so a ray cannot slip between two triangles.
std::optional<RayHit> intersect(const Ray& ray, Vec3 a, Vec3 b, Vec3 c);

/// Ends and edges count, and so does a segment that lies in the triangle's plane.
bool segment_meets_triangle(Vec3 from, Vec3 to, const std::array<Vec3, 3>& corners);

/// One triangle's contribution to a winding number: +1 if a ray from `point` along +z leaves through it, -1 if the ray
/// enters through it, and otherwise 0. The sum over a closed surface is its winding number about the point.
int crossing_above(std::span<const Vec3> points, const IndexTriple& corners, Vec3 point);

/// Whether the solid's winding number about `point` is nonzero. Sheets are ignored. It looks at every face.
bool encloses(const Solid& solid, const ShellTable& table, Vec3 point);

/// A BVH over triangles, for casting many rays. The points and triangles must outlive it.
class RayCaster {
public:
    RayCaster(std::span<const Vec3> points, std::span<const IndexTriple> triangles, Memory* memory);

    /// The nearest hit for which `accept(hit)` is true.
    template <class Accept>
    std::optional<RayHit> cast(Ray ray, Accept accept) const {
        const Vec3 inverse = safe_inverse(ray.direction);
        std::optional<RayHit> nearest;
        const auto visit = [&](Index triangle) {
            const auto [a, b, c] = triangles_[triangle];
            std::optional<RayHit> hit = intersect(ray, points_[a], points_[b], points_[c]);
            if (!hit) return true;
            hit->triangle = triangle;
            if (accept(*hit)) {
                nearest = hit;
                ray.max_distance = hit->distance;
            }
            return true;
        };
        tree_.search([&](const Aabb& box) { return meets(ray, inverse, box); }, visit);
        return nearest;
    }

    /// Whether the ray hits nothing. It stops at the first hit that it finds, so it is quicker than `cast`.
    bool is_clear(const Ray& ray) const;

    /// Its items are the triangles.
    const Bvh& tree() const { return tree_; }

private:
    static Vec3 safe_inverse(Vec3 direction);

    /// The slab test.
    static bool meets(const Ray& ray, Vec3 inverse, const Aabb& box) {
        const auto scaled = [inverse](Vec3 v) { return Vec3{v.x * inverse.x, v.y * inverse.y, v.z * inverse.z}; };
        const Vec3 to_low = scaled(box.low - ray.origin);
        const Vec3 to_high = scaled(box.high - ray.origin);
        const Vec3 in = min(to_low, to_high);
        const Vec3 out = max(to_low, to_high);
        return std::max({in.x, in.y, in.z, 0.0F}) <= std::min({out.x, out.y, out.z, ray.max_distance});
    }

    std::span<const Vec3> points_;
    std::span<const IndexTriple> triangles_;
    Bvh tree_;
};

}  // namespace sunder::detail
