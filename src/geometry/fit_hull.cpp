// A hull is fitted in three steps. Points that are too nearly flat are thickened. Quickhull then runs up to the budget
// of points. If that leaves some points too far outside, the corners are pushed outward until it does not.
#include "geometry/fit_hull.hpp"

#include "base/buffer.hpp"
#include "geometry/convex_cell.hpp"
#include "geometry/fan.hpp"
#include "geometry/measure.hpp"
#include "geometry/outline.hpp"
#include "math/kernels.hpp"
#include "math/portable.hpp"

#include <algorithm>
#include <cassert>

namespace sunder::detail {
namespace {

/// The "walls" that the hull should stay behind: those planes of its caps and seams that have the whole solid behind
/// them.
Array<Plane> find_walls(const Solid& solid, Memory* scratch) {
    Array<Plane> walls(scratch);
    const auto consider = [&](const Plane& plane) {
        if (std::find(walls.rbegin(), walls.rend(), plane) == walls.rend()) walls.push_back(plane);
    };
    for (const Cap& cap : solid.caps) {
        if (cap.kind != CapKind::hole) consider(cap.plane);
    }
    for (const Seam& seam : solid.seams) {
        consider(seam.plane);
    }
    Array<Sides> sides(solid.points.size(), scratch);
    std::erase_if(walls,
                  [&](const Plane& wall) { return (classify(solid.points, wall, 1e-4F, sides) & side_front) != 0; });
    return walls;
}

/// Cuts leave every point behind every cap, but pieces that were glued together need not be so.
bool has_concave_cap(const Solid& solid, Memory* scratch) {
    Buffer<Sides> sides(solid.points.size(), scratch);
    return std::ranges::any_of(solid.caps, [&](const Cap& cap) {
        return (classify(solid.points, cap.plane, 20 * rounding_noise, sides) & side_front) != 0;
    });
}

/// Projects points back behind the walls. Leaving one wall can cross another, so this takes a few rounds.
void confine(std::span<Vec3> points, std::span<const Plane> walls) {
    for (Vec3& point : points) {
        bool moved = true;
        for (int round = 0; round < 8 && moved; ++round) {
            moved = false;
            for (const Plane& wall : walls) {
                const float height = distance(wall, point);
                if (height <= rounding_noise) continue;
                point = point - wall.normal * height;
                moved = true;
            }
        }
    }
}

/// Along each axis on which the points are too thin, replaces every point with two that are offset either way.
Array<Vec3> thickened(std::span<const Vec3> points, const Spread& spread, float thickness, Memory* scratch) {
    Array<Vec3> thick(points.begin(), points.end(), scratch);
    for (std::size_t axis = 0; axis < 3; ++axis) {
        if (spread.extents[axis] >= thickness) continue;
        const Vec3 step = spread.axes[axis] * ((thickness - spread.extents[axis] / 2) / 2);
        const std::size_t count = thick.size();
        for (std::size_t i = 0; i < count; ++i) {
            thick.push_back(thick[i] + step);
            thick[i] = thick[i] - step;
        }
    }
    return thick;
}

LimitedHull hull_of(std::span<const Vec3> points, const Spread& spread, const HullFit& fit, Memory* scratch) {
    // The tolerance must be small compared with the thickness too, or a thin plate would lose its corners.
    const float tolerance = std::min({0.012F * spread.extents[0], 0.04F * spread.extents[2], fit.max_excess});
    return quickhull(points, spread, {fit.max_points, fit.exact ? 0 : tolerance}, scratch);
}

/// The hull's corners, with those of each face that leaves points too far outside moved outward. Empty if no face does.
Array<Vec3> pushed_corners(const Polytope& hull, std::span<const Vec3> points, float max_excess, Memory* scratch) {
    const Array<Plane> planes = supporting_planes(hull, scratch);
    Array<Index> farthest(points.size(), scratch);
    Array<float> heights(points.size(), scratch);
    farthest_planes(points, planes, farthest, heights);

    Array<float> pushes(planes.size(), 0, scratch);
    for (std::size_t i = 0; i < points.size(); ++i) {
        if (heights[i] > max_excess)
            pushes[farthest[i]] = std::max(pushes[farthest[i]], heights[i] - 0.7F * max_excess);
    }
    Array<Vec3> corners(scratch);
    for (std::size_t face = 0; face < planes.size(); ++face) {
        if (pushes[face] == 0) continue;
        if (corners.empty()) append(corners, hull.points);
        for (const Index corner : hull.triangles[face]) {
            const float lacking = pushes[face] - dot(corners[corner] - hull.points[corner], planes[face].normal);
            corners[corner] += planes[face].normal * std::max(lacking, 0.0F);
        }
    }
    return corners;
}

/// An oriented bounding box, along the axes of the points' spread.
Polytope oriented_box_around(std::span<const Vec3> points, Memory* scratch) {
    const auto [x, y, z] = find_spread(points).axes;
    Aabb local_box;
    for (const Vec3 point : points) {
        local_box.add(Vec3{dot(point, x), dot(point, y), dot(point, z)});
    }
    std::array<Vec3, 8> corners = corners_of(local_box);
    for (Vec3& corner : corners) {
        corner = x * corner.x + y * corner.y + z * corner.z;
    }
    return quickhull(corners, find_spread(corners), {}, scratch).polytope;
}

/// For a shape that is too round for the budget of points. No hull with its corners on the surface can contain it, so
/// the corners are moved outside.
void inflate(Polytope& hull, std::span<const Vec3> points, std::span<const Plane> walls, const HullFit& fit,
             Memory* scratch) {
    constexpr int rounds_within_walls = 24;
    for (int round = 0; round < 2 * rounds_within_walls; ++round) {
        Array<Vec3> corners = pushed_corners(hull, points, fit.max_excess, scratch);
        if (corners.empty()) return;
        if (round < rounds_within_walls) confine(corners, walls);
        LimitedHull grown = quickhull(corners, find_spread(corners), {}, scratch);
        if (!grown.polytope.points.empty()) hull = std::move(grown.polytope);
    }
    // Around a thin disc, a few corners may never converge. The last resort is a box.
    if (!pushed_corners(hull, points, 2 * fit.max_excess, scratch).empty()) hull = oriented_box_around(points, scratch);
}

}  // namespace

Polytope fit_hull(std::span<const Vec3> points, const Solid& solid, const HullFit& fit, Memory* scratch) {
    assert(!points.empty());
    Spread spread = find_spread(points);
    Array<Vec3> thick(scratch);
    if (*std::min_element(spread.extents.begin(), spread.extents.end()) < fit.min_thickness) {
        thick = thickened(points, spread, fit.min_thickness, scratch);
        Array<Vec3> confined(thick, scratch);
        confine(confined, find_walls(solid, scratch));
        // If the walls are closer together than the minimum thickness, having volume matters more than not overlapping.
        if (find_spread(confined).extents[2] > fit.min_thickness / 4) thick.swap(confined);
        // Confining points between walls that meet at a sharp corner can pull a thick sheet's hull away from that
        // corner, so the original points are added back.
        if (fit.min_thickness > fit.max_excess) append(thick, points);
        points = thick;
        spread = find_spread(points);
    }
    LimitedHull hull = hull_of(points, spread, fit, scratch);
    if (hull.excess > fit.max_excess) inflate(hull.polytope, points, find_walls(solid, scratch), fit, scratch);
    return std::move(hull.polytope);
}

Polytope own_hull(const Solid& connected, double volume, const HullFit& fit, Memory* memory) {
    const std::span<const Vec3> points = connected.points;
    Polytope hull(memory);
    const bool has_skin = !connected.triangles.empty() || !connected.polygons.empty();
    const bool has_holes = std::ranges::count(connected.caps, CapKind::hole, &Cap::kind) > 0;
    if (has_skin || has_holes || points.size() > fit.max_points) return hull;
    // A convex shape is at least twice as thick as its volume over its area, and its area is at most that of its AABB.
    const Vec3 size = bounds(points).size();
    if (volume <= fit.min_thickness * (size.x * size.y + size.y * size.z + size.z * size.x)) return hull;
    if (has_bent_edge(connected, memory) || has_concave_cap(connected, memory)) return hull;

    hull.triangles.reserve(2 * points.size());
    for (const Cap& cap : connected.caps) {
        FanRoom room;
        const auto fan = find_fan(points, connected.edges_of(cap), cap.plane.normal, room);
        if (fan.empty()) return Polytope(memory);
        for (const IndexTriple& triangle : fan) {
            hull.triangles.push_back(triangle);
        }
    }
    // By Euler's formula, a closed triangulation of n points has 2 n - 4 triangles.
    if (hull.triangles.size() + 4 != 2 * points.size()) return Polytope(memory);
    hull.points.assign(points.begin(), points.end());
    return hull;
}

std::array<Vec3, outermost_count> outermost_points(std::span<const Vec3> points) {
    std::array<Vec3, outermost_count> directions;
    spread_over_sphere(directions);
    const Vec3 size = bounds(points).grown(rounding_noise).size();
    for (Vec3& direction : directions) {
        direction = {direction.x / size.x, direction.y / size.y, direction.z / size.z};
    }
    std::array<Index, outermost_count> supports{};
    support_points(points, directions, supports);
    std::array<Vec3, outermost_count> outermost;
    std::transform(supports.begin(), supports.end(), outermost.begin(), [&](Index i) { return points[i]; });
    return outermost;
}

Array<Plane> supporting_planes(const Polytope& hull, Memory* scratch) {
    Array<Vec3> normals(hull.triangles.size(), scratch);
    for (std::size_t face = 0; face < hull.triangles.size(); ++face) {
        normals[face] = narrow(unit(area_vector(hull.points, hull.triangles[face])));
    }
    Array<Index> supports(normals.size(), scratch);
    support_points(hull.points, normals, supports);

    Array<Plane> planes(hull.triangles.size(), scratch);
    for (std::size_t face = 0; face < planes.size(); ++face) {
        planes[face] = plane_through(hull.points[supports[face]], normals[face]);
    }
    return planes;
}

double shared_volume(const Polytope& a, const Polytope& b, Memory* scratch) {
    if (!bounds(a.points).overlaps(bounds(b.points))) return 0;
    const bool a_is_smaller = volume_of(a) < volume_of(b);
    const Polytope& small = a_is_smaller ? a : b;

    // The tetrahedron from the middle to each face gets four samples, at depths that each stand for a quarter of its
    // volume.
    constexpr std::array<float, 4> depths{0.5F, 0.72F, 0.855F, 0.957F};
    const Vec3 middle = mean_of(small.points);
    Array<Vec3> samples(scratch);
    Array<float> volumes(scratch);
    for (const IndexTriple& triangle : small.triangles) {
        const std::array<Vec3, 3> arms{small.points[triangle[0]] - middle, small.points[triangle[1]] - middle,
                                       small.points[triangle[2]] - middle};
        const Vec3 center = (arms[0] + arms[1] + arms[2]) / 3;
        for (std::size_t depth = 0; depth < depths.size(); ++depth) {
            const Vec3 aim = depth == 0 ? center : lerp(center, arms[depth - 1], 0.5F);
            samples.push_back(middle + aim * depths[depth]);
            volumes.push_back(dot(arms[0], cross(arms[1], arms[2])) / 24);
        }
    }
    Array<Index> farthest(samples.size(), scratch);
    Array<float> heights(samples.size(), scratch);
    farthest_planes(samples, supporting_planes(a_is_smaller ? b : a, scratch), farthest, heights);

    double shared = 0;
    for (std::size_t i = 0; i < samples.size(); ++i) {
        if (heights[i] < 0) shared += volumes[i];
    }
    return shared;
}

}  // namespace sunder::detail
