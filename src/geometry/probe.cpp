#include "geometry/probe.hpp"

#include "geometry/cut.hpp"

#include <algorithm>

namespace sunder::detail {
namespace {

/// A ray that misses a face by this much still hits it. Rounding leaves gaps between neighbouring fragments, and a ray
/// must not slip through them.
constexpr float max_gap = 2 * rounding_noise;

/// Whether a point in the cap's plane is inside its outline, by the nonzero winding rule.
bool covers(const Solid& solid, const Cap& cap, Vec3 point) {
    const PlaneProjection flat(cap.plane.normal);
    const Vec2 place = flat(point);
    int winding = 0;
    for (const Edge edge : solid.edges_of(cap)) {
        const Vec2 from = flat(solid.points[edge.from]);
        const Vec2 to = flat(solid.points[edge.to]);
        const bool rises = to.y > place.y;
        if ((from.y > place.y) != rises && (orient2d(from, to, place) > 0) == rises) winding += rises ? 1 : -1;
    }
    return winding != 0;
}

float distance_to_outline(const Solid& solid, const Cap& cap, Vec3 point) {
    float min_distance = Aabb::far;
    for (const Edge edge : solid.edges_of(cap)) {
        min_distance =
            std::min(min_distance, distance_to_segment(point, solid.points[edge.from], solid.points[edge.to]));
    }
    return min_distance;
}

float distance_to_triangle(Vec3 point, const std::array<Vec3, 3>& corners, Vec3 normal) {
    bool is_over = true;
    float min_distance = Aabb::far;
    for (std::size_t i = 0; i < 3; ++i) {
        const Vec3 to = corners[(i + 1) % 3];
        is_over = is_over && dot(area_vector(corners[i], to, point), normal) > 0;
        min_distance = std::min(min_distance, distance_to_segment(point, corners[i], to));
    }
    return is_over ? std::abs(dot(point - corners[0], normal)) : min_distance;
}

struct PlaneHit {
    float distance = 0;
    Vec3 point;
};

std::optional<PlaneHit> intersect_plane(const Ray& ray, Vec3d normal, double offset) {
    const double approach = -dot(normal, widen(ray.direction));
    if (std::abs(approach) < 1e-6) return std::nullopt;
    const double distance = (dot(normal, widen(ray.origin)) - offset) / approach;
    if (distance < 0 || distance > ray.max_distance) return std::nullopt;
    return PlaneHit{static_cast<float>(distance), narrow(widen(ray.origin) + widen(ray.direction) * distance)};
}

void cross_triangle(const std::array<Vec3, 3>& face, Index source, const ShellTable& table, const Ray& ray,
                    Array<Crossing>& found) {
    const Vec3d normal = unit(area_vector(widen(face[0]), widen(face[1]), widen(face[2])), Vec3d{});
    const std::optional<PlaneHit> hit = intersect_plane(ray, normal, dot(normal, widen(face[0])));
    if (!hit || distance_to_triangle(hit->point, face, narrow(normal)) > max_gap) return;
    const bool turns_round = table.of_source(source).sheet && dot(normal, widen(ray.direction)) > 0;
    found.push_back({hit->distance, narrow(turns_round ? -normal : normal), table.shell_of(source), source});
}

}  // namespace

void find_crossings(const Solid& solid, const ShellTable& table, const Ray& ray, Array<Crossing>& found) {
    // Classify the points against two planes that contain the ray. Most faces lie wholly to one side of one of them,
    // and are rejected by their outcodes.
    const Vec3 across = perpendicular(unit(ray.direction));
    const Vec3 up = unit(cross(ray.direction, across));
    Buffer<Sides> sides(solid.points.size(), found.get_allocator().resource());
    Buffer<Sides> above(solid.points.size(), found.get_allocator().resource());
    classify(solid.points, plane_through(ray.origin, across), 8 * rounding_noise, sides);
    classify(solid.points, plane_through(ray.origin, up), 8 * rounding_noise, above);
    for (std::size_t point = 0; point < sides.size(); ++point) {
        sides[point] = (sides[point] & ~side_on) | ((above[point] & ~side_on) << 2U);
    }

    for_each_skin_triangle(solid, [&](const IndexTriple& corners, Index source) {
        const auto [a, b, c] = corners;
        if ((sides[a] & sides[b] & sides[c]) != 0) return;
        cross_triangle({solid.points[a], solid.points[b], solid.points[c]}, source, table, ray, found);
    });

    for (const Cap& cap : solid.caps) {
        Sides common = ~Sides{0};
        for (const Edge edge : solid.edges_of(cap)) {
            common &= sides[edge.from];
        }
        if (common != 0) continue;
        const std::optional<PlaneHit> hit = intersect_plane(ray, widen(cap.plane.normal), cap.plane.offset);
        if (!hit) continue;
        if (covers(solid, cap, hit->point) || distance_to_outline(solid, cap, hit->point) <= max_gap) {
            found.push_back({hit->distance, cap.plane.normal, cap.shell});
        }
    }
}

void find_nearest_skin(const Solid& solid, Vec3 point, Nearest& nearest) {
    for_each_skin_triangle(solid, [&](const IndexTriple& points, Index /*source*/) {
        const std::array<Vec3, 3> corners{solid.points[points[0]], solid.points[points[1]], solid.points[points[2]]};
        if (gap_between(box_of(corners), {point, point}) >= nearest.distance) return;
        const Vec3 normal = unit(area_vector(corners[0], corners[1], corners[2]), Vec3{});
        const float distance = distance_to_triangle(point, corners, normal);
        if (distance < nearest.distance && normal != Vec3{}) nearest = {distance, normal, corners[0]};
    });
}

bool comes_within(const Solid& solid, const ShellTable& table, Vec3 point, float radius) {
    const auto is_near = [&](Vec3 corner) { return length(corner - point) <= radius; };
    if (std::any_of(solid.points.begin(), solid.points.end(), is_near)) return true;

    Nearest nearest{radius};
    find_nearest_skin(solid, point, nearest);
    if (nearest.distance < radius) return true;
    for (const Cap& cap : solid.caps) {
        const float height = distance(cap.plane, point);
        if (std::abs(height) > radius) continue;
        if (covers(solid, cap, point - cap.plane.normal * height)) return true;
        if (distance_to_outline(solid, cap, point) <= radius) return true;
    }
    return encloses(solid, table, point);
}

bool overlaps_box(const Solid& solid, const ShellTable& table, const Aabb& box, Memory* scratch) {
    const auto is_in = [&](Vec3 point) { return box.contains(point); };
    if (std::any_of(solid.points.begin(), solid.points.end(), is_in)) return true;
    return bounds(solid.points).overlaps(box) && !clip_behind(solid, table, planes_of(box), scratch).empty();
}

}  // namespace sunder::detail
