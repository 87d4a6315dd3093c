// Cuts are taken strictly in order of priority. With threads, the cuts of the next pieces in line are worked out ahead
// of their turn; since a cut depends on its piece alone, that changes nothing but the time.
#include "bake/hierarchy.hpp"

#include <sunder/bake.hpp>

#include "bake/cut_policy.hpp"
#include "bake/split.hpp"

#include <map>
#include <set>
#include <tuple>

namespace sunder::detail {
namespace {

class HierarchyBuilder {
public:
    HierarchyBuilder(Array<Piece>& pieces, const BakeContext& context, const Workers& workers, Memory* scratch)
        : pieces_(pieces),
          context_(context),
          options_(context.options),
          workers_(workers),
          scratch_(scratch),
          line_(scratch),
          ahead_(scratch),
          live_count_(count_of(pieces)),
          most_live_(std::min(context_.piece_count + context_.piece_count / 4, max_fragments)),
          usual_most_children_(std::min(3 + context_.piece_count / 8, Index{16})),
          finds_cells_(context.decomposes) {
        double root_volume = 0;
        for (const Piece& root : pieces) {
            root_volume += root.cell_volume;
            if (!root.kept) matter_ += std::max(root.bulk.matter, 0.0);
        }
        const double fraction = options_.min_fraction;
        least_volume_ = fraction * fraction * fraction * root_volume;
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
            if (live_count_ >= (next.urgency == Urgency::oversize ? most_live_ : context_.piece_count)) break;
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

    struct Prepared {
        bool for_concavity = false;
        Array<Piece> children;
    };

    Entry entry_for(Index id, Index slot) const {
        const Piece& piece = pieces_[id];
        // No fragment should end with over 8 times its share, however little it wastes.
        if (evens_sizes_ && piece.bulk.matter > 7.5 * context_.typical_matter)
            return {Urgency::oversize, piece.bulk.matter, slot, id};
        // Splinters and shards cure little concavity, so by waste alone one corner would be ground to dust.
        const double need = piece.waste + (has_styled_cuts(piece, context_) ? 0.4 * piece.cell_volume : 0);
        if (stage_ == Stage::decomposing) return {Urgency::usual, need, slot, id};
        if (hides_opening(piece)) return {Urgency::hides_opening, need, slot, id};
        return {Urgency::usual, cut_priority(piece, id, options_), slot, id};
    }

    void enter(Index id, Index slot) {
        line_.insert(entry_for(id, slot));
        waste_ += pieces_[id].waste;
    }

    /// Rough hulls understate their waste, so decomposing may start again once they are cut. Each change sorts the
    /// whole line, so there are only a few.
    void advance_stage() {
        constexpr int most_stage_changes = 16;
        if (!finds_cells_) return;
        const Stage wanted = waste_ > options_.concavity * matter_ ? Stage::decomposing : Stage::breaking;
        const bool changes_stage =
            wanted != stage_ && (wanted == Stage::breaking || stage_changes_ < most_stage_changes);
        const bool nears_end = !evens_sizes_ && 3 * live_count_ >= 2 * context_.piece_count;
        if (!changes_stage && !nears_end) return;
        if (changes_stage) {
            stage_ = wanted;
            ++stage_changes_;
        }
        if (nears_end) evens_sizes_ = true;
        const Array<Entry> waiting(line_.begin(), line_.end(), scratch_);
        line_.clear();
        for (const Entry& entry : waiting) {
            line_.insert(entry_for(entry.id, entry.slot));
        }
    }

    Shortfall limit_reached_by(const Piece& piece) const {
        if (piece.cell_volume < least_volume_) return Shortfall::min_fraction;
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
        const bool is_angular =
            piece.hull.points.size() <= 24 && !piece.has_rough_hull && !has_styled_cuts(piece, context_);
        return piece.waste > (is_angular ? 2.0 : 8.0) * options_.concavity * context_.typical_matter;
    }

    bool is_concave(const Piece& piece) const {
        return hides_opening(piece) || piece.waste > 2 * options_.concavity * (piece.cell_volume - piece.waste);
    }

    bool is_cut_for_concavity(const Piece& piece) const {
        return finds_cells_ && (stage_ == Stage::decomposing || is_concave(piece));
    }

    Array<Piece> split(const Piece& piece, Index most_children, const Workers* workers, Memory* scratch) const {
        const Decomposer* decomposer = is_cut_for_concavity(piece) ? &*decomposer_ : nullptr;
        return split_well(piece, {most_children, decomposer, workers}, context_, scratch);
    }

    bool is_prepared(Index id) const {
        const auto found = ahead_.find(id);
        return found != ahead_.end() && found->second.for_concavity == is_cut_for_concavity(pieces_[id]);
    }

    /// Cuts `first`, and on other threads those in line that will most likely get their turn.
    void prepare(Index first) {
        Array<Index> batch(1, first, scratch_);
        const Index cuts_left = context_.piece_count - std::min(live_count_, context_.piece_count);
        // Children join the line ahead of older pieces, so looking much farther cuts many that never get a turn.
        const std::size_t horizon =
            workers_.is_parallel() ? std::max(cuts_left / 12, std::min(cuts_left * 2 / 3, Index{3})) : 0;
        auto entry = line_.begin();
        for (std::size_t place = 0; place < horizon && entry != line_.end(); ++place, ++entry) {
            const Piece& piece = pieces_[entry->id];
            const bool is_free = !piece.has_exact_cell() && limit_reached_by(piece) == Shortfall::none;
            // A piece that is nearly convex will probably wait until decomposing is over, and be cut another way.
            const bool is_due = stage_ == Stage::breaking || is_concave(piece);
            if (is_free && is_due && !is_prepared(entry->id)) batch.push_back(entry->id);
        }

        // A piece that outweighs the rest would keep them waiting. Alone, it can share out its own halves.
        const auto size_of = [&](Index id) { return pieces_[id].solid.points.size(); };
        const bool is_large = size_of(first) > 2000;
        std::size_t batch_size = 0;
        for (const Index id : batch) {
            batch_size += size_of(id);
        }
        if (is_large && 5 * size_of(first) > 2 * batch_size) batch.resize(1);

        Array<Prepared*> results(scratch_);
        for (const Index id : batch) {
            Prepared empty{is_cut_for_concavity(pieces_[id]), Array<Piece>(context_.memory)};
            results.push_back(&ahead_.insert_or_assign(id, std::move(empty)).first->second);
        }
        if (batch.size() == 1) {
            const Workers* workers = workers_.is_parallel() && is_large ? &workers_ : nullptr;
            results[0]->children = split(pieces_[first], usual_most_children_, workers, scratch_);
            return;
        }
        workers_.for_each(batch.size(), [&](Index i, Memory* scratch) {
            results[i]->children = split(pieces_[batch[i]], usual_most_children_, nullptr, scratch);
        });
    }

    Array<Piece> children_of(Index id, Index attempt) {
        const Piece& piece = pieces_[id];
        const Index room = most_live_ - live_count_ + 1;
        if (piece.has_exact_cell()) {
            const Plane plane = choose_plane(piece, attempt_seed(options_.seed, attempt, live_count_), context_);
            return split_exactly(piece, plane, room, context_, scratch_);
        }
        if (!is_prepared(id)) prepare(id);
        Array<Piece> children = std::move(ahead_.extract(id).mapped().children);
        return children.size() <= room ? std::move(children) : split(piece, room, nullptr, scratch_);
    }

    void cut(const Entry& parent, Index attempt) {
        Array<Piece> children = children_of(parent.id, attempt);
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
    }

    Array<Piece>& pieces_;
    const BakeContext& context_;
    const BakeOptions& options_;
    const Workers& workers_;
    Memory* scratch_;

    std::pmr::set<Entry> line_;  ///< Live pieces that may yet be cut, the next one first.
    std::pmr::map<Index, Prepared> ahead_;
    std::optional<Decomposer> decomposer_;
    Index live_count_;
    Index most_live_;
    Index usual_most_children_;
    bool finds_cells_;
    bool evens_sizes_ = false;
    Stage stage_ = Stage::breaking;
    int stage_changes_ = 0;
    double least_volume_ = 0;
    double matter_ = 0;
    double waste_ = 0;  ///< Of the pieces in line.
    Shortfall shortfall_ = Shortfall::kept;
};

}  // namespace

Shortfall cut_by_planes(Array<Piece>& pieces, const BakeContext& context, const Workers& workers, Memory* scratch) {
    return HierarchyBuilder(pieces, context, workers, scratch).build();
}

}  // namespace sunder::detail
