#include "bake/sample.hpp"

#include "math/kernels.hpp"

#include <algorithm>
#include <utility>

namespace sunder::detail {
namespace {

/// Each edge once, of all faces or, of very many, of some.
Array<Edge> list_edges(const Solid& solid, Memory* scratch) {
    Array<Edge> edges(scratch);
    const std::size_t stride = 1 + solid.triangles.size() / (2 * sample_size);
    const auto add = [&](Index from, Index to) {
        if (from < to) edges.push_back({from, to});
    };
    for (std::size_t i = 0; i < solid.triangles.size(); i += stride) {
        const auto [a, b, c] = solid.triangles[i].points;
        add(a, b);
        add(b, c);
        add(c, a);
    }
    for (std::size_t i = 0; i < solid.polygons.size(); i += stride) {
        Index from = solid.corners_of(solid.polygons[i]).back().point;
        for (const Corner& corner : solid.corners_of(solid.polygons[i])) {
            add(std::exchange(from, corner.point), corner.point);
        }
    }
    for (std::size_t i = 0; i < solid.cap_edges.size(); i += stride) {
        add(solid.cap_edges[i].from, solid.cap_edges[i].to);
    }
    for (std::size_t i = 0; i < solid.seams.size(); i += stride) {
        add(solid.seams[i].edge.to, solid.seams[i].edge.from);
    }
    return edges;
}

/// Long edges say most about a section, so each run of edges gives its longest.
void take_longest(std::span<const Edge> edges, std::span<const Vec3> ends, Sample& sample) {
    const std::size_t count = std::min(edges.size(), 2 * sample_size);
    for (std::size_t run = 0; run < count; ++run) {
        std::pair<float, Edge> longest{-1, {}};
        for (std::size_t i = run * edges.size() / count; i < (run + 1) * edges.size() / count; ++i) {
            const float squared = length_squared(ends[edges[i].to] - ends[edges[i].from]);
            if (squared > longest.first) longest = {squared, edges[i]};
        }
        sample.edge_starts.push_back(ends[longest.second.from]);
        sample.edge_ends.push_back(ends[longest.second.to]);
    }
}

void take_large_faces(const Piece& piece, Sample& sample) {
    const Solid& solid = piece.solid;
    if (solid.points.size() > 4 * sample_size) return;
    const float least_area = 0.003F * length_squared(bounds(piece.hull.points).size());
    for_each_skin_triangle(solid, [&](const IndexTriple& corners, Index /*source*/) {
        const auto [a, b, c] = corners;
        const Vec3 area = area_vector(solid.points[a], solid.points[b], solid.points[c]);
        if (length_squared(area) < least_area * least_area) return;
        sample.face_centers.push_back((solid.points[a] + solid.points[b] + solid.points[c]) / 3);
        sample.face_areas.push_back(area);
    });
}

}  // namespace

Sample::Sample(const Piece& piece, Memory* scratch)
    : points(scratch), edge_starts(scratch), edge_ends(scratch), face_centers(scratch), face_areas(scratch) {
    const Solid& solid = piece.solid;
    const std::size_t count = std::min(solid.points.size(), sample_size);
    if (count < solid.points.size()) append(points, piece.hull.points);
    for (std::size_t i = 0; i < count; ++i) {
        points.push_back(solid.points[i * solid.points.size() / count]);
    }
    take_longest(list_edges(solid, scratch), solid.points, *this);
    take_large_faces(piece, *this);
}

}  // namespace sunder::detail
