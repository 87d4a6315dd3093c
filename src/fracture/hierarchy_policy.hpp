// The decisions behind a hierarchy: which piece is cut next, whether for concavity, and when to stop.
//
// A piece's waste is the empty volume inside its hull. While the pieces waste more than `BakeOptions::concavity`
// allows, the policy is decomposing: as in approximate convex decomposition, it cuts the worst piece where that saves
// most. After that it is breaking: it cuts the largest pieces in the manner of their material.
#pragma once

#include <sunder/report.hpp>

#include "fracture/cut_queue.hpp"
#include "fracture/decompose.hpp"

#include <optional>

namespace sunder::detail {

class HierarchyPolicy {
public:
    /// It refers to the context.
    HierarchyPolicy(std::span<const Piece> pieces, std::span<const Index> roots, const CutContext& context,
                    Memory* scratch);

    // It follows the queue, to know how much the pieces there waste.
    void note_queued(const Piece& piece) { queued_waste_ += piece.waste; }
    void note_dequeued(const Piece& piece) { queued_waste_ -= piece.waste; }

    /// Call it before each cut. If it returns true, the rules have changed, and every piece must be ranked again.
    bool update(Index live_count);

    CutRank rank_of(const Piece& piece, Index id) const;

    /// Cutting stops at this many live pieces, if the next in the queue has this urgency.
    Index target_count(Urgency urgency) const;
    /// No cut may take the count of live pieces past this.
    Index max_live_count() const { return max_live_count_; }
    /// How many children one cut may make, where there is room for them.
    Index usual_max_children() const { return usual_max_children_; }

    /// The option that forbids cutting the piece, if one does.
    Shortfall limit_reached_by(const Piece& piece) const;
    /// Null unless the piece would now be cut for concavity.
    const Decomposer* decomposer_for(const Piece& piece) const;

    // These two only guide the threads, so no result depends on them.

    /// It is so large, or so hollow, that it will almost surely be cut.
    bool will_be_split(const Piece& piece) const;
    /// Whether a cut that is made now is likely to be the one that is wanted when its turn comes.
    bool can_cut_early(const Piece& piece) const;

private:
    enum class Stage : std::uint8_t { decomposing, breaking };

    bool hides_opening(const Piece& piece) const;
    bool is_concave(const Piece& piece) const;

    const CutContext& context_;
    const BakeOptions& options_;
    std::optional<Decomposer> decomposer_;  ///< Empty where the game supplied the cells, and for a bore's plug.
    Index max_live_count_;
    Index usual_max_children_;
    double min_volume_ = 0;
    double total_matter_ = 0;
    double queued_waste_ = 0;
    Stage stage_;
    int stage_changes_ = 0;
    bool evens_sizes_ = false;  ///< Toward the end, oversize pieces go first.
};

}  // namespace sunder::detail
