// The loop that grows a hierarchy: take the next piece from the queue, cut it, and queue its children. The policy makes
// every decision. Cuts are adopted strictly in the queue's order, so threads change no result.
#include "fracture/hierarchy.hpp"

#include "fracture/brickwork.hpp"
#include "fracture/cut_policy.hpp"
#include "fracture/cuts_ahead.hpp"

#include <algorithm>
#include <cassert>

namespace sunder::detail {
namespace {

class HierarchyBuilder {
public:
    HierarchyBuilder(Array<Piece>& pieces, std::span<const Index> roots, const CutContext& context,
                     const Workers& workers, Memory* scratch)
        : pieces_(pieces),
          context_(context),
          workers_(workers),
          scratch_(scratch),
          policy_(pieces, roots, context, scratch),
          queue_(scratch),
          ahead_(pieces, queue_, policy_, context, workers, scratch),
          live_count_(count_of(roots)) {
        for (Index i = 0; i < roots.size(); ++i) {
            if (!pieces[roots[i]].kept) enqueue(roots[i], i);
        }
    }

    Shortfall build() {
        for (Index attempt = 0; !queue_.empty() && !workers_.is_cancelled(); ++attempt) {
            if (policy_.update(live_count_)) rank_again();
            const CutQueue::Entry next = queue_.front();
            if (live_count_ >= policy_.target_count(next.rank.urgency)) break;
            queue_.pop();
            policy_.note_dequeued(pieces_[next.id]);
            if (const Shortfall limit = policy_.limit_reached_by(pieces_[next.id]); limit != Shortfall::none) {
                shortfall_ = limit;
            } else {
                adopt_children(next, cut(next.id, attempt));
            }
            report_progress();
        }
        return live_count_ >= context_.piece_count ? Shortfall::none : shortfall_;
    }

private:
    void enqueue(Index id, Index tie_break) {
        queue_.push({policy_.rank_of(pieces_[id], id), tie_break, id});
        policy_.note_queued(pieces_[id]);
        if (workers_.is_parallel()) ahead_.note_queued(pieces_[id]);
    }

    void rank_again() {
        queue_.rank_again([&](Index id) { return policy_.rank_of(pieces_[id], id); });
        ahead_.note_new_ranks();
    }

    /// It has no children if no plane could cut the piece.
    PreparedCut cut(Index id, Index attempt) {
        const Piece& piece = pieces_[id];
        assert(live_count_ <= policy_.max_live_count());
        const Index room = policy_.max_live_count() - live_count_ + 1;
        PreparedCut made(context_.memory);
        if (piece.cell.is_exact() && is_brickwork(piece, context_.subject)) {
            made.children = split_well(piece, {room}, context_, scratch_);
            return made;
        }
        if (piece.cell.is_exact()) {
            // A supplied cell's plane depends on all the cuts before it, so it cannot be cut early.
            const std::uint32_t seed = attempt_seed(context_.options.seed, attempt, live_count_);
            made.children = split_exactly(piece, choose_plane(piece, seed, context_), room, context_, scratch_);
            return made;
        }

        const Decomposer* decomposer = policy_.decomposer_for(piece);
        if (workers_.is_parallel()) {
            made = ahead_.take(id, live_count_);
        } else {
            made.children = split_well(piece, {policy_.usual_max_children(), decomposer}, context_, scratch_);
        }
        if (made.children.size() > room) {
            made.children = split_well(piece, {room, decomposer}, context_, scratch_);
            made.next.clear();
        }
        return made;
    }

    void adopt_children(const CutQueue::Entry& parent, PreparedCut made) {
        if (made.children.empty() || workers_.is_cancelled()) {
            if (shortfall_ == Shortfall::kept) shortfall_ = Shortfall::missed;
            return;
        }
        const Index first = count_of(pieces_);
        append_children(pieces_, parent.id, made.children, pieces_.back().step + 1);
        enqueue(first, parent.tie_break);
        for (Index child = first + 1; child < pieces_.size(); ++child) {
            enqueue(child, live_count_++);
        }
        ahead_.keep(first, made.next);
    }

    void report_progress() const {
        const float done = static_cast<float>(live_count_) / static_cast<float>(context_.piece_count);
        workers_.report(context_.progress.at(done));
    }

    Array<Piece>& pieces_;
    const CutContext& context_;
    const Workers& workers_;
    Memory* scratch_;
    HierarchyPolicy policy_;
    CutQueue queue_;
    CutsAhead ahead_;
    Index live_count_;  ///< Of the pieces that have no children.
    /// Why there would be too few pieces. Until a piece is refused, the only possible cause is that all are kept.
    Shortfall shortfall_ = Shortfall::kept;
};

}  // namespace

Shortfall cut_by_planes(Array<Piece>& pieces, std::span<const Index> roots, const CutContext& context,
                        const Workers& workers, Memory* scratch) {
    return HierarchyBuilder(pieces, roots, context, workers, scratch).build();
}

}  // namespace sunder::detail
