// Separation has three steps. Union-find splits the solid into "chunks", which are connected by their topology. Chunks
// that touch or cross are then grouped. Last, the larger groups become components, and the others join the nearest one.
#include "piece/separate.hpp"

#include "base/buckets.hpp"
#include "base/disjoint_sets.hpp"
#include "geometry/bvh.hpp"
#include "geometry/components.hpp"
#include "geometry/contact.hpp"
#include "math/kernels.hpp"
#include "math/pair_map.hpp"
#include "piece/shared_surface.hpp"

#include <algorithm>
#include <utility>

namespace sunder::detail {
namespace {

/// A loose group becomes a component of its own if it has at least this fraction of a typical fragment's matter.
constexpr double min_standalone_fraction = 0.4;

/// A solid's topologically connected chunks, each as a solid of its own.
struct Chunks {
    Chunks(const Solid& whole, std::span<const Index> labels, Index count, const ShellTable& table, Memory* scratch)
        : solids(split_by_group(whole, labels, count, scratch)), bulks(scratch), boxes(scratch) {
        for (const Solid& solid : solids) {
            bulks.push_back(measure_connected(solid, table));
            boxes.push_back(bounds(solid.points));
        }
    }

    Array<Solid> solids;
    Array<Bulk> bulks;
    Array<Aabb> boxes;
};

/// Groups the chunks that touch or cross, and returns how many groups there are.
Index group_by_contact(const Chunks& chunks, const Subject& subject, Array<Index>& group_of, Memory* scratch) {
    const ShellTable table = subject.table();
    const auto may_touch = [&](const Bulk& a, const Bulk& b) {
        if (a.main_shell != b.main_shell)
            return table.shells[a.main_shell].cluster == table.shells[b.main_shell].cluster;
        // Two chunks of a shell that cannot self-intersect are apart however near they come, unless one is a cavity in
        // the other.
        return table.shells[a.main_shell].may_self_intersect || a.matter < 0 || b.matter < 0;
    };

    Array<ContactShape> shapes(scratch);
    shapes.reserve(chunks.solids.size());
    for (Index chunk = 0; chunk < chunks.solids.size(); ++chunk) {
        shapes.emplace_back(chunks.solids[chunk], chunks.boxes[chunk], scratch);
    }
    // The portions that overlapping supplied cells make of one shell may meet only cap to cap.
    Array<std::optional<Facets>> facets(chunks.solids.size(), scratch);
    const auto share_a_wall = [&](Index a, Index b) {
        if (chunks.bulks[a].main_shell != chunks.bulks[b].main_shell) return false;
        for (const Index chunk : {a, b}) {
            if (!facets[chunk]) facets[chunk].emplace(chunks.solids[chunk], std::span<const Plane>(), subject, scratch);
        }
        return facets[a]->shared_with(*facets[b], subject, scratch).has_value();
    };

    DisjointSets groups(count_of(chunks.solids), scratch);
    const Bvh tree(chunks.boxes, scratch);
    for (Index a = 0; a < chunks.solids.size(); ++a) {
        tree.for_each_overlap(chunks.boxes[a].grown(subject.space.touching_distance()), [&](Index b) {
            if (b <= a || groups.find(a) == groups.find(b) || !may_touch(chunks.bulks[a], chunks.bulks[b])) return;
            const float tolerance = subject.touching_distance(chunks.bulks[a].main_shell, chunks.bulks[b].main_shell);
            if (!chunks.boxes[a].grown(tolerance).overlaps(chunks.boxes[b])) return;
            if (share_a_wall(a, b) || in_contact(shapes[a], shapes[b], table, tolerance, scratch)) groups.join(a, b);
        });
    }
    return groups.label(group_of);
}

struct Group {
    double matter = 0;
    Aabb box;
    Index cluster = 0;
    Index component = no_index;
};

/// Whether a solid is only what rounding leaves where a plane grazes a surface: too thin to have an inside, and too
/// small to be seen.
bool is_dust(const Solid& solid, const Bulk& bulk, const ShellTable& table) {
    if (table.shells[bulk.main_shell].sheet || std::abs(bulk.volume) > 1e-13) return false;
    double area = 0;
    for_each_skin_triangle(solid, [&](const IndexTriple& corners, Index /*source*/) {
        area += length(area_vector(solid.points[corners[0]], solid.points[corners[1]], solid.points[corners[2]])) / 2;
    });
    return !solid.caps.empty() && area < 1e-7 && std::abs(bulk.volume) <= rounding_noise * area;
}

/// Makes components of the larger groups, and assigns each other group to the nearest of them. A group whose cluster
/// already has a component was freed by the cut, and becomes one however small it is. Returns the count of components.
Index choose_components(std::span<Group> groups, Index max_components, double typical_matter, Index& held_count,
                        Memory* scratch) {
    Array<std::pair<double, Index>> largest_first(scratch);
    for (Index group = 0; group < groups.size(); ++group) {
        largest_first.emplace_back(-groups[group].matter, group);
    }
    std::sort(largest_first.begin(), largest_first.end());

    Array<Aabb> standing(scratch);
    PairMap component_of_cluster(4, scratch);
    for (const auto& entry : largest_first) {
        Group& group = groups[entry.second];
        Index& cluster_component = component_of_cluster.at(group.cluster, 0);
        const bool was_freed = cluster_component != no_index && group.matter > 0;
        const bool stands_alone =
            standing.empty() || was_freed || group.matter >= min_standalone_fraction * typical_matter;
        if (stands_alone && standing.size() < max_components) {
            cluster_component = group.component = count_of(standing);
            standing.push_back(group.box);
        } else if (was_freed) {
            ++held_count;
        }
    }
    if (standing.size() == groups.size()) return count_of(standing);

    const Bvh tree(standing, scratch);
    for (Group& group : groups) {
        if (group.component != no_index) continue;
        group.component =
            tree.nearest(group.box, [&](Index component) { return remoteness(group.box, standing[component]); });
    }
    return count_of(standing);
}

/// The solid of each component that has several chunks. It is taken from the whole solid again, so that a cap which
/// those chunks share stays one cap.
Array<Solid> join_chunks(Solid&& whole, std::span<Index> chunk_of_point, const Buckets& chunks_of,
                         Index component_count, Index chunk_count, Memory* scratch) {
    Array<Solid> solids(scratch);
    if (chunks_of[0].size() == chunk_count) {
        solids.push_back(std::move(whole));
        return solids;
    }
    Array<Index> component_of_chunk(chunk_count, no_index, scratch);
    bool joins_any = false;
    for (Index component = 0; component < component_count; ++component) {
        if (chunks_of[component].size() < 2) continue;
        joins_any = true;
        for (const Index chunk : chunks_of[component]) {
            component_of_chunk[chunk] = component;
        }
    }
    if (!joins_any) return solids;
    for (Index& label : chunk_of_point) {
        label = component_of_chunk[label];
    }
    return split_by_group(whole, chunk_of_point, component_count, scratch);
}

Index lowest_source(const Solid& solid) {
    Index lowest = no_index;
    for_each_skin_triangle(solid,
                           [&](const IndexTriple& /*corners*/, Index source) { lowest = std::min(lowest, source); });
    return lowest;
}

Array<Component> sorted_by_source(Array<Component> components, Memory* scratch) {
    Array<std::pair<Index, Index>> order(scratch);
    for (Index component = 0; component < components.size(); ++component) {
        order.emplace_back(lowest_source(components[component].solid), component);
    }
    std::sort(order.begin(), order.end());
    Array<Component> sorted(scratch);
    for (const auto& entry : order) {
        sorted.push_back(std::move(components[entry.second]));
        sorted.back().lowest_source = entry.first;
    }
    return sorted;
}

}  // namespace

Separation separate(Solid&& solid, Index max_components, const CutContext& context, Memory* scratch) {
    const ShellTable table = context.subject.table();
    Separation separation{Array<Component>(scratch)};
    Array<Index> labels(scratch);
    const Index count = label_components(solid, labels, scratch);
    if (count == 1) {
        const Bulk bulk = measure_connected(solid, table);
        if (!is_dust(solid, bulk, table)) separation.components.push_back({std::move(solid), bulk, true});
        return separation;
    }

    Chunks chunks(solid, labels, count, table, scratch);
    Array<Index> group_of(scratch);
    Array<Group> groups(group_by_contact(chunks, context.subject, group_of, scratch), scratch);
    for (Index chunk = 0; chunk < count; ++chunk) {
        if (is_dust(chunks.solids[chunk], chunks.bulks[chunk], table)) chunks.solids[chunk] = Solid(scratch);
        Group& group = groups[group_of[chunk]];
        group.matter += chunks.solids[chunk].empty() ? 0 : chunks.bulks[chunk].matter;
        group.box.add(chunks.boxes[chunk]);
        group.cluster = table.shells[chunks.bulks[chunk].main_shell].cluster;
    }

    const Index component_count =
        choose_components(groups, max_components, context.typical_matter, separation.held_count, scratch);
    Array<Index> component_of_chunk(count, scratch);
    for (Index chunk = 0; chunk < count; ++chunk) {
        component_of_chunk[chunk] = chunks.solids[chunk].empty() ? component_count : groups[group_of[chunk]].component;
    }
    const Buckets chunks_of(component_of_chunk, component_count + 1, scratch);
    Array<Solid> joined = join_chunks(std::move(solid), labels, chunks_of, component_count, count, scratch);

    Array<Component> components(scratch);
    Array<ShellMatter> matters(scratch);
    for (Index component = 0; component < component_count; ++component) {
        const std::span<const Index> own = chunks_of[component];
        if (own.size() == 1) components.push_back({std::move(chunks.solids[own[0]]), chunks.bulks[own[0]], true});
        if (own.size() < 2) continue;
        matters.clear();
        for (const Index chunk : own) {
            matters.emplace_back(chunks.bulks[chunk].main_shell, chunks.bulks[chunk].matter);
        }
        components.push_back({std::move(joined[component]), sum_by_shell(matters, table), false});
    }
    separation.components = sorted_by_source(std::move(components), scratch);
    return separation;
}

Separation as_one_component(Solid&& solid, Index max_components, const CutContext& context, Memory* scratch) {
    const Bulk bulk = measure_connected(solid, context.subject.table());
    const bool may_be_dust = bulk.matter <= 1e-12;
    if (may_be_dust) return separate(std::move(solid), max_components, context, scratch);
    Separation whole{Array<Component>(scratch)};
    whole.components.push_back({std::move(solid), bulk, true});
    return whole;
}

bool stays_connected(const Solid& half, const ShellTable& table, Memory* scratch) {
    if (half.caps.empty() || table.shells[half.caps.back().shell].may_self_intersect) return false;
    return is_one_region(half, half.caps.back(), scratch);
}

void find_clusters(const Solid& solid, Subject& subject, Memory* scratch) {
    if (subject.shells.size() < 2) return;
    Array<Index> labels(scratch);
    const Index count = label_components(solid, labels, scratch);
    const Chunks chunks(solid, labels, count, subject.table(), scratch);
    Array<Index> group_of(scratch);
    group_by_contact(chunks, subject, group_of, scratch);
    for (Index chunk = 0; chunk < count; ++chunk) {
        subject.shells[chunks.bulks[chunk].main_shell].cluster = group_of[chunk];
    }
}

}  // namespace sunder::detail
