// Speculative cuts: while one piece is cut, other threads cut those that will probably come next. A cut depends on its
// piece alone, so this changes the time that a bake takes and nothing else.
#pragma once

#include "fracture/hierarchy_policy.hpp"
#include "fracture/split.hpp"

#include <map>

namespace sunder::detail {

/// One piece's children, and any cuts that were made of those in turn.
struct PreparedCut {
    explicit PreparedCut(Memory* memory) : children(memory), next(memory) {}

    bool is_made_with(const Decomposer* wanted) const { return is_made && decomposer == wanted; }

    bool is_made = false;
    const Decomposer* decomposer = nullptr;
    Array<Piece> children;    ///< With their seeds and depths.
    Array<PreparedCut> next;  ///< One for each child, or none.
};

class CutsAhead {
public:
    /// It refers to all of these, and sees them change as the hierarchy grows.
    CutsAhead(const Array<Piece>& pieces, const CutQueue& queue, const HierarchyPolicy& policy,
              const CutContext& context, const Workers& workers, Memory* scratch)
        : pieces_(pieces),
          queue_(queue),
          policy_(policy),
          context_(context),
          workers_(workers),
          scratch_(scratch),
          prepared_(scratch) {}

    void note_queued(const Piece& piece) { may_have_sure_splits_ |= policy_.will_be_split(piece); }
    void note_new_ranks() { may_have_sure_splits_ = true; }

    /// The cut of the piece whose turn it is. If that is not ready, it is made now, together with a batch of others.
    PreparedCut take(Index id, Index live_count);

    /// Keeps the cuts that were made of a piece's children, now that the first of them has this id.
    void keep(Index first_child, std::span<PreparedCut> cuts);

private:
    /// A cut to be made. The piece and the result must stay in place until it is.
    struct Job {
        std::size_t size() const { return piece->solid.points.size(); }

        const Piece* piece = nullptr;
        const Decomposer* decomposer = nullptr;
        PreparedCut* result = nullptr;
    };

    PreparedCut& prepared_cut(Index id) { return prepared_.try_emplace(id, context_.memory).first->second; }
    void add_jobs_for(const Piece& piece, PreparedCut& cut, Array<Job>& jobs) const;
    void add_jobs_from_queue(Index live_count, Array<Job>& jobs);
    void run_batch(std::span<Job> jobs) const;
    void run(const Job& job, const Workers* workers, Memory* scratch) const;

    const Array<Piece>& pieces_;
    const CutQueue& queue_;
    const HierarchyPolicy& policy_;
    const CutContext& context_;
    const Workers& workers_;
    Memory* scratch_;
    std::pmr::map<Index, PreparedCut> prepared_;  ///< By the id of the piece.
    /// Whether it is worth searching the whole queue for pieces that `HierarchyPolicy::will_be_split`.
    bool may_have_sure_splits_ = false;
};

}  // namespace sunder::detail
