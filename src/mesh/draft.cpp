#include "mesh/draft.hpp"

#include "geometry/fan.hpp"
#include "geometry/triangulate.hpp"

#include <cassert>

namespace sunder::detail {

Draft::Draft(const Solid& flat, Memory* scratch)
    : solid(&flat),
      points(copy_of(flat.points, scratch)),
      influences(copy_of(flat.influences, scratch)),
      whole(flat.triangles),
      own_whole(scratch),
      skin(scratch),
      caps(scratch),
      facet_normals(scratch),
      roundings(scratch) {
    skin.resize(flat.corners.size() - 2 * flat.polygons.size());
    SkinTriangle* next = skin.data();
    for (const Polygon& polygon : flat.polygons) {
        const auto corners = flat.corners_of(polygon);
        for (Index i = 2; i < polygon.count; ++i) {
            *next++ = {{corners[0], corners[i - 1], corners[i]}, polygon.source};
        }
    }
    // After `fix_t_junctions`, a solid has corners that no polygon uses, so the size above may be too large.
    skin.resize(static_cast<std::size_t>(next - skin.data()));

    caps.reserve(flat.cap_edges.size());
    PlainArray<IndexTriple> clipped(scratch);
    for (Index cap = 0; cap < flat.caps.size(); ++cap) {
        const auto outline = flat.edges_of(flat.caps[cap]);
        FanRoom room;
        auto triangles = find_fan(flat.points, outline, flat.caps[cap].plane.normal, room);
        if (triangles.empty()) {
            clipped.clear();
            triangulate(flat.points, outline, flat.caps[cap].plane.normal, clipped, scratch);
            triangles = clipped;
        }
        for (const IndexTriple& triangle : triangles) {
            caps.push_back({triangle, cap});
        }
    }
}

Draft::Draft(const Draft& other, Memory* memory)
    : solid(other.solid),
      points(copy_of(other.points, memory)),
      influences(copy_of(other.influences, memory)),
      whole(other.whole),
      own_whole(memory),
      skin(copy_of(other.skin, memory)),
      caps(copy_of(other.caps, memory)),
      facet_normals(copy_of(other.facet_normals, memory)),
      roundings(copy_of(other.roundings, memory)),
      quartered(other.quartered) {}

Index Draft::add_mean_point(std::span<const Index> others) {
    assert(!others.empty());
    Vec3 point = points[others[0]];
    Influence influence = influences.empty() ? Influence{} : influences[others[0]];
    for (std::size_t i = 1; i < others.size(); ++i) {
        const float fraction = 1 / static_cast<float>(i + 1);
        point = lerp(point, points[others[i]], fraction);
        if (!influences.empty()) influence = blend(influence, influences[others[i]], fraction);
    }
    points.push_back(point);
    if (!influences.empty()) influences.push_back(influence);
    return count_of(points) - 1;
}

}  // namespace sunder::detail
