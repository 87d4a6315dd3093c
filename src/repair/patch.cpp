#include "repair/patch.hpp"

#include "geometry/bvh.hpp"
#include "geometry/triangulate.hpp"

#include <algorithm>
#include <utility>

namespace sunder::detail {
namespace {

struct Opening {
    Plane plane;
    Aabb box;
    bool filled = false;
};

bool lies_in(const Plane& plane, std::span<const Vec3> positions, std::span<const Index> loop, float tolerance) {
    const auto is_coplanar = [&](Index point) { return std::abs(distance(plane, positions[point])) <= tolerance; };
    return std::all_of(loop.begin(), loop.end(), is_coplanar);
}

/// A loop need not be planar, so it is projected along `normal` and triangulated in 2D.
void fill_together(std::span<const Vec3> positions, const Loops& loops, std::span<const Index> chosen, Vec3 normal,
                   Array<PatchTriangle>& patches, Memory* scratch) {
    const Vec3 across = perpendicular(normal);
    const Vec3 up = cross(normal, across);
    Array<Vec3> flat(scratch);
    Array<Index> point_of(scratch);
    Array<Edge> outline(scratch);
    for (const Index loop : chosen) {
        const Index first = count_of(flat);
        for (const Index point : loops[loop]) {
            outline.push_back({count_of(flat), count_of(flat) + 1});
            flat.push_back({dot(positions[point], across), dot(positions[point], up), 0});
            point_of.push_back(point);
        }
        outline.back().to = first;
    }
    PlainArray<IndexTriple> triangles(scratch);
    triangulate(flat, outline, {0, 0, 1}, triangles, scratch);
    for (const auto [a, b, c] : triangles) {
        const IndexTriple points{point_of[a], point_of[b], point_of[c]};
        const bool collapsed = points[0] == points[1] || points[1] == points[2] || points[2] == points[0];
        if (!collapsed) patches.push_back({points, normal});
    }
}

}  // namespace

PatchEstimate estimate_patches(std::span<const Vec3> positions, const Loops& loops) {
    PatchEstimate estimate;
    for (Index loop = 0; loop < loops.count(); ++loop) {
        Vec3d middle;
        for (const Index point : loops[loop]) {
            middle += widen(positions[point]);
        }
        middle = middle / static_cast<double>(loops[loop].size());
        Vec3d from = widen(positions[loops[loop].back()]);
        for (const Index point : loops[loop]) {
            const Vec3d to = widen(positions[point]);
            const Vec3d area = area_vector(middle, from, to);
            estimate.area += length(area) / 2;
            estimate.volume += dot(area, middle) / 6;
            from = to;
        }
    }
    return estimate;
}

void fill_loops(std::span<const Vec3> positions, const Loops& loops, Array<PatchTriangle>& patches, Memory* scratch) {
    Array<Opening> openings(loops.count(), scratch);
    Array<Aabb> boxes(scratch);
    Array<std::pair<double, Index>> largest_first(scratch);
    for (Index loop = 0; loop < loops.count(); ++loop) {
        const Vec3d area = area_vector(positions, loops[loop]);
        openings[loop].plane = plane_through(positions[loops[loop][0]], narrow(unit(area)));
        for (const Index point : loops[loop]) {
            openings[loop].box.add(positions[point]);
        }
        boxes.push_back(openings[loop].box);
        largest_first.emplace_back(-length(area), loop);
    }
    std::sort(largest_first.begin(), largest_first.end());

    const Bvh tree(boxes, scratch);
    Array<Index> chosen(scratch);
    for (const auto& entry : largest_first) {
        Opening& outer = openings[entry.second];
        if (std::exchange(outer.filled, true)) continue;
        chosen.assign(1, entry.second);
        const float tolerance = 1e-3F * outer.box.diagonal();
        const Aabb around = outer.box.grown(tolerance);
        tree.for_each_overlap(around, [&](Index loop) {
            Opening& inner = openings[loop];
            if (inner.filled || dot(inner.plane.normal, outer.plane.normal) > -0.9F || !around.contains(inner.box))
                return;
            if (!lies_in(outer.plane, positions, loops[loop], tolerance)) return;
            inner.filled = true;
            chosen.push_back(loop);
        });
        fill_together(positions, loops, chosen, outer.plane.normal, patches, scratch);
    }
}

}  // namespace sunder::detail
