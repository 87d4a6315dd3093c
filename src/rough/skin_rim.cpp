#include "rough/skin_rim.hpp"

#include <algorithm>
#include <utility>

namespace sunder::detail {
namespace {

/// Calls `visit(corners, source)` for each face of skin that the mesh has.
template <class Visit>
void for_each_solid_face(const Solid& solid, const SkinMesh& mesh, Visit visit) {
    for (const Triangle& triangle : solid.triangles) {
        if (mesh.has(triangle.source)) visit(with_barycentrics(triangle), triangle.source);
    }
    for (const Polygon& polygon : solid.polygons) {
        if (mesh.has(polygon.source)) visit(solid.corners_of(polygon), polygon.source);
    }
}

}  // namespace

Array<SkinRimEdge> find_rim(const Solid& solid, const SkinMesh& mesh, Memory* scratch) {
    // Most edges are between two vertices of the source that no cut has touched.
    Array<std::uint8_t> may_be_on_rim(solid.points.size(), 0, scratch);
    for (const Edge edge : solid.cap_edges) {
        may_be_on_rim[edge.from] = 1;
    }
    for (const Corner& corner : solid.corners) {
        may_be_on_rim[corner.point] = 1;
    }

    Array<SkinRimEdge> rim(scratch);
    Array<Index> earlier(scratch);  // For each edge, another with the same ends that is also unmatched.
    PairMap unmatched(solid.corners.size(), scratch);
    for_each_solid_face(solid, mesh, [&](std::span<const Corner> corners, Index source) {
        const Corner* last = &corners.back();
        for (const Corner& to : corners) {
            const Corner& from = *std::exchange(last, &to);
            if (may_be_on_rim[from.point] == 0 || may_be_on_rim[to.point] == 0) continue;
            Index& head = unmatched.at(std::min(from.point, to.point), std::max(from.point, to.point));
            if (head != no_index && rim[head].from.point == to.point) {
                rim[head].source = no_index;
                head = earlier[head];
            } else {
                earlier.push_back(std::exchange(head, count_of(rim)));
                rim.push_back({from, to, source});
            }
        }
    });
    std::erase_if(rim, [](const SkinRimEdge& edge) { return edge.source == no_index; });
    return rim;
}

SkinPoints::SkinPoints(Draft& draft, const SkinMesh& mesh, Memory* scratch)
    : draft_(draft), mesh_(mesh), of_vertex_(draft.solid->points.size(), scratch) {
    Array<std::uint8_t> is_seen(draft.solid->points.size(), 0, scratch);
    for_each_source_corner(*draft.solid, [&](Index source, Index corner, Index point) {
        if (mesh.has(source) && std::exchange(is_seen[point], 1) == 0)
            of_vertex_.at(mesh.vertex(source, corner), 0) = point;
    });
}

Index SkinPoints::point_at(const SkinPlace& place) {
    if (const Index corner = place.corner(); corner != no_index) {
        Index& known = of_vertex_.at(mesh_.vertex(place.source, corner), 0);
        if (known != no_index) return known;
        known = count_of(draft_.points);
    }
    draft_.points.push_back(mesh_.position_of(place));
    if (!draft_.influences.empty()) draft_.influences.push_back(mesh_.influence_of(place));
    return count_of(draft_.points) - 1;
}

}  // namespace sunder::detail
