#include "geometry/half.hpp"

#include "geometry/outline.hpp"

#include <algorithm>
#include <cassert>
#include <utility>

namespace sunder::detail {

Half::Half(Solid& its_solid, const Plane& outward, const ShellTable& table, Memory* scratch)
    : solid(its_solid),
      outward_(outward),
      table_(table),
      scratch_(scratch),
      rim_(scratch),
      arrivals_(scratch),
      departures_(scratch) {
    rim_.reserve(usual_rim);
}

void Half::finish_polygon(Index first, Index source) {
    assert(first + 3 <= solid.corners.size());
    solid.polygons.push_back({first, count_of(solid.corners) - first, source});
    const Index shell = table_.shell_of(source);
    Index from = solid.corners.back().point;
    for (const Corner& corner : std::span(solid.corners).subspan(first)) {
        if (is_on_rim({from, corner.point})) {
            if (table_.shells[shell].sheet) {
                solid.seams.push_back({outward_, {from, corner.point}, source});
            } else {
                rim_.push_back({shell, {corner.point, from}});
            }
        }
        from = corner.point;
    }
}

void Half::start_caps(std::size_t max_edges) {
    assert(solid.caps.empty());
    solid.cap_edges.resize(max_edges + rim_.size());
    next_cap_edge = solid.cap_edges.data();
}

void Half::add_cap_edge(Edge edge, Index shell) {
    assert(cap_edge_count() < solid.cap_edges.size());
    *next_cap_edge++ = edge;
    if (is_on_rim(edge)) rim_.push_back({shell, {edge.to, edge.from}});
}

void Half::finish_cap(const Cap& old) {
    // The outline arrives at the plane as often as it departs. Any pairing of the two closes it; pairing them in
    // order along the line gives the true region, holes and all.
    assert(arrivals_.size() == departures_.size());
    if (arrivals_.size() > 1) {
        const Vec3d line = cross(widen(old.plane.normal), widen(outward_.normal));
        const auto place = [&](Index point) { return std::pair{dot(line, widen(solid.points[point])), point}; };
        for (Array<Index>* meetings : {&arrivals_, &departures_}) {
            std::sort(meetings->begin(), meetings->end(), [&](Index a, Index b) { return place(a) < place(b); });
        }
    }
    for (std::size_t i = 0; i < arrivals_.size(); ++i) {
        if (arrivals_[i] != departures_[i]) add_cap_edge({arrivals_[i], departures_[i]}, old.shell);
    }
    arrivals_.clear();
    departures_.clear();

    const Index first = std::exchange(first_cap_edge_, cap_edge_count());
    solid.caps.push_back({old.plane, old.shell, first, first_cap_edge_ - first, old.smooth});
}

void Half::close(bool some_on_plane) {
    assert(arrivals_.empty() && departures_.empty());
    assert(first_cap_edge_ == cap_edge_count());
    const auto by_shell = [](const RimEdge& a, const RimEdge& b) { return a.shell < b.shell; };
    if (!std::is_sorted(rim_.begin(), rim_.end(), by_shell)) std::sort(rim_.begin(), rim_.end());

    Index count = cap_edge_count();
    solid.cap_edges.resize(count + rim_.size());
    for (std::size_t next = 0; next < rim_.size();) {
        const Index shell = rim_[next].shell;
        const Index first = count;
        for (; next < rim_.size() && rim_[next].shell == shell; ++next) {
            solid.cap_edges[count++] = rim_[next].edge;
        }
        // Opposite edges cancel. They come from an edge that lies in the plane between two faces of this half, or from
        // a double wall in a self-intersecting shell, and neither leaves the surface open.
        const bool may_self_intersect = !table_.shells.empty() && table_.shells[shell].may_self_intersect;
        if (some_on_plane || may_self_intersect) {
            count = first + count_of(without_opposed(std::span(solid.cap_edges).subspan(first, count - first)));
        }
        if (count > first) solid.caps.push_back({outward_, shell, first, count - first});
    }
    solid.cap_edges.resize(count);
    if (some_on_plane) drop_unused_points();
}

/// A point on the plane was given to both halves, but all its faces may have gone to the other one.
void Half::drop_unused_points() {
    Array<Index> groups(solid.points.size(), no_index, scratch_);
    std::fill_n(groups.begin(), first_rim_point_, 0);
    for (const Corner& corner : solid.corners) {
        groups[corner.point] = 0;
    }
    for (const Edge edge : solid.cap_edges) {
        groups[edge.from] = 0;
    }
    if (std::find(groups.begin(), groups.end(), no_index) == groups.end()) return;
    solid = std::move(split_by_group(solid, groups, 1, solid.points.get_allocator().resource())[0]);
}

}  // namespace sunder::detail
