#include "body/apply/replace.hpp"

#include "asset/outputs.hpp"
#include "body/apply/anchors.hpp"
#include "body/apply/mark_batches.hpp"
#include "body/apply/sever.hpp"
#include "piece/fragments.hpp"

#include <algorithm>
#include <string>
#include <utility>

namespace sunder::detail {
namespace {

/// Removes the fragments from the body, with all their bonds.
void retire(BodyData& body, std::span<const Index> fragments, Journal& journal, Memory* scratch) {
    Array<Index> bonds(scratch);
    for (const Index id : fragments) {
        bonds.clear();
        body.bonds.for_each_at(id, [&](Index bond, Index /*other*/) { bonds.push_back(bond); });
        for (const Index bond : bonds) {
            body.bonds.remove(bond);
            body.sections.spreads.forget(bond);
            journal.bond_retired(bond);
        }
        body.remove_fragment(id);
    }
}

/// Puts a family's children in their parent's island, and in its place in the tree.
void admit_children(BodyData& body, const Family& family, Journal& journal, Memory* scratch) {
    Array<CutTree::Leaf> leaves(scratch);
    leaves.reserve(family.child_count);
    for (Index child = family.first_child; child < family.end_child(); ++child) {
        body.join_island(child, body.islands.of(family.parent));
        leaves.push_back({child, body.batches.box_of(child)});
        inherit_anchors(body, child, family.parent, scratch);
        journal.fragment_created(child);
        journal.may_split_at(child);
    }
    body.tree.replace(family.parent, leaves);
}

/// A fragment with a hole in it has the cell that it had before, if that was its collider, and otherwise the collider.
Piece holed_piece(const BodyData& body, const Component& holed, Index parent, Memory* scratch) {
    const Piece& before = body.fragments.piece(parent);
    Piece piece = piece_with_no_cell(holed, body.memory);
    if (before.cell.is_deferred()) {
        piece.cell.set_fitted(Polytope(body.fragments.deferred_hull(parent), scratch));
    } else if (exact_cell_is_collider(before, body.instance_of(parent), scratch)) {
        piece.cell.set_exact(before.cell.exact());
    } else {
        piece.cell.set_fitted(collider_of(before, body.instance_of(parent), scratch));
    }
    return piece;
}

}  // namespace

Status check_budget(const BodyData& body, std::span<const Family> families) {
    const std::size_t parent_count = families.size();
    std::size_t child_count = 0;
    for (const Family& family : families) {
        child_count += family.child_count;
    }
    const std::size_t count = body.fragments.count() - parent_count + child_count;
    if (child_count > parent_count && count > body.budget) {
        return Error{ErrorCode::over_budget, "the body would have " + std::to_string(count) +
                                                 " fragments, over its budget of " + std::to_string(body.budget) +
                                                 "; release some rubble"};
    }
    if (std::max(body.fragments.next_id(), body.bonds.next_id()) > max_used_ids) {
        return Error{ErrorCode::over_budget, "the body has been cut so often that it has no ids left"};
    }
    if (child_count > 0 && body.memory->is_dry()) {
        return Error{ErrorCode::out_of_memory, "the body's memory resource has run dry; release some rubble"};
    }
    return {};
}

void add_shards(BodyData& body, std::span<Family> families, Memory* scratch) {
    const ProfileScope profiled(body.profiler, "sunder.shards");
    for (Family& family : families) {
        const Index parent = family.parent;
        const CutContext context = body.instance_of(parent).context(body.memory);
        const CarvedComponents& shards = family.carving->shards;
        family.first_child = body.fragments.next_id();
        for (Index child = 0; child < family.child_count; ++child) {
            Piece piece = family.keeps_shape ? holed_piece(body, shards.components[child], parent, scratch)
                                             : shards.make_piece(child, context, scratch);
            piece.parent = parent;
            piece.depth = body.fragments[parent].depth + 1;
            const MassProperties mass = to_model(weigh(piece, context.subject, scratch), context.subject.space);
            body.fragments.add_shard(std::move(piece), mass, body.fragments.baked_ancestor(parent),
                                     family.keeps_shape ? body.fragments.collider_of(parent) : no_index);
        }
    }
}

void replace(BodyData& body, std::span<const Family> families, const Cutter& cutter, Journal& journal,
             Memory* scratch) {
    if (families.empty()) return;
    const Array<NewBond> new_bonds = rebond(body, families, cutter, scratch);
    BatchMarker marker(body, families, scratch);
    Array<Index> islands(scratch);

    Array<Index> parents(scratch);
    for (const Family& family : families) {
        parents.push_back(family.parent);
        const Index island = body.islands.of(family.parent);
        if (std::ranges::count(islands, island) == 0) islands.push_back(island);
        journal.fragment_retiring(family.parent);
    }
    for (const Family& family : families) {
        body.bonds.for_each_unbroken_at(family.parent, [&](Index /*bond*/, Index other) {
            if (!std::binary_search(parents.begin(), parents.end(), other)) journal.may_split_at(other);
        });
        admit_children(body, family, journal, scratch);
    }
    retire(body, parents, journal, scratch);

    for (const NewBond& made : new_bonds) {
        const Index bond = body.add_bond(made.bond, made.health);
        journal.bond_created(bond);
        const bool breaks = std::ranges::binary_search(cutter.breaking, made.inherited_from, {}, &Loss::bond);
        if (breaks && body.bonds.is_unbroken(bond)) sever_fraction(body, bond, 1, journal);
    }
    marker.finish();
    for (const Index island : islands) {
        journal.island_reshaped(island);
    }
}

void release(BodyData& body, Index island, Journal& journal, Memory* scratch) {
    const Array<Index> members = body.islands.members(island, scratch);
    for (const Index id : members) {
        journal.fragment_retiring(id);
    }
    retire(body, members, journal, scratch);
    journal.island_reshaped(island);
}

Index surviving_keeper(const BodyData& body, Index keeper, std::span<const Family> families) {
    const Family* family = find_family(families, keeper);
    if (family == nullptr) return keeper;
    Index heaviest = no_index;
    for (Index id = family->first_child; id < family->end_child(); ++id) {
        if (heaviest == no_index || body.fragments.weight_of(id) > body.fragments.weight_of(heaviest)) heaviest = id;
    }
    return heaviest;
}

}  // namespace sunder::detail
