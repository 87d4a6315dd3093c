// The scalar versions of the kernels. They define each result, and serve compilers that have no vector extensions.
#include "math/kernels.hpp"

namespace sunder::detail::scalar {

Sides classify(std::span<const Vec3> points, const Plane& plane, float tolerance, std::span<Sides> sides) {
    Sides seen = 0;
    for (std::size_t i = 0; i < points.size(); ++i) {
        const float height = distance(plane, points[i]);
        const Sides off_plane = (height > tolerance ? side_front : 0) | (height < -tolerance ? side_back : 0);
        sides[i] = off_plane == 0 ? side_on : off_plane;
        seen |= sides[i];
    }
    return seen;
}

Aabb bounds(std::span<const Vec3> points) {
    Aabb box;
    for (const Vec3 point : points) {
        box.add(point);
    }
    // Adding zero turns -0 into 0; which of the two a minimum keeps depends on the order.
    return {box.low + Vec3{}, box.high + Vec3{}};
}

void support_points(std::span<const Vec3> points, std::span<const Vec3> directions, std::span<Index> supports) {
    for (std::size_t d = 0; d < directions.size(); ++d) {
        float best = -Aabb::far;
        supports[d] = 0;
        for (Index i = 0; i < points.size(); ++i) {
            const float extent = dot(directions[d], points[i]);
            if (extent > best) {
                best = extent;
                supports[d] = i;
            }
        }
    }
}

void farthest_planes(std::span<const Vec3> points, std::span<const Plane> planes, std::span<Index> farthest,
                     std::span<float> distances) {
    for (std::size_t i = 0; i < points.size(); ++i) {
        float best = -Aabb::far;
        Index best_plane = 0;
        for (Index p = 0; p < planes.size(); ++p) {
            const float height = distance(planes[p], points[i]);
            if (height > best) {
                best = height;
                best_plane = p;
            }
        }
        farthest[i] = best_plane;
        distances[i] = best + 0.0F;
    }
}

Index index_of_max(std::span<const float> values) {
    return static_cast<Index>(std::max_element(values.begin(), values.end()) - values.begin());
}

}  // namespace sunder::detail::scalar
