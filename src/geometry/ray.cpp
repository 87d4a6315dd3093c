#include "geometry/ray.hpp"

namespace sunder::detail {
namespace {

Array<Aabb> boxes_of(std::span<const Vec3> points, std::span<const IndexTriple> triangles, Memory* memory) {
    Array<Aabb> boxes(memory);
    boxes.reserve(triangles.size());
    for (const auto [a, b, c] : triangles) {
        boxes.push_back(box_of({points[a], points[b], points[c]}).grown(rounding_noise));
    }
    return boxes;
}

/// Which side of the line from `a` to `b` the point is on. Ties are broken so that the reversed edge gives the opposite
/// answer, and so a point on a shared edge is in exactly one of its two triangles.
bool is_left_of(Vec2 a, Vec2 b, Vec2 point) {
    const double side = orient2d(point, a, b);
    if (side != 0) return side > 0;
    return a.y != b.y ? a.y > b.y : a.x < b.x;
}

}  // namespace

std::optional<RayHit> intersect(const Ray& ray, Vec3 a, Vec3 b, Vec3 c) {
    const Vec3d direction = widen(ray.direction);
    const Vec3d to_a = widen(a) - widen(ray.origin);
    const Vec3d to_b = widen(b) - widen(ray.origin);
    const Vec3d to_c = widen(c) - widen(ray.origin);
    const Vec3d facing_a = cross(to_b, to_c);
    const double u = dot(direction, facing_a);
    const double v = dot(direction, cross(to_c, to_a));
    const double w = dot(direction, cross(to_a, to_b));
    const double sum = u + v + w;
    if (sum == 0 || (std::min({u, v, w}) < 0 && std::max({u, v, w}) > 0)) return std::nullopt;

    const double distance = dot(to_a, facing_a) / sum;
    if (distance < 0 || distance > ray.max_distance) return std::nullopt;
    return RayHit{static_cast<float>(distance), sum < 0};
}

bool segment_meets_triangle(Vec3 from, Vec3 to, const std::array<Vec3, 3>& corners) {
    const auto corner = [&](std::size_t i) { return widen(corners[i % 3]); };
    const Vec3d normal = area_vector(corner(0), corner(1), corner(2));
    const double from_height = dot(normal, widen(from) - corner(0));
    const double to_height = dot(normal, widen(to) - corner(0));
    if (std::min(from_height, to_height) > 0 || std::max(from_height, to_height) < 0) return false;

    // Take the interval of the segment that lies in the plane, and clip it to the inside of each edge.
    const bool lies_in_plane = from_height == to_height;
    double low = lies_in_plane ? 0 : from_height / (from_height - to_height);
    double high = lies_in_plane ? 1 : low;
    for (std::size_t i = 0; i < 3; ++i) {
        const Vec3d inward = cross(normal, corner(i + 1) - corner(i));
        const double from_inset = dot(inward, widen(from) - corner(i));
        const double to_inset = dot(inward, widen(to) - corner(i));
        if (from_inset < 0 && to_inset < 0) return false;
        if (from_inset < 0) low = std::max(low, from_inset / (from_inset - to_inset));
        if (to_inset < 0) high = std::min(high, from_inset / (from_inset - to_inset));
    }
    return low <= high + 1e-12;
}

int crossing_above(std::span<const Vec3> points, const IndexTriple& corners, Vec3 point) {
    const Vec3 a = points[corners[0]];
    const Vec3 b = points[corners[1]];
    const Vec3 c = points[corners[2]];
    if (std::max({a.x, b.x, c.x}) < point.x || std::min({a.x, b.x, c.x}) > point.x) return 0;

    const auto has_on_left = [&](Vec3 from, Vec3 to) {
        return is_left_of({from.x, from.y}, {to.x, to.y}, {point.x, point.y});
    };
    const bool faces_up = has_on_left(a, b);
    if (has_on_left(b, c) != faces_up || has_on_left(c, a) != faces_up) return 0;
    const double height = dot(area_vector(widen(a), widen(b), widen(c)), widen(a) - widen(point));
    if (faces_up) return height > 0 ? 1 : 0;
    return height < 0 ? -1 : 0;
}

bool encloses(const Solid& solid, const ShellTable& table, Vec3 point) {
    int winding = 0;
    for_each_signed_triangle(solid, table, [&](const IndexTriple& corners, Index shell) {
        // Most faces can be rejected by one coordinate.
        const float a = solid.points[corners[0]].y;
        const float b = solid.points[corners[1]].y;
        const float c = solid.points[corners[2]].y;
        if ((a < point.y && b < point.y && c < point.y) || (a > point.y && b > point.y && c > point.y)) return;
        if (!table.shells[shell].sheet) winding += crossing_above(solid.points, corners, point);
    });
    return winding != 0;
}

RayCaster::RayCaster(std::span<const Vec3> points, std::span<const IndexTriple> triangles, Memory* memory)
    : points_(points), triangles_(triangles), tree_(boxes_of(points, triangles, memory), memory) {}

bool RayCaster::is_clear(const Ray& ray) const {
    const Vec3 inverse = safe_inverse(ray.direction);
    bool clear = true;
    tree_.search([&](const Aabb& box) { return meets(ray, inverse, box); },
                 [&](Index triangle) {
                     const auto [a, b, c] = triangles_[triangle];
                     return clear = !intersect(ray, points_[a], points_[b], points_[c]);
                 });
    return clear;
}

Vec3 RayCaster::safe_inverse(Vec3 direction) {
    const auto invert = [](float value) { return std::abs(value) < 1e-20F ? 1e20F : 1 / value; };
    return {invert(direction.x), invert(direction.y), invert(direction.z)};
}

}  // namespace sunder::detail
