#include "geometry/solid.hpp"

#include <numeric>

namespace sunder::detail {
namespace {

/// Copies faces to the solid that `target_of(point)` names, if any, with points renamed by `rename(point)`.
template <class TargetOf, class Rename>
void copy_faces(const Solid& from, TargetOf target_of, Rename rename) {
    for (const Triangle& triangle : from.triangles) {
        const auto [a, b, c] = triangle.points;
        if (Solid* to = target_of(a)) to->triangles.push_back({{rename(a), rename(b), rename(c)}, triangle.source});
    }
    for (const Polygon& polygon : from.polygons) {
        Solid* to = target_of(from.corners[polygon.first].point);
        if (to == nullptr) continue;
        to->polygons.push_back({count_of(to->corners), polygon.count, polygon.source});
        for (const Corner& corner : from.corners_of(polygon)) {
            to->corners.push_back({rename(corner.point), corner.weights});
        }
    }
    for (const Seam& seam : from.seams) {
        Solid* to = target_of(seam.edge.from);
        if (to != nullptr)
            to->seams.push_back({seam.plane, {rename(seam.edge.from), rename(seam.edge.to)}, seam.source});
    }
}

}  // namespace

void merge_into(Solid& solid, const Solid& other) {
    const Index shift = count_of(solid.points);
    append(solid.points, other.points);
    append(solid.influences, other.influences);
    copy_faces(
        other, [&](Index /*point*/) { return &solid; }, [shift](Index point) { return point + shift; });
    for (const Cap& cap : other.caps) {
        solid.caps.push_back({cap.plane, cap.shell, count_of(solid.cap_edges), cap.count, cap.smooth});
        for (const Edge edge : other.edges_of(cap)) {
            solid.cap_edges.push_back({edge.from + shift, edge.to + shift});
        }
    }
}

Array<Solid> deal_out(const Solid& solid, std::span<const Index> group_of_point, Index count, Memory* memory) {
    Array<Solid> groups(memory);
    groups.reserve(count);
    for (Index group = 0; group < count; ++group) {
        groups.emplace_back(memory);
    }
    const auto target_of = [&](Index point) {
        return group_of_point[point] == no_index ? nullptr : &groups[group_of_point[point]];
    };

    Array<Index> renamed(solid.points.size(), memory);
    for (Index point = 0; point < solid.points.size(); ++point) {
        Solid* to = target_of(point);
        if (to == nullptr) continue;
        renamed[point] = count_of(to->points);
        to->points.push_back(solid.points[point]);
        if (!solid.influences.empty()) to->influences.push_back(solid.influences[point]);
    }
    copy_faces(solid, target_of, [&](Index point) { return renamed[point]; });

    // One cap may outline several groups.
    Array<const Cap*> open_cap(count, nullptr, memory);
    for (const Cap& cap : solid.caps) {
        for (const Edge edge : solid.edges_of(cap)) {
            Solid* to = target_of(edge.from);
            if (to == nullptr) continue;
            if (open_cap[group_of_point[edge.from]] != &cap) {
                open_cap[group_of_point[edge.from]] = &cap;
                to->caps.push_back({cap.plane, cap.shell, count_of(to->cap_edges), 0, cap.smooth});
            }
            to->cap_edges.push_back({renamed[edge.from], renamed[edge.to]});
            ++to->caps.back().count;
        }
    }
    return groups;
}

Array<Solid> deal_by_shell(const Solid& uncut, const ShellTable& table, std::span<const Index> group_of_shell,
                           Index count, Memory* memory) {
    Array<Index> group_of_point(uncut.points.size(), memory);
    for (const Triangle& triangle : uncut.triangles) {
        for (const Index point : triangle.points) {
            group_of_point[point] = group_of_shell[table.shell_of_source[triangle.source]];
        }
    }
    return deal_out(uncut, group_of_point, count, memory);
}

Array<Solid> deal_by_shell(const Solid& uncut, const ShellTable& table, Memory* memory) {
    Array<Index> each(table.shells.size(), memory);
    std::iota(each.begin(), each.end(), Index{0});
    return deal_by_shell(uncut, table, each, count_of(each), memory);
}

}  // namespace sunder::detail
