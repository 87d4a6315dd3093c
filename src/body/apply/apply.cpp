#include "body/apply/apply.hpp"

#include "body/apply/anchors.hpp"
#include "body/apply/channel.hpp"
#include "body/apply/island_search.hpp"
#include "body/apply/posed_outcome.hpp"
#include "body/apply/replace.hpp"
#include "body/apply/sever.hpp"
#include "body/apply/wear.hpp"

#include <algorithm>
#include <string>

namespace sunder::detail {
namespace {

void apply_losses(BodyData& body, const EditRecord& edit, Journal& journal) {
    journal.outcome().reached = edit.reached;
    for (const auto [bond, amount] : edit.losses) {
        const double fraction = amount == any_finite ? 1 : amount / body.full_health(bond);
        const bool was_unbroken = body.is_unbroken(bond);
        if (was_unbroken) wear(body, bond, fraction, journal);
        if (was_unbroken ? !body.is_unbroken(bond) : fraction >= 1) ++journal.outcome().gave_way;
    }
}

/// Carving changes nothing, so the budget can still refuse the cut once its cost is known.
class Cutter {
public:
    Cutter(BodyData& body, const EditRecord& edit, Memory* scratch)
        : body_(body),
          edit_(edit),
          context_(body.baked.context(body.memory)),
          scratch_(scratch),
          carvings_(scratch),
          families_(scratch),
          placed_(scratch) {}

    Status cut(Journal& journal) {
        std::size_t parent_count = 0;
        std::size_t child_count = 0;
        carvings_.reserve(edit_.fragments.size());
        for (const Index id : edit_.fragments) {
            carvings_.push_back(carve(body_.piece(id), edit_.tree, context_, scratch_));
            parent_count += carvings_.back().is_whole() ? 0U : 1U;
            child_count += carvings_.back().shards.lumps.size();
        }
        if (Status status = check_budget(body_, parent_count, child_count); !status) return status;

        const bool is_bore = edit_.kind == EditKind::bore;
        if (is_bore) describe_channel(body_, edit_, carvings_, journal.outcome(), scratch_);
        const Index first_shard = count_of(body_.fragments);
        if (parent_count > 0) body_.trees.emplace_back(edit_.tree, body_.memory);
        for (std::size_t i = 0; i < carvings_.size(); ++i) {
            make_shards(edit_.fragments[i], carvings_[i]);
        }
        replace(body_, families_, journal, scratch_);

        if (is_bore) {
            place_openings(body_, first_shard, journal.outcome());
        } else {
            std::sort(placed_.begin(), placed_.end());
            sever(body_, edit_, placed_, journal, scratch_);
        }
        return {};
    }

private:
    void make_shards(Index parent, const Carving& carving) {
        if (carving.is_whole()) {
            placed_.emplace_back(parent, carving.whole_zone);
            return;
        }
        const Replacement children{count_of(body_.fragments), count_of(carving.shards.lumps),
                                   count_of(body_.trees) - 1};
        families_.push_back({parent, children, carving.plugs.lumps});
        body_.grow_to(children.first_child + children.child_count);
        for (Index i = 0; i < children.child_count; ++i) {
            body_.add_shard(children.first_child + i, parent, carving.shards, i, scratch_);
            placed_.emplace_back(children.first_child + i, carving.shards.leaves[i].zone);
        }
    }

    BodyData& body_;
    const EditRecord& edit_;
    CutContext context_;
    Memory* scratch_;
    Array<Carving> carvings_;
    Array<Family> families_;
    Array<Placed> placed_;
};

Status refine(BodyData& body, const EditRecord& edit, Journal& journal, Memory* scratch) {
    Array<Family> families(scratch);
    std::size_t child_count = 0;
    for (const Index id : edit.fragments) {
        const Piece& piece = body.piece(id);
        if (piece.child_count > 0) families.push_back({id, {piece.first_child, piece.child_count}});
        child_count += piece.child_count;
    }
    if (Status status = check_budget(body, families.size(), child_count); !status) return status;
    replace(body, families, journal, scratch);
    return {};
}

void change_anchoring(BodyData& body, const EditRecord& edit, Journal& journal, Memory* scratch) {
    const bool was_anchored = body.island(edit.island).anchored;
    if (edit.kind == EditKind::anchor) {
        hold_fragments(body, edit.fragments, edit.anchor);
    } else {
        for (const Index id : body.members_of(edit.island, scratch)) {
            body.set_hold(id, no_index);
        }
    }
    if (body.island(edit.island).anchored != was_anchored) journal.island_anchoring_changed(edit.island);
}

Status change_island(BodyData& body, const EditRecord& edit, Journal& journal) {
    const ScratchPool::Lease scratch(body.baked.scratch_pool);
    journal.watch_anchor_of(edit.island);
    if (edit.is_cut()) return Cutter(body, edit, scratch.memory()).cut(journal);
    if (edit.kind == EditKind::refine) return refine(body, edit, journal, scratch.memory());
    if (edit.kind == EditKind::release) {
        release(body, edit.island, journal, scratch.memory());
    } else {
        change_anchoring(body, edit, journal, scratch.memory());
    }
    return {};
}

}  // namespace

Status check_record(const BodyData& body) {
    const EditRecord& edit = body.record;
    if (edit.keeper != no_index && !body.is_live(edit.keeper)) return check(body, FragmentId{edit.keeper});
    for (const Loss& loss : edit.losses) {
        if (!body.has_bond(loss.bond)) return check(body, BondId{loss.bond});
    }
    if (edit.kind == EditKind::damage) return {};

    if (Status status = check(body, IslandId{edit.island}); !status) return status;
    for (const Index id : edit.fragments) {
        if (!body.is_live(id)) return check(body, FragmentId{id});
        if (body.fragments[id].island == edit.island) continue;
        return Error{ErrorCode::mismatch, "fragment " + std::to_string(id) + " has left island " +
                                              std::to_string(edit.island) + " since the edit was resolved"};
    }
    return {};
}

Status apply_record(BodyData& body, Outcome& out) {
    if (Status status = check_record(body); !status) return status;
    const EditRecord& edit = body.record;
    Journal journal(body, out);
    if (edit.kind == EditKind::damage) {
        apply_losses(body, edit, journal);
    } else if (Status status = change_island(body, edit, journal); !status) {
        return status;
    }
    split_islands(body, surviving_keeper(body, edit.keeper), journal);

    // A second anchor on an island shows in no outcome.
    const bool adds_holds = edit.kind == EditKind::anchor && !edit.fragments.empty();
    if (journal.finish() || adds_holds) ++body.edit_count;
    pose_outcome(body, out);
    return {};
}

}  // namespace sunder::detail
