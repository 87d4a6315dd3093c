#include "fracture/hierarchy_policy.hpp"

#include <sunder/bake.hpp>

#include "fracture/cut_policy.hpp"

#include <algorithm>

namespace sunder::detail {
namespace {

// These are multiples of a typical fragment's matter.
constexpr double oversize_matter = 7.5;  ///< So that no fragment ends with more than 8 times the typical.
constexpr double sure_split_matter = 2.5;

/// Splinters and shards cure little concavity, so ranking them by waste alone would grind one corner to dust. This
/// fraction of their volume counts as waste too.
constexpr double styled_volume_weight = 0.4;

/// A hull with no more corners than this is of an angular piece. A curved piece wastes a little all over, but what an
/// angular one wastes is in one place, so much less waste means an opening.
constexpr std::size_t max_angular_corners = 24;
constexpr double angular_opening_waste = 1;
constexpr double curved_opening_waste = 8;

/// One piece may waste this many times the fraction that `BakeOptions::concavity` allows the whole subject.
constexpr float concave_piece_waste = 2;

/// Rough hulls understate their waste, so decomposing may start again once they are cut. Each change of stage sorts
/// the whole queue, so there are only a few.
constexpr int max_stage_changes = 16;

/// A cut through several limbs frees several children at once. The more pieces are wanted, the more it may make.
Index max_children_among(Index piece_count) {
    return std::min(3 + piece_count / 8, Index{16});
}

/// Oversize pieces are cut even when there are enough pieces, up to a quarter more.
Index max_live_count_for(Index piece_count) {
    return std::min(piece_count + piece_count / 4, max_fragments);
}

bool is_in_last_third(Index live_count, Index piece_count) {
    return 3 * live_count >= 2 * piece_count;
}

}  // namespace

HierarchyPolicy::HierarchyPolicy(std::span<const Piece> pieces, std::span<const Index> roots, const CutContext& context,
                                 Memory* scratch)
    : context_(context),
      options_(context.options),
      max_live_count_(max_live_count_for(context.piece_count)),
      usual_max_children_(max_children_among(context.piece_count)),
      stage_(context.decomposes ? Stage::decomposing : Stage::breaking) {
    double root_volume = 0;
    for (const Index id : roots) {
        const Piece& root = pieces[id];
        root_volume += root.cell.volume();
        if (!root.kept) total_matter_ += std::max(root.bulk.matter, 0.0);
    }
    const double fraction = options_.min_fraction;
    min_volume_ = fraction * fraction * fraction * root_volume;
    if (context.decomposes) decomposer_.emplace(scratch);
}

bool HierarchyPolicy::update(Index live_count) {
    if (!decomposer_) return false;
    const Stage wanted = queued_waste_ > options_.concavity * total_matter_ ? Stage::decomposing : Stage::breaking;
    const bool changes_stage = wanted != stage_ && (wanted == Stage::breaking || stage_changes_ < max_stage_changes);
    if (changes_stage) {
        stage_ = wanted;
        ++stage_changes_;
    }
    const bool starts_evening = !evens_sizes_ && is_in_last_third(live_count, context_.piece_count);
    if (starts_evening) evens_sizes_ = true;
    return changes_stage || starts_evening;
}

CutRank HierarchyPolicy::rank_of(const Piece& piece, Index id) const {
    if (evens_sizes_ && piece.bulk.matter > oversize_matter * context_.typical_matter) {
        return {Urgency::oversize, piece.bulk.matter};
    }
    const double styled_waste = has_styled_cuts(piece, context_) ? styled_volume_weight * piece.cell.volume() : 0;
    if (stage_ == Stage::decomposing) return {Urgency::usual, piece.waste + styled_waste};
    if (hides_opening(piece)) return {Urgency::hides_opening, piece.waste + styled_waste};
    return {Urgency::usual, cut_priority(piece, id, context_)};
}

Index HierarchyPolicy::target_count(Urgency urgency) const {
    return urgency == Urgency::oversize ? max_live_count_ : context_.piece_count;
}

Shortfall HierarchyPolicy::limit_reached_by(const Piece& piece) const {
    if (piece.cell.volume() < min_volume_) return Shortfall::min_fraction;
    return piece.depth >= options_.max_depth ? Shortfall::max_depth : Shortfall::none;
}

const Decomposer* HierarchyPolicy::decomposer_for(const Piece& piece) const {
    return decomposer_ && (stage_ == Stage::decomposing || is_concave(piece)) ? &*decomposer_ : nullptr;
}

bool HierarchyPolicy::will_be_split(const Piece& piece) const {
    return piece.bulk.matter > sure_split_matter * context_.typical_matter ||
           (stage_ == Stage::breaking && hides_opening(piece));
}

bool HierarchyPolicy::can_cut_early(const Piece& piece) const {
    if (piece.cell.is_exact() || limit_reached_by(piece) != Shortfall::none) return false;
    // A piece that is nearly convex will probably wait until decomposing is over, and then be cut another way.
    return stage_ == Stage::breaking || is_concave(piece);
}

/// An opening that is nothing to a large subject would still fill much of a fragment, so it is measured against one.
bool HierarchyPolicy::hides_opening(const Piece& piece) const {
    const bool has_few_corners = !piece.cell.has_hull() || piece.cell.hull().points.size() <= max_angular_corners;
    const bool is_angular = has_few_corners && !piece.cell.is_rough() && !has_styled_cuts(piece, context_);
    const double allowed = is_angular ? angular_opening_waste : curved_opening_waste;
    return piece.waste > allowed * options_.concavity * context_.typical_matter;
}

bool HierarchyPolicy::is_concave(const Piece& piece) const {
    const double filled = piece.cell.volume() - piece.waste;
    return hides_opening(piece) || piece.waste > concave_piece_waste * options_.concavity * filled;
}

}  // namespace sunder::detail
