#include "geometry/solid.hpp"

#include "base/buffer.hpp"

#include <algorithm>
#include <cassert>
#include <numeric>

namespace sunder::detail {
namespace {

/// Calls `visit(target, run)` for each run of consecutive items that have the same target, unless that is null. Runs
/// are usually long, and are far quicker to copy whole.
template <class Item, class TargetOf, class Visit>
void for_each_run(std::span<const Item> items, TargetOf target_of, Visit visit) {
    for (auto first = items.begin(), end = first; first != items.end(); first = end) {
        Solid* target = target_of(*first);
        end = std::find_if(first + 1, items.end(), [&](const Item& item) { return target_of(item) != target; });
        if (target != nullptr) visit(*target, std::span(first, end));
    }
}

/// Copies skin faces and seams to the solid that `target_of(point)` returns, if any, with indices mapped by
/// `remap_index(point)`.
template <class TargetOf, class Rename>
void copy_faces(const Solid& from, TargetOf target_of, Rename remap_index) {
    const auto target_of_triangle = [&](const Triangle& triangle) { return target_of(triangle.points[0]); };
    for_each_run(std::span(from.triangles), target_of_triangle, [&](Solid& to, std::span<const Triangle> run) {
        to.triangles.resize(to.triangles.size() + run.size());
        std::transform(run.begin(), run.end(), std::span(to.triangles).last(run.size()).begin(),
                       [&](const Triangle& triangle) {
                           const auto [a, b, c] = triangle.points;
                           return Triangle{{remap_index(a), remap_index(b), remap_index(c)}, triangle.source};
                       });
    });
    for (const Polygon& polygon : from.polygons) {
        Solid* to = target_of(from.corners[polygon.first].point);
        if (to == nullptr) continue;
        to->polygons.push_back({count_of(to->corners), polygon.count, polygon.source});
        for (const Corner& corner : from.corners_of(polygon)) {
            to->corners.push_back({remap_index(corner.point), corner.barycentric});
        }
    }
    for (const Seam& seam : from.seams) {
        // A hole that grazes a seam can leave some of it across the gap between two parts.
        Solid* to = target_of(seam.edge.from);
        if (to != nullptr && to == target_of(seam.edge.to))
            to->seams.push_back({seam.plane, {remap_index(seam.edge.from), remap_index(seam.edge.to)}, seam.source});
    }
}

/// Calls `visit` with each index of a point that a face has.
template <class Visit>
void for_each_point_index(Solid& solid, Visit visit) {
    for (Triangle& triangle : solid.triangles) {
        std::ranges::for_each(triangle.points, visit);
    }
    for (Corner& corner : solid.corners) {
        visit(corner.point);
    }
    for (Edge& edge : solid.cap_edges) {
        visit(edge.from);
        visit(edge.to);
    }
}

}  // namespace

Solid turned(const Solid& solid, const Affine& turn, Memory* memory) {
    Solid copy(solid, memory);
    for (Vec3& point : copy.points) {
        point = narrow(turn.direction(point));
    }
    for (Cap& cap : copy.caps) {
        cap.plane.normal = narrow(turn.direction(cap.plane.normal));
    }
    for (Seam& seam : copy.seams) {
        seam.plane.normal = narrow(turn.direction(seam.plane.normal));
    }
    return copy;
}

void merge_into(Solid& solid, const Solid& other) {
    assert(&solid != &other);
    const Index shift = count_of(solid.points);
    append(solid.points, other.points);
    append(solid.influences, other.influences);
    copy_faces(
        other, [&](Index /*point*/) { return &solid; }, [shift](Index point) { return point + shift; });
    for (const Cap& cap : other.caps) {
        solid.caps.push_back({cap.plane, cap.shell, count_of(solid.cap_edges), cap.count, cap.kind});
        for (const Edge edge : other.edges_of(cap)) {
            solid.cap_edges.push_back({edge.from + shift, edge.to + shift});
        }
    }
}

Array<Solid> split_by_group(const Solid& solid, std::span<const Index> group_of_point, Index count, Memory* memory) {
    assert(group_of_point.size() == solid.points.size());
    assert(std::all_of(group_of_point.begin(), group_of_point.end(),
                       [count](Index group) { return group < count || group == no_index; }));
    Array<Solid> groups(memory);
    groups.reserve(count);
    for (Index group = 0; group < count; ++group) {
        groups.emplace_back(memory);
    }
    Buffer<Solid*, 0> targets(solid.points.size(), memory);
    std::transform(group_of_point.begin(), group_of_point.end(), targets.begin(),
                   [first = groups.data()](Index group) { return group == no_index ? nullptr : first + group; });
    const auto target_of = [own = targets.data()](Index point) { return own[point]; };

    Buffer<Index> remap(solid.points.size(), memory);
    const auto place_of = [first = solid.points.data()](const Vec3& point) {
        return static_cast<Index>(&point - first);
    };
    const auto target_of_point = [&](const Vec3& point) { return target_of(place_of(point)); };
    for_each_run(std::span(solid.points), target_of_point, [&](Solid& to, std::span<const Vec3> run) {
        const Index first = place_of(run[0]);
        std::iota(remap.begin() + first, remap.begin() + first + run.size(), count_of(to.points));
        append(to.points, run);
        if (!solid.influences.empty()) append(to.influences, std::span(solid.influences).subspan(first, run.size()));
    });
    copy_faces(solid, target_of, [own = remap.data()](Index point) { return own[point]; });

    // A cap's loops may belong to several groups, and each group then gets a cap of its own.
    Array<const Cap*> open_cap(count, nullptr, memory);
    for (const Cap& cap : solid.caps) {
        for (const Edge edge : solid.edges_of(cap)) {
            Solid* to = target_of(edge.from);
            if (to == nullptr) continue;
            if (open_cap[group_of_point[edge.from]] != &cap) {
                open_cap[group_of_point[edge.from]] = &cap;
                to->caps.push_back({cap.plane, cap.shell, count_of(to->cap_edges), 0, cap.kind});
            }
            to->cap_edges.push_back({remap[edge.from], remap[edge.to]});
            ++to->caps.back().count;
        }
    }
    return groups;
}

void drop_unused_points(Solid& solid, Memory* scratch) {
    Buffer<Index> new_index(solid.points.size(), no_index, scratch);
    for_each_point_index(solid, [&](Index point) { new_index[point] = 0; });
    Index count = 0;
    for (Index point = 0; point < solid.points.size(); ++point) {
        if (new_index[point] == no_index) continue;
        solid.points[count] = solid.points[point];
        if (!solid.influences.empty()) solid.influences[count] = solid.influences[point];
        new_index[point] = count++;
    }
    if (count == solid.points.size()) return;
    solid.points.resize(count);
    if (!solid.influences.empty()) solid.influences.resize(count);
    for_each_point_index(solid, [&](Index& point) { point = new_index[point]; });
    for (Seam& seam : solid.seams) {
        seam.edge = {new_index[seam.edge.from], new_index[seam.edge.to]};
    }
    std::erase_if(solid.seams, [](const Seam& seam) { return std::max(seam.edge.from, seam.edge.to) == no_index; });
}

Array<Solid> split_by_shell(const Solid& uncut, const ShellTable& table, std::span<const Index> group_of_shell,
                            Index count, Memory* memory) {
    assert(uncut.caps.empty());
    Array<Index> group_of_point(uncut.points.size(), memory);
    for_each_skin_triangle(uncut, [&](const IndexTriple& corners, Index source) {
        for (const Index point : corners) {
            group_of_point[point] = group_of_shell[table.shell_of(source)];
        }
    });
    return split_by_group(uncut, group_of_point, count, memory);
}

Array<Solid> split_by_shell(const Solid& uncut, const ShellTable& table, Memory* memory) {
    Array<Index> each(table.shells.size(), memory);
    std::iota(each.begin(), each.end(), Index{0});
    return split_by_shell(uncut, table, each, count_of(each), memory);
}

Array<Solid> split_by_material(const Solid& solid, const ShellTable& table, Memory* memory) {
    Array<Index> material_of_point(solid.points.size(), no_index, memory);
    Index count = 0;
    for_each_signed_triangle(solid, table, [&](const IndexTriple& corners, Index shell) {
        count = std::max(count, table.shells[shell].material + 1);
        for (const Index point : corners) {
            material_of_point[point] = table.shells[shell].material;
        }
    });
    return split_by_group(solid, material_of_point, count, memory);
}

}  // namespace sunder::detail
