#include "body/apply/replace.hpp"

#include "body/apply/anchors.hpp"

#include <algorithm>
#include <string>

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
        leaves.push_back({child, locating_box(body.fragments.piece(child), body.space())});
        body.join_island(child, body.islands.of(family.parent));
        inherit_anchors(body, child, family.parent, scratch);
        journal.fragment_created(child);
        journal.may_split_at(child);
    }
    body.tree.replace(family.parent, leaves);
}

}  // namespace

Status check_budget(const BodyData& body, std::size_t parent_count, std::size_t child_count) {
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

void replace(BodyData& body, std::span<const Family> families, const BspTree* planes, Journal& journal,
             Memory* scratch) {
    if (families.empty()) return;
    const Index island = body.islands.of(families[0].parent);
    const Array<NewBond> new_bonds = rebond(body, families, planes, scratch);

    Array<Index> parents(scratch);
    for (const Family& family : families) {
        parents.push_back(family.parent);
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
        journal.bond_created(body.add_bond(made.bond, made.health));
    }
    journal.island_reshaped(island);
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
    const auto family = std::ranges::find(families, keeper, &Family::parent);
    if (family == families.end()) return keeper;
    Index heaviest = no_index;
    for (Index id = family->first_child; id < family->end_child(); ++id) {
        if (heaviest == no_index || body.fragments.weight_of(id) > body.fragments.weight_of(heaviest)) heaviest = id;
    }
    return heaviest;
}

}  // namespace sunder::detail
