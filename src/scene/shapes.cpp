#include "scene/shapes.hpp"

#include "math/portable.hpp"
#include "rigid/arithmetic.hpp"

#include <algorithm>

namespace sunder::detail {
namespace {

/// A hull's corners in some frame, with its triangles.
struct Corners {
    void take(const SceneShape& shape, const Matrix& to_frame) {
        const Hull& hull = shape.shared->hull;
        const Matrix transform = rigid::product_of(to_frame, shape.move);
        const Vec3d origin = rigid::turned(transform, widen(hull.origin)) + rigid::column(transform, 3);
        indices = hull.indices;
        points.clear();
        for (const Vec3 point : hull.points) {
            points.push_back(origin + rigid::turned(transform, widen(point)));
        }
    }

    Vec3d farthest_along(Vec3d direction) const {
        return std::ranges::max(points, {}, [&](Vec3d point) { return dot(point, direction); });
    }

    std::vector<Vec3d> points;
    std::span<const std::uint32_t> indices;
};

/// Gilbert's iteration toward the nearest points of the two. It soon finds the way between hulls that are well apart.
bool finds_gap(const Corners& a, const Corners& b, double depth) {
    constexpr int max_search_steps = 8;
    Vec3d nearest = a.points[0] - b.points[0];
    for (int step = 0; step < max_search_steps; ++step) {
        const Vec3d toward = unit(-nearest);
        const Vec3d support = a.farthest_along(toward) - b.farthest_along(-toward);
        if (dot(support, toward) <= depth) return true;
        const Vec3d way = support - nearest;
        nearest += way * std::clamp(-dot(nearest, way) / std::max(length_squared(way), 1e-30), 0.0, 1.0);
    }
    return false;
}

/// Whether a face of the first has all of the second in front, but for `depth`. That is how neighbours touch.
bool has_face_between(const Corners& own, const Corners& other, double depth) {
    for (std::size_t i = 0; i + 2 < own.indices.size(); i += 3) {
        const Vec3d corner = own.points[own.indices[i]];
        const Vec3d normal = unit(area_vector(corner, own.points[own.indices[i + 1]], own.points[own.indices[i + 2]]));
        const double limit = dot(corner, normal) - depth;
        const auto is_in_front = [&](Vec3d point) { return dot(point, normal) >= limit; };
        if (std::ranges::all_of(other.points, is_in_front)) return true;
    }
    return false;
}

Aabb box_of_shape(const Hull& hull, const Matrix& move) {
    Aabb box;
    for (const Vec3 point : hull.points) {
        box.add(saturated(rigid::turned(move, widen(hull.origin) + widen(point)) + rigid::column(move, 3)));
    }
    return box;
}

}  // namespace

SceneShape scene_shape_of(const Hull& hull, const Matrix& frame_to_rest) {
    return {std::make_shared<SharedHull>(hull, frame_to_rest), identity_matrix, box_of_shape(hull, identity_matrix)};
}

SceneShape moved_shape(const SceneShape& shape, const Matrix& move) {
    const Matrix whole = rigid::product_of(move, shape.move);
    return {shape.shared, whole, box_of_shape(shape.shared->hull, whole)};
}

Aabb transformed_box(const Aabb& box, const Matrix& transform) {
    const Vec3 center = box.center();
    const Vec3 half = box.size() * 0.5F;
    const auto axis = [&](std::size_t i) { return Vec3{transform[4 * i], transform[4 * i + 1], transform[4 * i + 2]}; };
    const auto span_of = [](Vec3 v) { return max(v, -v); };
    const Vec3 middle = axis(0) * center.x + axis(1) * center.y + axis(2) * center.z + axis(3);
    const Vec3 extent = span_of(axis(0) * half.x) + span_of(axis(1) * half.y) + span_of(axis(2) * half.z);
    return {middle - extent, middle + extent};
}

float distance_between_places(const Aabb& box, const Matrix& a, const Matrix& b) {
    const auto [low, high] = box;
    double farthest = 0;
    for (const Vec3 corner :
         {low, Vec3{low.x, high.y, high.z}, Vec3{high.x, low.y, high.z}, Vec3{high.x, high.y, low.z}}) {
        const auto placed = [&](const Matrix& by) { return rigid::turned(by, widen(corner)) + rigid::column(by, 3); };
        farthest = std::max(farthest, length_squared(placed(a) - placed(b)));
    }
    return saturated(std::sqrt(farthest));
}

bool shapes_overlap(const ShapeSet& a, const ShapeSet& b, const Matrix& a_to_b, float depth) {
    const Aabb a_in_b = transformed_box(a.box, a_to_b).grown(-depth);
    std::vector<const SceneShape*> near_a;
    Aabb near_box;
    for (const SceneShape& shape : b.shapes) {
        if (!shape.box.overlaps(a_in_b)) continue;
        near_a.push_back(&shape);
        near_box.add(shape.box);
    }
    if (near_a.empty()) return false;

    const Aabb b_in_a = transformed_box(near_box, rigid::inverse_of(a_to_b));
    Corners own;
    Corners other;
    for (const SceneShape& shape : a.shapes) {
        if (!shape.box.overlaps(b_in_a)) continue;
        const Aabb box = transformed_box(shape.box, a_to_b).grown(-depth);
        own.points.clear();
        for (const SceneShape* near : near_a) {
            if (!near->box.overlaps(box)) continue;
            if (own.points.empty()) own.take(shape, a_to_b);
            other.take(*near, identity_matrix);
            const bool are_apart = has_face_between(own, other, depth) || has_face_between(other, own, depth) ||
                                   finds_gap(own, other, depth);
            if (!are_apart) return true;
        }
    }
    return false;
}

}  // namespace sunder::detail
