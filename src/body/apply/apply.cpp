#include "body/apply/apply.hpp"

#include "body/apply/anchors.hpp"
#include "body/apply/apply_bores.hpp"
#include "body/apply/apply_cut.hpp"
#include "body/apply/island_search.hpp"
#include "body/apply/posed_outcome.hpp"
#include "body/apply/replace.hpp"
#include "body/apply/throws.hpp"
#include "body/apply/wear.hpp"
#include "body/state/invariants.hpp"

#include <string>

namespace sunder::detail {
namespace {

void apply_losses(BodyData& body, const EditRecord& edit, Journal& journal) {
    journal.outcome().reached = edit.reached;
    for (const auto [bond, amount] : edit.losses) {
        const double fraction = amount == breaks_any_bond ? 1 : amount / body.full_health(bond);
        const bool was_unbroken = body.bonds.is_unbroken(bond);
        if (was_unbroken) wear(body, bond, fraction, journal);
        if (was_unbroken ? !body.bonds.is_unbroken(bond) : fraction >= 1) ++journal.outcome().gave_way;
    }
}

/// Breaks the bonds that settling found, and tears its fragments from their anchors.
void apply_settling(BodyData& body, const EditRecord& edit, Journal& journal) {
    for (const Index id : edit.fragments) {
        const Index island = body.islands.of(id);
        if (body.anchors.chain_of(id) == no_index) continue;
        journal.watch_anchor_of(island);
        journal.island_anchoring_changed(island);
        body.set_anchors(id, no_index);
    }
    apply_losses(body, edit, journal);
}

/// Tells `settle` which islands it must solve again.
void note_changed_islands(BodyData& body, const EditRecord& edit, const Outcome& out) {
    if (body.settling.unchanged.empty()) return;
    for (const std::vector<Island>* list : {&out.islands.changed, &out.islands.retired}) {
        for (const Island& island : *list) {
            body.settling.note_change(static_cast<Index>(island.id));
        }
    }
    for (const BondId bond : out.bonds.changed) {
        body.settling.note_change(body.islands.of(static_cast<Index>(body.bonds[static_cast<Index>(bond)].a)));
    }
    if (edit.kind == EditKind::anchor || edit.kind == EditKind::blast) body.settling.note_change(edit.island);
}

/// Replaces baked fragments with their children in the asset's hierarchy. Returns the edit's keeper or, if that was
/// replaced, its heaviest child.
Result<Index> refine(BodyData& body, const EditRecord& edit, Journal& journal, Memory* scratch) {
    Array<Family> families(scratch);
    for (const Index id : edit.fragments) {
        const Piece& piece = body.fragments.piece(id);
        if (piece.child_count > 0) families.push_back({id, piece.first_child, piece.child_count});
    }
    if (const Status status = check_budget(body, families); !status) return status.error();
    for (const Family& family : families) {
        for (Index child = family.first_child; child < family.end_child(); ++child) {
            body.fragments.add_baked(child);
        }
    }
    replace(body, families, {}, journal, scratch);
    return surviving_keeper(body, edit.keeper, families);
}

/// Call it before the anchor is applied.
void note_footing(BodyData& body, const EditRecord& edit, Memory* scratch) {
    const auto is_anchored = [&](Index island) { return body.islands.totals(island).anchored_count > 0; };
    const bool is_first = !is_anchored(edit.island) && std::ranges::none_of(body.islands.ids(scratch), is_anchored);
    if (is_first) body.footing.clear();
    if (is_first || body.footing.edit_count() == body.edit_count)
        extend_footing(body, edit.fragments, edit.anchor, body.edit_count + 1);
}

void change_anchoring(BodyData& body, const EditRecord& edit, Journal& journal, Memory* scratch) {
    const bool was_anchored = body.islands.describe(edit.island).anchored;
    if (edit.kind == EditKind::anchor) {
        if (!edit.fragments.empty()) note_footing(body, edit, scratch);
        anchor_fragments(body, edit.fragments, edit.anchor);
    } else {
        for (const Index id : body.islands.members(edit.island, scratch)) {
            body.set_anchors(id, no_index);
        }
    }
    if (body.islands.describe(edit.island).anchored != was_anchored) journal.island_anchoring_changed(edit.island);
}

/// Applies any kind of edit except damage, and returns the keeper, as `refine` does.
Result<Index> change_island(BodyData& body, const EditRecord& edit, Journal& journal) {
    const ScratchPool::Lease scratch(body.baked.scratch_pool);
    if (edit.kind == EditKind::bore) return apply_bores(body, edit, journal, scratch.memory());
    journal.watch_anchor_of(edit.island);
    if (edit.kind == EditKind::slice || edit.kind == EditKind::burst || edit.kind == EditKind::blast) {
        return apply_cut(body, edit, journal, scratch.memory());
    }
    if (edit.kind == EditKind::refine) return refine(body, edit, journal, scratch.memory());
    if (edit.kind == EditKind::release) {
        release(body, edit.island, journal, scratch.memory());
    } else {
        change_anchoring(body, edit, journal, scratch.memory());
    }
    return edit.keeper;
}

}  // namespace

Status check_edit(const BodyData& body, const EditRecord& edit) {
    if (edit.keeper != no_index && !body.fragments.is_live(edit.keeper)) return check(body, FragmentId{edit.keeper});
    for (const Loss& loss : edit.losses) {
        if (!body.bonds.contains(loss.bond)) return check(body, BondId{loss.bond});
    }
    for (const EditBore& bore : edit.bores) {
        for (const Index id : bore.fragments) {
            if (!body.fragments.is_live(id)) return check(body, FragmentId{id});
        }
    }
    if (edit.kind == EditKind::settle) {
        const auto gone = std::ranges::find_if(edit.fragments, [&](Index id) { return !body.fragments.is_live(id); });
        return gone == edit.fragments.end() ? Status{} : check(body, FragmentId{*gone});
    }
    // Late bores follow their fragments into other islands.
    if (edit.kind == EditKind::damage || edit.kind == EditKind::bore) return {};
    if (Status status = check(body, IslandId{edit.island}); !status) return status;
    for (const Index id : edit.fragments) {
        if (!body.fragments.is_live(id)) return check(body, FragmentId{id});
        if (body.islands.of(id) == edit.island) continue;
        return Error{ErrorCode::mismatch, "fragment " + std::to_string(id) + " has left island " +
                                              std::to_string(edit.island) + " since the edit was resolved"};
    }
    return {};
}

Status apply_edit(BodyData& body, const EditRecord& edit, Outcome& out, BodyScratch& scratch) {
    const ProfileScope profiled(body.profiler, "sunder.apply");
    if (Status status = check_edit(body, edit); !status) return status;

    Journal journal(body, out, scratch.islands);
    Index keeper = edit.keeper;
    const std::uint64_t weight_before = edit.kind == EditKind::blast ? body.islands.totals(edit.island).weight : 0;
    if (edit.kind == EditKind::damage) {
        apply_losses(body, edit, journal);
    } else if (edit.kind == EditKind::settle) {
        apply_settling(body, edit, journal);
    } else {
        const Result<Index> new_keeper = change_island(body, edit, journal);
        if (!new_keeper) return new_keeper.error();
        keeper = *new_keeper;
        body.fit_tables();
    }
    split_islands(body, keeper, journal, scratch);

    // A second anchor on an island changes the body, though it shows in no outcome.
    const bool adds_anchors = edit.kind == EditKind::anchor && !edit.fragments.empty();
    if (journal.finish() || adds_anchors) ++body.edit_count;
    note_changed_islands(body, edit, out);
    if (edit.kind == EditKind::blast) list_throws(body, edit, weight_before, out);
    pose_outcome(body, out);
    if (!out.channels.empty()) {
        out.entry = out.channels[0].entry;
        out.exit = out.channels[0].exit;
        out.wall_area = out.channels[0].wall_area;
    }
    for (const Island& island : out.islands.retired) {
        body.islands.forget(static_cast<Index>(island.id));
    }
    assert_invariants(body);
    return {};
}

}  // namespace sunder::detail
