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
      rim_(scratch),
      arrivals_(scratch),
      departures_(scratch),
      passes_(scratch) {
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
    if (!is_on_rim(edge)) return;
    // `subtract` has skin cut as outlines too, and a sheet's leaves nothing to close.
    if (table_.shells.empty() || !table_.shells[shell].sheet) rim_.push_back({shell, {edge.to, edge.from}});
}

/// The outline arrives at the plane as often as it departs. Any pairing of the two closes it; pairing them in order
/// along the line gives the true region, holes and all. A new edge stops at each of the outline's points that it
/// passes, so that it matches by index any old edge that lies along it.
void Half::close_along_plane(const Cap& old) {
    const Vec3d line = cross(widen(old.plane.normal), widen(outward_.normal));
    const auto place = [&](Index point) { return std::pair{dot(line, widen(solid.points[point])), point}; };
    const auto is_before = [&](Index a, Index b) { return place(a) < place(b); };
    for (Array<Index>* meetings : {&arrivals_, &departures_, &passes_}) {
        std::sort(meetings->begin(), meetings->end(), is_before);
    }
    auto pass = passes_.begin();
    for (std::size_t i = 0; i < arrivals_.size(); ++i) {
        if (arrivals_[i] == departures_[i]) continue;
        const bool ascends = is_before(arrivals_[i], departures_[i]);
        const Index end = ascends ? departures_[i] : arrivals_[i];
        Index last = ascends ? arrivals_[i] : departures_[i];
        const auto step_to = [&](Index next) {
            add_cap_edge(ascends ? Edge{last, next} : Edge{next, last}, old.shell);
            last = next;
        };
        for (; pass != passes_.end() && is_before(*pass, end); ++pass) {
            if (is_before(last, *pass)) step_to(*pass);
        }
        step_to(end);
    }
}

void Half::finish_cap(const Cap& old) {
    assert(arrivals_.size() == departures_.size());
    if (arrivals_.size() > 1 || !passes_.empty()) {
        close_along_plane(old);
    } else if (!arrivals_.empty() && arrivals_[0] != departures_[0]) {
        add_cap_edge({arrivals_[0], departures_[0]}, old.shell);
    }
    arrivals_.clear();
    departures_.clear();
    passes_.clear();

    const Index first = std::exchange(first_cap_edge_, cap_edge_count());
    solid.caps.push_back({old.plane, old.shell, first, first_cap_edge_ - first, old.kind});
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
}

}  // namespace sunder::detail
