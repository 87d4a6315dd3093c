#include "repair/patch.hpp"

#include "geometry/bvh.hpp"
#include "geometry/triangulate.hpp"
#include "math/pair_map.hpp"

#include <algorithm>
#include <limits>
#include <utility>

namespace sunder::detail {
namespace {

constexpr double infinite_cost = std::numeric_limits<double>::max();

/// A triangle with two corners at one point closes nothing, and is left out.
void add_triangle(Patch& patch, const IndexTriple& points, Vec3 normal) {
    if (points[0] != points[1] && points[1] != points[2] && points[2] != points[0]) patch.push_back({points, normal});
}

void add_triangle(Patch& patch, const IndexTriple& points, std::span<const Vec3> positions) {
    add_triangle(patch, points, narrow(unit(area_vector(positions, points))));
}

void add_loop(Loops& loops, std::span<const Index> loop) {
    append(loops.points, loop);
    loops.starts.push_back(count_of(loops.points));
}

float max_distance(const Plane& plane, std::span<const Vec3> positions, std::span<const Index> loop) {
    float farthest = 0;
    for (const Index point : loop) {
        farthest = std::max(farthest, std::abs(distance(plane, positions[point])));
    }
    return farthest;
}

/// A triangle's area, and a little for its edges, so that of two patches in one plane the one with no slivers wins.
double cost_of(Vec3d a, Vec3d b, Vec3d c, Vec3d area) {
    return length(area) + 1e-3 * (length_squared(a - b) + length_squared(b - c) + length_squared(c - a));
}

}  // namespace

PatchMeasure measure_patch(std::span<const Vec3> positions, std::span<const PatchTriangle> patch) {
    PatchMeasure measure;
    for (const PatchTriangle& triangle : patch) {
        const Vec3d area = area_vector(positions, triangle.points);
        measure.area += length(area) / 2;
        measure.volume += dot(area, widen(positions[triangle.points[0]])) / 6;
    }
    return measure;
}

Array<Opening> find_openings(std::span<const Vec3> positions, const Loops& loops, Memory* scratch) {
    Array<Vec3d> areas(scratch);
    Array<Aabb> boxes(loops.count(), scratch);
    Array<std::pair<double, Index>> largest_first(scratch);
    for (Index loop = 0; loop < loops.count(); ++loop) {
        areas.push_back(area_vector(positions, loops[loop]));
        for (const Index point : loops[loop]) {
            boxes[loop].add(positions[point]);
        }
        largest_first.emplace_back(-length(areas[loop]), loop);
    }
    std::sort(largest_first.begin(), largest_first.end());

    const Bvh tree(boxes, scratch);
    Array<std::uint8_t> is_taken(loops.count(), 0, scratch);
    Array<Opening> openings(scratch);
    for (const auto& entry : largest_first) {
        const Index outer = entry.second;
        if (std::exchange(is_taken[outer], 1) != 0) continue;
        const Plane plane = plane_through(positions[loops[outer][0]], narrow(unit(areas[outer])));
        Opening& opening = openings.emplace_back(scratch);
        add_loop(opening.loops, loops[outer]);
        opening.area = areas[outer];
        opening.box = boxes[outer];
        opening.warp = max_distance(plane, positions, loops[outer]);

        const float tolerance = 1e-3F * opening.box.diagonal();
        const Aabb around = opening.box.grown(tolerance);
        tree.for_each_overlap(around, [&](Index loop) {
            if (is_taken[loop] != 0 || dot(unit(areas[loop]), widen(plane.normal)) > -0.9) return;
            if (!around.contains(boxes[loop]) || max_distance(plane, positions, loops[loop]) > tolerance) return;
            is_taken[loop] = 1;
            add_loop(opening.loops, loops[loop]);
        });
    }
    return openings;
}

Patch make_flat_lid(std::span<const Vec3> positions, const Opening& opening, Memory* scratch) {
    const Vec3 normal = narrow(unit(opening.area));
    const Vec3 across = perpendicular(normal);
    const Vec3 up = cross(normal, across);
    Array<Vec3> flat(scratch);
    Array<Edge> outline(scratch);
    for (Index loop = 0; loop < opening.loops.count(); ++loop) {
        for (const Index point : opening.loops[loop]) {
            outline.push_back({count_of(flat), count_of(flat) + 1});
            flat.push_back({dot(positions[point], across), dot(positions[point], up), 0});
        }
        outline.back().to = opening.loops.starts[loop];
    }
    PlainArray<IndexTriple> triangles(scratch);
    triangulate(flat, outline, {0, 0, 1}, triangles, scratch);
    const std::span<const Index> points = opening.loops.points;
    Patch patch(scratch);
    for (const auto [a, b, c] : triangles) {
        add_triangle(patch, {points[a], points[b], points[c]}, normal);
    }
    return patch;
}

bool is_crumpled(std::span<const Vec3> positions, const Patch& flat_lid) {
    double forward = 0;
    double backward = 0;
    for (const PatchTriangle& triangle : flat_lid) {
        const double area = dot(area_vector(positions, triangle.points), widen(triangle.normal));
        (area > 0 ? forward : backward) += std::abs(area);
    }
    return backward > 1e-3 * forward;
}

// Dynamic programming, after Barequet and Sharir, "Filling gaps in the boundary of a polyhedron", 1995. The best lid
// for the stretch of the loop from `first` to `last` is one triangle on that chord, and the best lids on either side.
Patch make_bent_lid(std::span<const Vec3> positions, std::span<const Index> loop, std::span<const Vec3> skin_normals,
                    Memory* scratch) {
    const std::size_t count = loop.size();
    const auto triangle_cost = [&](std::size_t first, std::size_t apex, std::size_t last) {
        const Vec3d a = widen(positions[loop[first]]);
        const Vec3d b = widen(positions[loop[apex]]);
        const Vec3d c = widen(positions[loop[last]]);
        const Vec3d area = area_vector(a, b, c);
        const double size = length(area);
        const auto folds_at = [&](std::size_t from, std::size_t to) {
            return (from + 1) % count == to && dot(area, widen(skin_normals[from])) < -0.9 * size;
        };
        constexpr double fold_penalty = 20;
        const bool folds = folds_at(first, apex) || folds_at(apex, last) || folds_at(last, first);
        return cost_of(a, b, c, area) + (folds ? fold_penalty * size : 0);
    };

    Array<double> costs(count * count, 0, scratch);
    Array<Index> apexes(count * count, 0, scratch);
    for (std::size_t span = 2; span < count; ++span) {
        for (std::size_t first = 0, last = span; last < count; ++first, ++last) {
            double& best = costs[first * count + last] = infinite_cost;
            for (std::size_t apex = first + 1; apex < last; ++apex) {
                const double sides = costs[first * count + apex] + costs[apex * count + last];
                const double cost = sides < best ? sides + triangle_cost(first, apex, last) : infinite_cost;
                if (cost >= best) continue;
                best = cost;
                apexes[first * count + last] = static_cast<Index>(apex);
            }
        }
    }

    Patch patch(scratch);
    Array<Edge> chords(1, {0, count_of(loop) - 1}, scratch);
    while (!chords.empty()) {
        const auto [first, last] = chords.back();
        chords.pop_back();
        if (last - first < 2) continue;
        const Index apex = apexes[first * count + last];
        add_triangle(patch, {loop[first], loop[apex], loop[last]}, positions);
        chords.insert(chords.end(), {{first, apex}, {apex, last}});
    }
    return patch;
}

// A shortest path through a grid, after Fuchs, Kedem and Uselton, "Optimal surface reconstruction from planar
// contours", 1977. From the nearest pair of points, each step goes forward on one loop or backward on the other.
Patch make_band(std::span<const Vec3> positions, std::span<const Index> loop, std::span<const Index> other,
                Memory* scratch) {
    const std::size_t rows = loop.size();
    const std::size_t columns = other.size();
    std::pair<float, std::size_t> nearest{Aabb::far, 0};
    for (std::size_t pair = 0; pair < rows * columns; ++pair) {
        const Vec3 gap = positions[loop[pair / columns]] - positions[other[pair % columns]];
        nearest = std::min(nearest, {length_squared(gap), pair});
    }
    const auto own = [&](std::size_t row) { return loop[(nearest.second / columns + row) % rows]; };
    const auto far = [&](std::size_t column) { return other[(nearest.second + columns - column) % columns]; };
    const auto row_step = [&](std::size_t row, std::size_t column) {
        return IndexTriple{own(row - 1), own(row), far(column)};
    };
    const auto column_step = [&](std::size_t row, std::size_t column) {
        return IndexTriple{far(column), far(column - 1), own(row)};
    };
    const auto step_cost = [&](const IndexTriple& points) {
        const auto at = [&](std::size_t i) { return widen(positions[points[i]]); };
        // Long edges count for much here, or two fans would beat a band between loops that are far apart.
        return length(at(2) - at(0)) + length(at(2) - at(1));
    };

    Array<double> costs((rows + 1) * (columns + 1), 0, scratch);
    Array<std::uint8_t> came_by_row(costs.size(), 0, scratch);
    for (std::size_t cell = 1; cell < costs.size(); ++cell) {
        const std::size_t row = cell / (columns + 1);
        const std::size_t column = cell % (columns + 1);
        const double by_row = row > 0 ? costs[cell - columns - 1] + step_cost(row_step(row, column)) : infinite_cost;
        const double by_column = column > 0 ? costs[cell - 1] + step_cost(column_step(row, column)) : infinite_cost;
        costs[cell] = std::min(by_row, by_column);
        came_by_row[cell] = by_row <= by_column ? 1 : 0;
    }

    Patch patch(scratch);
    for (std::size_t row = rows, column = columns; row + column > 0;) {
        const bool by_row = came_by_row[row * (columns + 1) + column] != 0;
        add_triangle(patch, by_row ? row_step(row--, column) : column_step(row, column--), positions);
    }
    return patch;
}

Patch make_pocket(Soup& soup, const Opening& opening, const Patch& lid, float depth, float inset, Memory* scratch) {
    const Vec3 normal = narrow(unit(opening.area));
    PairMap sunk(opening.loops.points.size(), scratch);
    for (Index index = 0; index < opening.loops.count(); ++index) {
        const std::span<const Index> loop = opening.loops[index];
        for (std::size_t i = 0; i < loop.size(); ++i) {
            const Vec3 here = soup.positions[loop[i]];
            const Vec3 before = here - soup.positions[loop[(i + loop.size() - 1) % loop.size()]];
            const Vec3 after = soup.positions[loop[(i + 1) % loop.size()]] - here;
            const Vec3 inward = unit(cross(normal, unit(before) + unit(after)), Vec3{});
            const float step = std::min(inset, 0.25F * std::min(length(before), length(after)));
            sunk.at(loop[i], 0) = soup.add_position(here + inward * step - normal * depth, loop[i]);
        }
    }
    Patch patch(scratch);
    for (const PatchTriangle& triangle : lid) {
        const auto [a, b, c] = triangle.points;
        patch.push_back({{sunk.at(a, 0), sunk.at(b, 0), sunk.at(c, 0)}, triangle.normal});
    }
    for (Index index = 0; index < opening.loops.count(); ++index) {
        Index from = opening.loops[index].back();
        for (const Index to : opening.loops[index]) {
            const Index low_from = sunk.at(from, 0);
            const Index low_to = sunk.at(to, 0);
            add_triangle(patch, {from, to, low_to}, soup.positions);
            add_triangle(patch, {from, low_to, low_from}, soup.positions);
            from = to;
        }
    }
    return patch;
}

}  // namespace sunder::detail
