#include "fracture/sample.hpp"

#include "math/kernels.hpp"
#include "math/sort_key.hpp"
#include "math/wide_vec.hpp"

#include <algorithm>
#include <utility>

namespace sunder::detail {
namespace {

/// Spreads `count` indices evenly over `size`. It steps in fixed point, to avoid a division for each.
class EvenSteps {
public:
    EvenSteps(std::size_t count, std::size_t size)
        : step_(((std::uint64_t{size} << 32U) + count - 1) / std::max<std::size_t>(count, 1)) {}

    std::size_t operator[](std::size_t i) const { return static_cast<std::size_t>((i * step_) >> 32U); }

private:
    std::uint64_t step_;
};

/// The solid's edges, each in one direction only. In a detailed solid, only every few faces are taken.
PlainArray<Edge> list_edges(const Solid& solid, Memory* scratch) {
    const std::size_t stride = 1 + solid.triangles.size() / max_sample_edges;
    std::size_t room = (3 * solid.triangles.size() + solid.cap_edges.size() + solid.seams.size()) / stride + 5;
    for (std::size_t i = 0; i < solid.polygons.size(); i += stride) {
        room += solid.polygons[i].count;
    }
    PlainArray<Edge> edges(room, scratch);
    Edge* next = edges.data();
    const auto add = [&next](Index from, Index to) {
        *next = {from, to};
        next += from < to ? 1 : 0;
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
    edges.resize(static_cast<std::size_t>(next - edges.data()));
    return edges;
}

/// Long edges say most about a cross-section, so the list is divided into runs and the longest edge of each is kept.
void take_longest(std::span<const Edge> edges, std::span<const Vec3> ends, Sample& sample) {
    const std::size_t count = std::min(edges.size(), max_sample_edges);
    const EvenSteps starts(count, edges.size());
    sample.edge_starts.resize(count);
    sample.edge_ends.resize(count);
    for (std::size_t run = 0; run < count; ++run) {
        std::uint64_t longest = 0;
        for (auto i = static_cast<Index>(starts[run]); i < starts[run + 1]; ++i) {
            const float squared = length_squared(wide(ends[edges[i].to]) - wide(ends[edges[i].from]));
            longest = std::max(longest, sort_key(squared, i));
        }
        sample.edge_starts[run] = ends[edges[place_of(longest)].from];
        sample.edge_ends[run] = ends[edges[place_of(longest)].to];
    }
}

void take_large_faces(const Piece& piece, Sample& sample) {
    const Solid& solid = piece.solid;
    if (solid.points.size() > 4 * sample_size) return;
    const float min_area = 0.003F * length_squared(bounds(piece.cell.hull().points).size());
    constexpr std::size_t usual_count = 64;
    sample.face_centers.reserve(usual_count);
    sample.face_areas.reserve(usual_count);
    for_each_skin_triangle(solid, [&](const IndexTriple& corners, Index /*source*/) {
        const auto [a, b, c] = corners;
        const WideVec area = area_vector(wide(solid.points[a]), wide(solid.points[b]), wide(solid.points[c]));
        if (length_squared(area) < min_area * min_area) return;
        sample.face_centers.push_back((solid.points[a] + solid.points[b] + solid.points[c]) / 3);
        sample.face_areas.push_back(plain(area));
    });
}

}  // namespace

Sample::Sample(const Piece& piece, Memory* scratch)
    : points(scratch), edge_starts(scratch), edge_ends(scratch), face_centers(scratch), face_areas(scratch) {
    const Solid& solid = piece.solid;
    const std::size_t count = std::min(solid.points.size(), sample_size);
    const std::span<const Vec3> corners = piece.cell.hull().points;
    points.reserve(max_sample_points);
    if (count < solid.points.size()) append(points, corners.first(std::min(corners.size(), max_sample_points - count)));
    const EvenSteps places(count, solid.points.size());
    for (std::size_t i = 0; i < count; ++i) {
        points.push_back(solid.points[places[i]]);
    }
    take_longest(list_edges(solid, scratch), solid.points, *this);
    take_large_faces(piece, *this);
}

}  // namespace sunder::detail
