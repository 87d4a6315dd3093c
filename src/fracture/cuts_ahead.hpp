// Cuts that are worked out before their turn, on other threads. Since a cut depends on its piece alone, that changes
// nothing but the time.
#pragma once

#include "fracture/split.hpp"

namespace sunder::detail {

struct PreparedCut {
    explicit PreparedCut(Memory* memory) : children(memory), next(memory) {}

    bool is_made_with(const Decomposer* wanted) const { return is_made && decomposer == wanted; }

    bool is_made = false;
    const Decomposer* decomposer = nullptr;
    Array<Piece> children;    ///< With their seeds and depths.
    Array<PreparedCut> next;  ///< One for each child.
};

/// Cuts to be made at once.
class CutBatch {
public:
    explicit CutBatch(Memory* scratch) : jobs_(scratch) {}

    /// The first is the one whose turn it is. The piece and the result must stay in place.
    void add(const Piece& piece, const Decomposer* decomposer, PreparedCut& result);

    std::size_t size() const { return jobs_.size(); }

    /// Makes the first cut and, as a rule, the rest.
    void run(Index max_children, const CutContext& context, const Workers& workers, Memory* scratch);

private:
    struct Job {
        std::size_t size() const { return piece->solid.points.size(); }
        void run(Index max_children, const Workers* workers, const CutContext& context, Memory* scratch) const;

        const Piece* piece = nullptr;
        const Decomposer* decomposer = nullptr;
        PreparedCut* result = nullptr;
    };

    Array<Job> jobs_;
};

}  // namespace sunder::detail
