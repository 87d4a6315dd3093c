// Cuts are taken strictly in order of priority. With threads, those to come are worked out ahead of their turn.
#include "fracture/hierarchy.hpp"

#include <sunder/bake.hpp>

#include "fracture/cut_policy.hpp"
#include "fracture/cuts_ahead.hpp"

#include <map>
#include <set>
#include <tuple>
#include <utility>

namespace sunder::detail {
namespace {

class HierarchyBuilder {
public:
    HierarchyBuilder(Array<Piece>& pieces, const CutContext& context, const Workers& workers, Memory* scratch)
        : pieces_(pieces),
          context_(context),
          options_(context.options),
          workers_(workers),
          scratch_(scratch),
          line_(scratch),
          ahead_(scratch),
          live_count_(count_of(pieces)),
          max_live_(std::min(context_.piece_count + context_.piece_count / 4, max_fragments)),
          usual_max_children_(std::min(3 + context_.piece_count / 8, Index{16})),
          finds_cells_(context.decomposes) {
        double root_volume = 0;
        for (const Piece& root : pieces) {
            root_volume += root.cell.volume();
            if (!root.kept) matter_ += std::max(root.bulk.matter, 0.0);
        }
        const double fraction = options_.min_fraction;
        min_volume_ = fraction * fraction * fraction * root_volume;
        if (finds_cells_) decomposer_.emplace(scratch);
        stage_ = finds_cells_ ? Stage::decomposing : Stage::breaking;
        for (Index root = 0; root < pieces.size(); ++root) {
            if (!pieces[root].kept) enter(root, root);
        }
    }

    Shortfall build() {
        for (Index attempt = 0; !line_.empty() && !workers_.is_cancelled(); ++attempt) {
            advance_stage();
            const Entry next = *line_.begin();
            if (live_count_ >= (next.urgency == Urgency::oversize ? max_live_ : context_.piece_count)) break;
            line_.erase(line_.begin());
            waste_ -= pieces_[next.id].waste;
            if (may_be_cut(next.id)) cut(next, attempt);
            workers_.report(
                0.15F +
                0.7F * std::min(static_cast<float>(live_count_) / static_cast<float>(context_.piece_count), 1.0F));
        }
        return live_count_ >= context_.piece_count ? Shortfall::none : shortfall_;
    }

private:
    enum class Stage : std::uint8_t {
        decomposing,  ///< The piece that wastes most goes first.
        breaking,     ///< The cut policy's choice goes first.
    };

    enum class Urgency : std::uint8_t { usual, hides_opening, oversize };

    struct Entry {
        Urgency urgency = Urgency::usual;
        double priority = 0;
        Index slot = 0;
        Index id = 0;

        bool operator<(const Entry& other) const {
            return std::tie(other.urgency, other.priority, slot) < std::tie(urgency, priority, other.slot);
        }
    };

    Entry entry_for(Index id, Index slot) const {
        const Piece& piece = pieces_[id];
        // No fragment should end with over 8 times its share, however little it wastes.
        if (evens_sizes_ && piece.bulk.matter > 7.5 * context_.typical_matter)
            return {Urgency::oversize, piece.bulk.matter, slot, id};
        // Splinters and shards cure little concavity, so by waste alone one corner would be ground to dust.
        const double need = piece.waste + (has_styled_cuts(piece, context_) ? 0.4 * piece.cell.volume() : 0);
        if (stage_ == Stage::decomposing) return {Urgency::usual, need, slot, id};
        if (hides_opening(piece)) return {Urgency::hides_opening, need, slot, id};
        return {Urgency::usual, cut_priority(piece, id, options_), slot, id};
    }

    void enter(Index id, Index slot) {
        line_.insert(entry_for(id, slot));
        waste_ += pieces_[id].waste;
        has_sure_splits_ = has_sure_splits_ || will_be_split(pieces_[id]);
    }

    /// Rough hulls understate their waste, so decomposing may start again once they are cut. Each change sorts the
    /// whole line, so there are only a few.
    void advance_stage() {
        constexpr int max_stage_changes = 16;
        if (!finds_cells_) return;
        const Stage wanted = waste_ > options_.concavity * matter_ ? Stage::decomposing : Stage::breaking;
        const bool changes_stage =
            wanted != stage_ && (wanted == Stage::breaking || stage_changes_ < max_stage_changes);
        const bool nears_end = !evens_sizes_ && 3 * live_count_ >= 2 * context_.piece_count;
        if (!changes_stage && !nears_end) return;
        if (changes_stage) {
            stage_ = wanted;
            ++stage_changes_;
            has_sure_splits_ = true;
        }
        if (nears_end) evens_sizes_ = true;
        const Array<Entry> waiting(line_.begin(), line_.end(), scratch_);
        line_.clear();
        for (const Entry& entry : waiting) {
            line_.insert(entry_for(entry.id, entry.slot));
        }
    }

    Shortfall limit_reached_by(const Piece& piece) const {
        if (piece.cell.volume() < min_volume_) return Shortfall::min_fraction;
        return piece.depth >= options_.max_depth ? Shortfall::max_depth : Shortfall::none;
    }

    bool may_be_cut(Index id) {
        const Shortfall limit = limit_reached_by(pieces_[id]);
        if (limit != Shortfall::none) shortfall_ = limit;
        return limit == Shortfall::none;
    }

    /// An opening that is nothing to a large subject would still fill much of a fragment. A curved piece wastes a
    /// little all over, but what an angular one wastes is in one place.
    bool hides_opening(const Piece& piece) const {
        const bool is_angular = (!piece.cell.has_hull() || piece.cell.hull().points.size() <= 24) &&
                                !piece.cell.is_rough() && !has_styled_cuts(piece, context_);
        return piece.waste > (is_angular ? 1.0 : 8.0) * options_.concavity * context_.typical_matter;
    }

    bool is_concave(const Piece& piece) const {
        return hides_opening(piece) || piece.waste > 2 * options_.concavity * (piece.cell.volume() - piece.waste);
    }

    /// Null unless the piece would now be cut for concavity.
    const Decomposer* decomposer_for(const Piece& piece) const {
        return decomposer_ && (stage_ == Stage::decomposing || is_concave(piece)) ? &*decomposer_ : nullptr;
    }

    PreparedCut& prepared_cut(Index id) { return ahead_.try_emplace(id, context_.memory).first->second; }

    /// So large, or so hollow, that it will almost surely be cut.
    bool will_be_split(const Piece& piece) const {
        return piece.bulk.matter > 2.5 * context_.typical_matter || (stage_ == Stage::breaking && hides_opening(piece));
    }

    /// Adds the piece's cut to the batch or, if that is made, those of its doomed descendants.
    void look_ahead(const Piece& piece, PreparedCut& cut, CutBatch& batch) const {
        if (piece.cell.is_exact() || limit_reached_by(piece) != Shortfall::none) return;
        // A piece that is nearly convex will probably wait until decomposing is over, and be cut another way.
        if (stage_ == Stage::decomposing && !is_concave(piece)) return;
        if (!cut.is_made_with(decomposer_for(piece))) return batch.add(piece, decomposer_for(piece), cut);
        for (std::size_t i = 0; i < cut.children.size(); ++i) {
            if (will_be_split(cut.children[i])) look_ahead(cut.children[i], cut.next[i], batch);
        }
    }

    /// Adds the cuts that will most likely get their turn.
    void look_along_line(CutBatch& batch) {
        const Index cuts_left = context_.piece_count - std::min(live_count_, context_.piece_count);
        // Children join the line ahead of older pieces, so looking much farther cuts many that never get a turn.
        const Index horizon = std::max(cuts_left / 12, std::min(cuts_left * 2 / 3, Index{3}));
        const bool sees_whole_line = std::exchange(has_sure_splits_, false);
        Index place = 0;
        for (const Entry& entry : line_) {
            const bool is_near = place++ < horizon;
            if (!is_near && !sees_whole_line) break;
            const Piece& piece = pieces_[entry.id];
            has_sure_splits_ = has_sure_splits_ || will_be_split(piece);
            const bool has_room = batch.size() <= cuts_left / 2;
            if (is_near || (has_room && will_be_split(piece))) look_ahead(piece, prepared_cut(entry.id), batch);
        }
    }

    PreparedCut cut_of(Index id, Index attempt) {
        const Piece& piece = pieces_[id];
        const Index room = max_live_ - live_count_ + 1;
        PreparedCut cut(context_.memory);
        if (piece.cell.is_exact()) {
            const Plane plane = choose_plane(piece, attempt_seed(options_.seed, attempt, live_count_), context_);
            cut.children = split_exactly(piece, plane, room, context_, scratch_);
            return cut;
        }
        const Decomposer* decomposer = decomposer_for(piece);
        if (!workers_.is_parallel()) {
            cut.children = split_well(piece, {usual_max_children_, decomposer}, context_, scratch_);
        } else {
            if (!prepared_cut(id).is_made_with(decomposer)) {
                CutBatch batch(scratch_);
                batch.add(piece, decomposer, prepared_cut(id));
                look_along_line(batch);
                batch.run(usual_max_children_, context_, workers_, scratch_);
            }
            cut = std::move(ahead_.extract(id).mapped());
        }
        if (cut.children.size() > room) {
            cut.children = split_well(piece, {room, decomposer}, context_, scratch_);
            cut.next.clear();
        }
        return cut;
    }

    void cut(const Entry& parent, Index attempt) {
        PreparedCut made = cut_of(parent.id, attempt);
        Array<Piece>& children = made.children;
        if (children.empty() || workers_.is_cancelled()) {
            if (shortfall_ == Shortfall::kept) shortfall_ = Shortfall::missed;
            return;
        }
        const Index first = count_of(pieces_);
        adopt(pieces_, parent.id, children, pieces_.back().step + 1);
        enter(first, parent.slot);
        for (Index child = first + 1; child < pieces_.size(); ++child) {
            enter(child, live_count_++);
        }
        for (Index i = 0; i < made.next.size(); ++i) {
            if (made.next[i].is_made) ahead_.emplace(first + i, std::move(made.next[i]));
        }
    }

    Array<Piece>& pieces_;
    const CutContext& context_;
    const BakeOptions& options_;
    const Workers& workers_;
    Memory* scratch_;

    std::pmr::set<Entry> line_;  ///< Live pieces that may yet be cut, the next one first.
    std::pmr::map<Index, PreparedCut> ahead_;
    std::optional<Decomposer> decomposer_;
    Index live_count_;
    Index max_live_;
    Index usual_max_children_;
    bool finds_cells_;
    bool has_sure_splits_ = false;  ///< The line may hold some.
    bool evens_sizes_ = false;
    Stage stage_ = Stage::breaking;
    int stage_changes_ = 0;
    double min_volume_ = 0;
    double matter_ = 0;
    double waste_ = 0;  ///< Of the pieces in line.
    Shortfall shortfall_ = Shortfall::kept;
};

}  // namespace

Shortfall cut_by_planes(Array<Piece>& pieces, const CutContext& context, const Workers& workers, Memory* scratch) {
    return HierarchyBuilder(pieces, context, workers, scratch).build();
}

}  // namespace sunder::detail
