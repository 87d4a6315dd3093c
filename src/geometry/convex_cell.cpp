#include "geometry/convex_cell.hpp"

#include "base/buffer.hpp"
#include "geometry/outline.hpp"
#include "geometry/triangulate.hpp"
#include "math/kernels.hpp"
#include "math/pair_map.hpp"

#include <algorithm>
#include <cassert>
#include <utility>

namespace sunder::detail {
namespace {

/// Merges coplanar triangles by flood fill, and returns each face's outline. Faces grow from the largest triangles
/// first, since their planes are the most accurate.
Loops find_faces(const Polytope& hull, float tolerance, Memory* scratch) {
    PairMap triangle_of_edge(3 * hull.triangles.size(), scratch);
    Array<std::pair<double, Index>> by_area(scratch);
    for (Index triangle = 0; triangle < hull.triangles.size(); ++triangle) {
        const IndexTriple& corners = hull.triangles[triangle];
        for (std::size_t i = 0; i < 3; ++i) {
            triangle_of_edge.at(corners[i], corners[(i + 1) % 3]) = triangle;
        }
        by_area.emplace_back(-length_squared(area_vector(hull.points, corners)), triangle);
    }
    std::sort(by_area.begin(), by_area.end());

    Loops faces(scratch);
    Array<Index> seed_of(hull.triangles.size(), no_index, scratch);
    Array<Index> members(scratch);
    Array<Edge> outline(scratch);
    for (const auto& entry : by_area) {
        const Index seed = entry.second;
        if (seed_of[seed] != no_index) continue;
        const Vec3d normal = unit(area_vector(hull.points, hull.triangles[seed]));
        const Vec3d origin = widen(hull.points[hull.triangles[seed][0]]);
        const auto is_coplanar = [&](Index point) {
            return std::abs(dot(widen(hull.points[point]) - origin, normal)) <= tolerance;
        };
        seed_of[seed] = seed;
        members.assign(1, seed);
        outline.clear();
        for (std::size_t next = 0; next < members.size(); ++next) {
            const IndexTriple corners = hull.triangles[members[next]];
            for (std::size_t i = 0; i < 3; ++i) {
                const Index neighbour = triangle_of_edge.at(corners[(i + 1) % 3], corners[i]);
                const IndexTriple& other = hull.triangles[neighbour];
                if (seed_of[neighbour] == no_index && std::all_of(other.begin(), other.end(), is_coplanar)) {
                    seed_of[neighbour] = seed;
                    members.push_back(neighbour);
                }
                if (seed_of[neighbour] != seed) outline.push_back({corners[i], corners[(i + 1) % 3]});
            }
        }
        const Loops loops = chain_loops(outline, scratch);
        for (Index loop = 0; loop < loops.count(); ++loop) {
            append(faces.points, loops[loop]);
            faces.starts.push_back(count_of(faces.points));
        }
    }
    return faces;
}

}  // namespace

Solid make_cell(std::span<const Vec3> points, float tolerance, Memory* scratch) {
    Solid cell(scratch);
    const Spread spread = find_spread(points);
    if (spread.extents[2] <= 4 * tolerance) return cell;
    const Polytope hull = quickhull(points, spread, {}, scratch).polytope;
    const Loops faces = find_faces(hull, tolerance, scratch);

    // A point on fewer than three faces lies along an edge, and is no corner.
    Array<Index> face_counts(hull.points.size(), 0, scratch);
    for (const Index point : faces.points) {
        ++face_counts[point];
    }
    Array<Index> remap(hull.points.size(), no_index, scratch);
    for (Index point = 0; point < hull.points.size(); ++point) {
        if (face_counts[point] < 3) continue;
        remap[point] = count_of(cell.points);
        cell.points.push_back(hull.points[point]);
    }

    Array<Index> corners(scratch);
    for (Index face = 0; face < faces.count(); ++face) {
        corners.clear();
        for (const Index point : faces[face]) {
            if (remap[point] != no_index) corners.push_back(remap[point]);
        }
        if (corners.size() < 3) continue;
        const Vec3 normal = narrow(unit(area_vector(cell.points, corners)));
        cell.caps.push_back(
            {plane_through(cell.points[corners[0]], normal), 0, count_of(cell.cap_edges), count_of(corners)});
        for (std::size_t i = 0; i < corners.size(); ++i) {
            cell.cap_edges.push_back({corners[i], corners[(i + 1) % corners.size()]});
        }
    }
    if (cell.caps.size() < 4) return Solid(scratch);
    return cell;
}

bool has_bent_edge(const Solid& cell, Memory* scratch) {
    Buffer<Index> face_counts(cell.points.size(), 0, scratch);
    for (const Edge edge : cell.cap_edges) {
        ++face_counts[edge.from];
    }
    return std::find(face_counts.begin(), face_counts.end(), 2U) != face_counts.end();
}

Polytope triangulate_cell(const Solid& cell, Memory* scratch) {
    if (has_bent_edge(cell, scratch)) {
        LimitedHull hull = quickhull(cell.points, find_spread(cell.points), {}, scratch);
        if (!hull.polytope.points.empty()) return std::move(hull.polytope);
    }
    Polytope polytope(scratch);
    append(polytope.points, cell.points);
    for (const Cap& cap : cell.caps) {
        triangulate(cell.points, cell.edges_of(cap), cap.plane.normal, polytope.triangles, scratch);
    }
    return polytope;
}

Array<Plane> planes_of_cell(const Solid& cell, Memory* scratch) {
    Array<Plane> planes(scratch);
    planes.reserve(cell.caps.size());
    for (const Cap& cap : cell.caps) {
        planes.push_back(cap.plane);
    }
    return planes;
}

float max_signed_distance(std::span<const Vec3> points, std::span<const Plane> planes, Memory* scratch) {
    assert(!points.empty());
    Array<Index> farthest(points.size(), scratch);
    Array<float> heights(points.size(), scratch);
    farthest_planes(points, planes, farthest, heights);
    return *std::max_element(heights.begin(), heights.end());
}

}  // namespace sunder::detail
