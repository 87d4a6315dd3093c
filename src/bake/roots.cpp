#include "bake/roots.hpp"

#include <sunder/bake.hpp>

#include "fracture/limbs.hpp"
#include "fracture/members.hpp"
#include "fracture/supplied_cells.hpp"
#include "geometry/components.hpp"
#include "math/hash.hpp"
#include "piece/separate.hpp"
#include "subject/validate.hpp"

#include <algorithm>
#include <cmath>
#include <string>
#include <utility>

namespace sunder::detail {
namespace {

/// A root before it is made into a piece. `cell` is the supplied cell that it came from, if any.
struct Root {
    Component component;
    const Solid* cell = nullptr;
    bool kept = false;
};

Component whole_component(Solid solid, const ShellTable& table, Memory* scratch) {
    Array<Index> labels(scratch);
    const bool connected = label_components(solid, labels, scratch) == 1;
    const Bulk bulk = measure_bulk(solid, table, scratch);
    return {std::move(solid), bulk, connected};
}

/// The solid's separate components. They may use up the whole count of pieces only if none is large, as with bricks.
/// Otherwise some cuts are left for the large ones.
Array<Component> loose_components(Solid solid, Index count, const CutContext& context, Memory* scratch) {
    const Index usual_count = count <= 8 ? count : std::max(count * 2 / 3, Index{8});
    if (context.subject.shells.size() > usual_count) {
        Array<Component> all = separate(Solid(solid, scratch), count, context, scratch).components;
        double needed = 0;
        for (const Component& component : all) {
            needed += std::max(std::floor(component.bulk.matter / context.typical_matter - 0.5), 1.0);
        }
        if (all.size() <= usual_count || needed <= count) return all;
    }
    return separate(std::move(solid), usual_count, context, scratch).components;
}

void add_loose(Array<Component> components, Array<Root>& roots) {
    for (Component& component : components) {
        roots.push_back({std::move(component)});
    }
}

/// What a cell clips from one shell may be several portions with caps that lie against each other. Marking the shell as
/// self-intersecting makes later stages look for such contact, as they do between separate shells.
void note_inner_walls(const Component& portion, Subject& subject) {
    if (portion.connected) return;
    for (const Cap& cap : portion.solid.caps) {
        subject.shells[cap.shell].may_self_intersect = true;
    }
}

/// One root for each material that a supplied cell holds. The cell is that root's only if it has no other.
void add_cell_roots(Solid portion, const Solid& cell, Subject& subject, Array<Root>& roots, Memory* scratch) {
    Array<Solid> solids(scratch);
    if (!subject.has_one_material()) solids = split_by_material(portion, subject.table(), scratch);
    std::erase_if(solids, [](const Solid& solid) { return solid.empty(); });
    if (solids.empty()) solids.push_back(std::move(portion));
    for (Solid& solid : solids) {
        roots.push_back(
            {whole_component(std::move(solid), subject.table(), scratch), solids.size() == 1 ? &cell : nullptr});
        note_inner_walls(roots.back().component, subject);
    }
}

void add_supplied_roots(FracturePlan& plan, std::span<const Solid> cells, Subject& subject, BakeReport& report,
                        Array<Root>& roots, Memory* scratch) {
    Solid breakable = std::move(plan.groups[0].solid);
    for (const MaterialGroup& group : std::span(plan.groups).subspan(1)) {
        merge_into(breakable, group.solid);
    }
    find_clusters(breakable, subject, scratch);
    Array<Solid> portions = clip_to_cells(breakable, cells, subject, scratch);
    for (Index cell = 0; cell < portions.size(); ++cell) {
        if (portions[cell].empty()) {
            report.repairs.push_back(
                {RepairKind::empty_cell, cell, 1, subject.space.to_model(mean_of(cells[cell].points))});
        } else {
            add_cell_roots(std::move(portions[cell]), cells[cell], subject, roots, scratch);
        }
    }
}

void add_members(Array<Component> members, const ShellTable& table, FracturePlan& plan, Array<Root>& roots) {
    plan.member_of_shell.resize(table.shells.size());
    for (Component& member : members) {
        for (const Triangle& triangle : member.solid.triangles) {
            plan.member_of_shell[table.shell_of(triangle.source)] = count_of(roots) + 1;
        }
        roots.push_back({std::move(member)});
    }
}

/// A character's limbs, or the members that it is built of, or else the separate components.
void add_own_roots(MaterialGroup& group, FracturePlan& plan, Subject& subject, CutContext context, Array<Root>& roots,
                   Memory* scratch) {
    FractureJob& job = plan.jobs[group.job];
    context.typical_matter = job.typical_matter;
    if (subject.is_character()) return add_loose(separate_limbs(group.solid, subject, context, scratch), roots);
    if (subject.shells.size() == 1) return roots.push_back({{std::move(group.solid), group.bulk, true}});
    find_clusters(group.solid, subject, scratch);
    constexpr Index min_members = 4;
    const bool has_sites = job.pattern == Pattern::voronoi && !context.options.sites.empty();
    Array<Component> members(scratch);
    if (!has_sites && group.piece_count > 1) members = find_members(group.solid, min_members, subject, scratch);
    if (!members.empty()) {
        // Voronoi cells would cross every one of them.
        job.pattern = Pattern::planes;
        const ShellTable table = subject.table();
        return add_members(gather_members(std::move(members), group.piece_count, table, scratch), table, plan, roots);
    }
    add_loose(job.pattern == Pattern::voronoi
                  ? separate(std::move(group.solid), 1, context, scratch).components
                  : loose_components(std::move(group.solid), group.piece_count, context, scratch),
              roots);
}

Array<Piece> apply_bore(Array<Piece>& roots, const Bore& bore, Array<Ejected>& ejecta, const CutContext& context,
                        ScratchPool& pool) {
    const ScratchPool::Lease scratch(pool);
    const Prism prism = prism_of(bore, context.subject.space);
    const BspTree planes = prism.tree(scratch.memory());
    Array<Piece> left(context.memory);
    for (Piece& root : roots) {
        const Carving carving = carve(root, planes, context, scratch.memory());
        if (carving.is_whole()) {
            left.push_back(std::move(root));
            continue;
        }
        for (Index shard = 0; shard < carving.shards.components.size(); ++shard) {
            left.push_back(carving.shards.make_piece(shard, context, scratch.memory()));
            left.back().seed = derive_seed(root.seed, shard);
        }
        shatter_plug(carving.plugs, prism, context, pool, ejecta, scratch.memory());
    }
    return left;
}

}  // namespace

Result<Array<Piece>> make_roots(FracturePlan& plan, Array<Solid> kept, Subject& subject, const CutContext& context,
                                BakeReport& report, const Workers& workers, Memory* scratch) {
    const BakeOptions& options = context.options;
    const ShellTable table = subject.table();
    const Result<Array<Solid>> cells = make_supplied_cells(options.cells, subject.space, scratch);
    if (!cells) return cells.error();
    if (cells->size() + kept.size() > max_fragments) {
        return Error{ErrorCode::limit_exceeded, "there are more cells and kept parts than the limit on fragments"};
    }

    Array<Root> roots(scratch);
    if (cells->empty()) {
        for (MaterialGroup& group : plan.groups) {
            add_own_roots(group, plan, subject, context, roots, scratch);
        }
    } else if (!plan.groups.empty()) {
        add_supplied_roots(plan, *cells, subject, report, roots, scratch);
    }
    for (Solid& solid : kept) {
        roots.push_back({whole_component(std::move(solid), table, scratch), nullptr, true});
    }

    Array<Piece> pieces(context.memory);
    pieces.reserve(roots.size() + 2 * std::size_t{std::min(options.pieces, Index{4096})});
    for (std::size_t root = 0; root < roots.size(); ++root) {
        pieces.emplace_back(context.memory);
    }
    workers.for_each(roots.size(), [&](Index root, Memory* own_scratch) {
        pieces[root] = make_piece(roots[root].component, roots[root].cell, true, context, own_scratch);
        pieces[root].kept = roots[root].kept;
        pieces[root].seed = derive_seed(options.seed, root);
    });
    return pieces;
}

Status bore_roots(Array<Piece>& roots, Array<Ejected>& ejecta, const CutContext& context, const Workers& workers,
                  ScratchPool& pool) {
    const std::vector<Bore>& bores = context.options.bores;
    for (std::size_t i = 0; i < bores.size() && !workers.is_cancelled(); ++i) {
        const auto refuse = [&](ErrorCode code, const std::string& cause) {
            return Error{code, describe("bore", i, "") + ": " + cause};
        };
        if (const Status status = validate(bores[i], context.subject.space); !status) {
            return refuse(ErrorCode::invalid_option, status.error().message);
        }
        roots = apply_bore(roots, bores[i], ejecta, context, pool);
        if (roots.empty()) return refuse(ErrorCode::invalid_option, "it leaves nothing of the subject");
        if (roots.size() + ejecta.size() > max_fragments) {
            return refuse(ErrorCode::limit_exceeded, "its shards and plugs pass the limit on fragments");
        }
    }
    return {};
}

}  // namespace sunder::detail
