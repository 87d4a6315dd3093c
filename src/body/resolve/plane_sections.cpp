#include "body/resolve/plane_sections.hpp"

#include "base/disjoint_sets.hpp"
#include "geometry/cut.hpp"
#include "geometry/influence_sums.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

namespace sunder::detail {
namespace {

struct ShellEdge {
    Edge edge;
    Index shell = 0;
};

/// The edges of the solid's caps and seams that lie in the plane.
Array<ShellEdge> edges_in_plane(const Solid& solid, const ShellTable& table, const Plane& plane, float tolerance,
                                Memory* scratch) {
    const auto lies_in_it = [&](Edge edge) {
        return std::abs(distance(plane, solid.points[edge.from])) <= tolerance &&
               std::abs(distance(plane, solid.points[edge.to])) <= tolerance;
    };
    Array<ShellEdge> edges(scratch);
    for (const Cap& cap : solid.caps) {
        const std::span<const Edge> outline = solid.edges_of(cap);
        if (!std::all_of(outline.begin(), outline.end(), lies_in_it)) continue;
        for (const Edge edge : outline) {
            edges.push_back({edge, cap.shell});
        }
    }
    for (const Seam& seam : solid.seams) {
        if (lies_in_it(seam.edge)) edges.push_back({seam.edge, table.shell_of(seam.source)});
    }
    return edges;
}

/// Groups one fragment's edges into loops, by the vertices that they share.
void add_loops(Index fragment, const Solid& solid, std::span<const ShellEdge> edges, Array<SectionLoop>& loops,
               Memory* scratch) {
    DisjointSets joined(count_of(solid.points), scratch);
    for (const ShellEdge& side : edges) {
        joined.join(side.edge.from, side.edge.to);
    }
    const Index first = count_of(loops);
    Array<Index> loop_of(solid.points.size(), no_index, scratch);
    Array<InfluenceSum> sums(scratch);
    for (const auto& [edge, shell] : edges) {
        Index& place = loop_of[joined.find(edge.from)];
        if (place == no_index) {
            place = count_of(sums);
            sums.emplace_back();
            loops.emplace_back(scratch);
        }
        SectionLoop& loop = loops[first + place];
        const std::array ends{solid.points[edge.from], solid.points[edge.to]};
        loop.fragment = fragment;
        loop.shell = shell;
        loop.sides.push_back(ends);
        loop.box.add(ends[0]);
        loop.box.add(ends[1]);
        loop.length += length(ends[1] - ends[0]);
        sums[place].add(solid.influences[edge.from], length(ends[1] - ends[0]));
        sums[place].add(solid.influences[edge.to], length(ends[1] - ends[0]));
    }
    for (Index i = 0; i < sums.size(); ++i) {
        loops[first + i].influence = sums[i].mean();
    }
}

bool has_end_on(const SectionLoop& loop, const SectionLoop& other, float tolerance) {
    const Aabb around = other.box.grown(tolerance);
    const auto is_on = [&](Vec3 end) { return around.contains(end) && other.distance_to(widen(end)) <= tolerance; };
    return std::any_of(loop.sides.begin(), loop.sides.end(),
                       [&](const std::array<Vec3, 2>& side) { return is_on(side[0]) || is_on(side[1]); });
}

/// Groups the loops into regions, and sets each loop's `region`.
Array<SectionRegion> gather_regions(std::span<SectionLoop> loops, float tolerance, Memory* scratch) {
    DisjointSets joined(count_of(loops), scratch);
    for (Index a = 0; a < loops.size(); ++a) {
        for (Index b = 0; b < loops.size(); ++b) {
            const bool may_touch = loops[a].shell == loops[b].shell && joined.find(a) != joined.find(b) &&
                                   loops[a].box.grown(tolerance).overlaps(loops[b].box);
            if (may_touch && has_end_on(loops[a], loops[b], tolerance)) joined.join(a, b);
        }
    }
    Array<Index> labels(scratch);
    Array<SectionRegion> regions(joined.label(labels), scratch);
    Array<InfluenceSum> sums(regions.size(), scratch);
    for (Index i = 0; i < loops.size(); ++i) {
        loops[i].region = labels[i];
        regions[labels[i]].shell = loops[i].shell;
        regions[labels[i]].box.add(loops[i].box);
        sums[labels[i]].add(loops[i].influence, loops[i].length);
    }
    for (Index i = 0; i < regions.size(); ++i) {
        regions[i].influence = sums[i].mean();
    }
    return regions;
}

}  // namespace

double SectionLoop::distance_to(Vec3d point) const {
    double smallest = std::numeric_limits<double>::max();
    for (const auto& [from, to] : sides) {
        smallest = std::min(smallest, distance_to_segment(point, widen(from), widen(to)));
    }
    return smallest;
}

PlaneSections::PlaneSections(const BodyData& body, std::span<const Index> fragments, const BspTree& slice,
                             Memory* scratch)
    : plane(slice.nodes[0].plane), loops(scratch), regions(scratch) {
    const ShellTable table = body.skinned_subject().table();
    const float tolerance = slice.min_thickness();
    const auto add = [&](Index id, const Solid& solid) {
        const Array<ShellEdge> edges = edges_in_plane(solid, table, plane, tolerance, scratch);
        if (!edges.empty()) add_loops(id, solid, edges, loops, scratch);
    };
    for (const Index id : fragments) {
        const Solid& solid = body.fragments.piece(id).solid;
        if (PlaneCut(solid, table, plane, scratch, tolerance).splits()) {
            add(id, PlaneCut(solid, table, plane, scratch).halves(scratch).front);
        } else {
            add(id, solid);
        }
    }
    regions = gather_regions(loops, 4 * tolerance, scratch);
}

bool PlaneSections::surrounds(Index region, Vec3 point) const {
    const PlaneProjection flat(plane.normal);
    const Vec2 place = flat(point);
    int winding = 0;
    for (const SectionLoop& loop : loops) {
        if (loop.region != region) continue;
        for (const auto& [start, end] : loop.sides) {
            const Vec2 from = flat(start);
            const Vec2 to = flat(end);
            const bool rises = to.y > place.y;
            if ((from.y > place.y) != rises && (orient2d(from, to, place) > 0) == rises) winding += rises ? 1 : -1;
        }
    }
    return winding != 0 && regions[region].box.grown(1e-4F).contains(point);
}

}  // namespace sunder::detail
