#include "body/apply/replace.hpp"

#include "body/apply/anchors.hpp"

#include <string>

namespace sunder::detail {
namespace {

/// The fragments are all of one island.
void retire(BodyData& body, std::span<const Index> fragments, Life end, Journal& journal, Memory* scratch) {
    Array<Index> bonds(scratch);
    for (const Index id : fragments) {
        bonds.clear();
        body.for_each_bond(id, [&](Index bond, Index /*other*/) { bonds.push_back(bond); });
        for (const Index bond : bonds) {
            body.retire_bond(bond);
            journal.bond_retired(bond);
        }
        body.leave_island(id);
        body.end_life(id, end);
    }
}

void admit_children(BodyData& body, const Family& family, Index island, Journal& journal, Memory* scratch) {
    body.add_children(family.parent, family.children);
    for (Index i = 0; i < family.children.child_count; ++i) {
        const Index child = family.children.first_child + i;
        body.fragments[child].hold = inherited_hold(body, child, family.parent, scratch);
        body.join_island(child, island);
        body.workspace.seeds.emplace_back(island, child);
        journal.fragment_created(child);
    }
}

}  // namespace

Status check_budget(const BodyData& body, std::size_t parent_count, std::size_t child_count) {
    const std::size_t count = body.fragment_count - parent_count + child_count;
    if (child_count > parent_count && count > body.budget) {
        return Error{ErrorCode::over_budget, "the body would have " + std::to_string(count) +
                                                 " fragments, over its budget of " + std::to_string(body.budget) +
                                                 "; release some rubble"};
    }
    if (body.fragments.size() + child_count > max_fragment_ids || body.health_fractions.size() > max_bond_ids / 2) {
        return Error{ErrorCode::over_budget, "the body has been cut so often that it has no ids left"};
    }
    if (child_count > 0 && body.memory->is_dry()) {
        return Error{ErrorCode::out_of_memory, "the body's memory resource has run dry; release some rubble"};
    }
    return {};
}

void replace(BodyData& body, std::span<const Family> families, Journal& journal, Memory* scratch) {
    if (families.empty()) return;
    const Index island = body.fragments[families[0].parent].island;
    const Array<NewBond> new_bonds = rebond(body, families, scratch);

    Array<Index> parents(scratch);
    for (const Family& family : families) {
        parents.push_back(family.parent);
        journal.fragment_retiring(family.parent);
        body.for_each_bond(family.parent, [&](Index bond, Index other) {
            if (body.is_unbroken(bond)) body.workspace.seeds.emplace_back(island, other);
        });
    }
    for (const Family& family : families) {
        admit_children(body, family, island, journal, scratch);
    }
    retire(body, parents, Life::replaced, journal, scratch);
    std::erase_if(body.workspace.seeds, [&](const auto& seed) { return !body.is_live(seed.second); });

    for (const NewBond& made : new_bonds) {
        journal.bond_created(count_of(body.health_fractions));
        body.add_bond(made.bond, made.health_fraction);
    }
    journal.island_reshaped(island);
}

void release(BodyData& body, Index island, Journal& journal, Memory* scratch) {
    const Array<Index> members = body.members_of(island, scratch);
    for (const Index id : members) {
        journal.fragment_retiring(id);
    }
    retire(body, members, Life::released, journal, scratch);
    journal.island_reshaped(island);
}

Index surviving_keeper(const BodyData& body, Index keeper) {
    if (keeper == no_index || body.fragments[keeper].life != Life::replaced) return keeper;
    const Replacement& children = body.replacements[body.fragments[keeper].replacement];
    Index heaviest = no_index;
    for (Index id = children.first_child; id < children.first_child + children.child_count; ++id) {
        if (heaviest == no_index || body.weight_of(id) > body.weight_of(heaviest)) heaviest = id;
    }
    return heaviest;
}

}  // namespace sunder::detail
