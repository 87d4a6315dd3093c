#include "hollow/proximity.hpp"

#include <algorithm>

namespace sunder::detail {
namespace {

Vec3d nearest_on_triangle(Vec3d point, const TriangleCorners& corners) {
    const Vec3d normal = area_vector(corners);
    const double squared_area = length_squared(normal);
    Vec3d best;
    double best_distance = Aabb::far;
    for (std::size_t i = 0; i < 3; ++i) {
        const Vec3d from = widen(corners[i]);
        const Vec3d edge = widen(corners[(i + 1) % 3]) - from;
        if (squared_area > 1e-30 && dot(cross(edge, point - from), normal) >= 0) continue;
        const double along = dot(point - from, edge) / std::max(length_squared(edge), 1e-30);
        const Vec3d on_edge = from + edge * std::clamp(along, 0.0, 1.0);
        if (length_squared(point - on_edge) >= best_distance) continue;
        best = on_edge;
        best_distance = length_squared(point - on_edge);
    }
    if (best_distance < Aabb::far) return best;
    return point - normal * (dot(point - widen(corners[0]), normal) / squared_area);
}

/// The separating axis test: whether some direction shows a gap of over `margin` between two triangles.
bool has_separating_axis(const TriangleCorners& first, const TriangleCorners& second, double margin) {
    const std::array a{widen(first[0]), widen(first[1]), widen(first[2])};
    const std::array b{widen(second[0]), widen(second[1]), widen(second[2])};
    const auto separates = [&](Vec3d axis) {
        const auto [a_low, a_high] = std::minmax({dot(axis, a[0]), dot(axis, a[1]), dot(axis, a[2])});
        const auto [b_low, b_high] = std::minmax({dot(axis, b[0]), dot(axis, b[1]), dot(axis, b[2])});
        const double gap = std::max(b_low - a_high, a_low - b_high);
        return gap > 0 && gap * gap > margin * margin * length_squared(axis);
    };
    const std::array normals{area_vector(first), area_vector(second)};
    if (separates(normals[0]) || separates(normals[1])) return true;
    for (std::size_t i = 0; i < 3; ++i) {
        const Vec3d edge = a[(i + 1) % 3] - a[i];
        if (separates(cross(normals[0], edge)) || separates(cross(normals[1], b[(i + 1) % 3] - b[i]))) return true;
        for (std::size_t j = 0; j < 3; ++j) {
            if (separates(cross(edge, b[(j + 1) % 3] - b[j])) || separates(b[j] - a[i])) return true;
        }
    }
    return false;
}

}  // namespace

Proximity::Nearest Proximity::nearest(Vec3 point, Index guess) const {
    Nearest best{{}, Aabb::far};
    float squared = Aabb::far;
    const auto consider = [&](Index triangle) {
        const Vec3 found = narrow(nearest_on_triangle(widen(point), corners_at(points_, triangles_[triangle])));
        if (length_squared(found - point) < squared) {
            squared = length_squared(found - point);
            best = {found, 0, triangle};
        }
        return true;
    };
    const auto is_nearer = [&](const Aabb& box) {
        return length_squared(max(max(box.low - point, point - box.high), Vec3{})) < squared;
    };
    consider(guess);
    caster_.tree().search(is_nearer, consider);
    best.distance = std::sqrt(squared);
    return best;
}

int Proximity::winding_at(Vec3 point) const {
    int winding = 0;
    caster_.tree().for_each_overlap({point, {point.x, point.y, Aabb::far}}, [&](Index triangle) {
        winding += crossing_above(points_, triangles_[triangle], point);
    });
    return winding;
}

bool Proximity::keeps_clear(std::span<const TriangleCorners> others, float margin) const {
    Aabb reach;
    for (const TriangleCorners& other : others) {
        reach.add(box_of(other).grown(margin));
    }
    bool is_clear = true;
    const auto visit = [&](Index triangle) {
        const TriangleCorners own = corners_at(points_, triangles_[triangle]);
        const Aabb box = box_of(own).grown(margin);
        is_clear = std::ranges::all_of(others, [&](const TriangleCorners& other) {
            return !box.overlaps(box_of(other)) || has_separating_axis(own, other, margin);
        });
        return is_clear;
    };
    caster_.tree().search([&](const Aabb& box) { return box.overlaps(reach); }, visit);
    return is_clear;
}

bool Proximity::crosses_itself_at(Index triangle) const {
    const IndexTriple& own = triangles_[triangle];
    const TriangleCorners corners = corners_at(points_, own);
    const Aabb reach = box_of(corners);
    bool crosses = false;
    const auto visit = [&](Index other) {
        const IndexTriple& points = triangles_[other];
        const bool is_neighbour = std::ranges::find_first_of(own, points) != own.end();
        crosses = !is_neighbour && !has_separating_axis(corners, corners_at(points_, points), 1e-9);
        return !crosses;
    };
    caster_.tree().search([&](const Aabb& box) { return box.overlaps(reach); }, visit);
    return crosses;
}

}  // namespace sunder::detail
