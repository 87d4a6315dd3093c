// Each new fragment is approximated by a convex volume: the planes of its caps and seams, and the six of its AABB. A
// point of a replaced fragment goes to the child whose volume it is deepest inside or, if it is in none, nearest to.
#include "body/apply/bounds.hpp"

#include "math/kernels.hpp"

#include <algorithm>
#include <limits>
#include <optional>

namespace sunder {
namespace detail {
namespace {

template <class T, class Id>
const T* find_change(const std::vector<T>& changes, Id id) {
    const auto place = std::partition_point(changes.begin(), changes.end(), [&](const T& at) { return at.id < id; });
    return place != changes.end() && place->id == id ? &*place : nullptr;
}

/// The maximum signed distance from the point to the fragment's bounding planes. It is negative inside.
double signed_distance_to_bounds(const Outcome& outcome, FragmentId id, Vec3 point) {
    const auto is_before = [&](const FragmentBound& bound) { return bound.fragment < id; };
    double signed_distance = std::numeric_limits<double>::lowest();
    auto bound = std::partition_point(outcome.detail_bounds.begin(), outcome.detail_bounds.end(), is_before);
    for (; bound != outcome.detail_bounds.end() && bound->fragment == id; ++bound) {
        signed_distance = std::max(signed_distance, dot(widen(point) - widen(bound->point), widen(bound->normal)));
    }
    return signed_distance;
}

std::optional<Holder> nearest_child(const Outcome& outcome, FragmentId parent, Vec3 point) {
    std::optional<Holder> nearest;
    double smallest = 0;
    for (const FragmentChange& child : outcome.fragments.created) {
        if (child.parent != parent) continue;
        const double signed_distance = signed_distance_to_bounds(outcome, child.id, point);
        if (nearest && signed_distance >= smallest) continue;
        nearest = {child.id, child.island};
        smallest = signed_distance;
    }
    return nearest;
}

}  // namespace

void list_bounds(const BodyData& body, Outcome& out) {
    for (const FragmentChange& created : out.fragments.created) {
        const WorkSpace& space = body.space_of(static_cast<Index>(created.id));
        const Solid& solid = body.fragments.piece(static_cast<Index>(created.id)).solid;
        const auto add_plane = [&](const Plane& plane) {
            out.detail_bounds.push_back({created.id, space.to_model(plane.normal * plane.offset), plane.normal});
        };
        for (const Cap& cap : solid.caps) {
            if (cap.kind != CapKind::hole) add_plane(cap.plane);
        }
        // A sheet has a seam for each triangle that was cut, and the seams of one plane are consecutive.
        for (std::size_t i = 0; i < solid.seams.size(); ++i) {
            if (i == 0 || solid.seams[i].plane != solid.seams[i - 1].plane) add_plane(solid.seams[i].plane);
        }
        const Aabb box = bounds(solid.points);
        const Vec3 low = space.to_model(box.low);
        const Vec3 high = space.to_model(box.high);
        for (const Vec3 axis : {Vec3{1, 0, 0}, Vec3{0, 1, 0}, Vec3{0, 0, 1}}) {
            out.detail_bounds.push_back({created.id, low, -axis});
            out.detail_bounds.push_back({created.id, high, axis});
        }
    }
}

void add_cavity(const WorkSpace& space, Index island, std::span<const Plane> planes, Outcome& out) {
    out.detail_cavities.push_back({IslandId{island}, count_of(out.detail_cavity_planes), count_of(planes)});
    for (const Plane& plane : planes) {
        out.detail_cavity_planes.push_back({space.to_model(widen(plane.normal) * plane.offset), plane.normal});
    }
}

void add_cavity(const WorkSpace& space, Index island, const Solid& crumb, Outcome& out, Memory* scratch) {
    const float flatness = space.flatness();
    Array<Plane> planes(scratch);
    const auto add_if_it_bounds = [&](const Plane& plane) {
        const auto is_behind = [&](Vec3 point) { return distance(plane, point) <= flatness; };
        if (std::ranges::count(planes, plane) == 0 && std::ranges::all_of(crumb.points, is_behind)) {
            planes.push_back(plane);
        }
    };
    for (const Cap& cap : crumb.caps) {
        add_if_it_bounds(cap.plane);
    }
    for (const Seam& seam : crumb.seams) {
        add_if_it_bounds(seam.plane);
    }
    // The box is a little large, since that of a flat sheet has no inside.
    const Aabb box = bounds(crumb.points);
    const float margin = std::max(5e-3F * box.diagonal(), space.flatness());
    for (const Vec3 axis : {Vec3{1, 0, 0}, Vec3{0, 1, 0}, Vec3{0, 0, 1}}) {
        planes.push_back({-axis, margin - dot(axis, box.low)});
        planes.push_back({axis, margin + dot(axis, box.high)});
    }
    add_cavity(space, island, planes, out);
}

}  // namespace detail

std::optional<Holder> follow(const Outcome& outcome, Holder holder, Vec3 point) {
    using detail::find_change;
    if (const FragmentChange* changed = find_change(outcome.fragments.changed, holder.fragment)) {
        return Holder{changed->id, changed->island};
    }
    if (find_change(outcome.fragments.retired, holder.fragment) != nullptr) {
        return detail::nearest_child(outcome, holder.fragment, point);
    }
    if (find_change(outcome.islands.retired, holder.island) != nullptr) return std::nullopt;
    return holder;
}

}  // namespace sunder
