// An order of elimination that keeps a Cholesky factor sparse, with that factor's pattern and its cost.
#pragma once

#include "base/plain_array.hpp"
#include "stress/link.hpp"
#include "stress/work_budget.hpp"

#include <cstdint>
#include <span>

namespace sunder::detail::statics {

struct FactorPattern {
    explicit FactorPattern(Memory* memory) : bodies(memory), starts(1, 0, memory), below(memory) {}

    Array<Index> bodies;      ///< By column.
    Array<Index> starts;      ///< Of each column in `below`, and then the end.
    PlainArray<Index> below;  ///< The bodies that have a block below the diagonal, in no order.
};

/// Approximate minimum degree, on a quotient graph: each eliminated body stands for the clique of its neighbours.
class MinimumDegree {
public:
    /// It gives up as soon as the factor seems sure to take more than `max_products` products of two blocks.
    MinimumDegree(Index body_count, std::span<const Coupling> couplings, std::uint64_t max_products, Memory* memory);

    /// Eliminates a few bodies. `failed` if it gives up.
    JobState step(WorkBudget& work);

    /// Once it is finished.
    const FactorPattern& pattern() const { return pattern_; }

private:
    struct Vertex {
        Index first = 0;  ///< In `lists_`, which has its cliques and then its other neighbours.
        Index clique_count = 0;
        Index count = 0;
        Index degree = 0;
        Index previous = no_index;  ///< Among those of its degree.
        Index next = no_index;
    };

    /// By column.
    struct Clique {
        Index seen_at = no_index;
        Index outside = 0;  ///< How many of its members are not in the newest clique. 0 for good once it is absorbed.
    };

    void list_neighbors(std::span<const Coupling> couplings);
    void enlist(Index body);
    void delist(Index body);
    void form_clique(Index pivot);
    void count_outsiders(std::span<const Index> members);
    void update(Index body, Index member_count);
    Index column() const { return count_of(pattern_.bodies); }

    std::uint64_t max_products_;
    std::uint64_t products_ = 0;
    Index least_degree_ = 0;
    Array<Vertex> vertices_;
    Array<Clique> cliques_;
    Array<Index> marks_;  ///< By body: the last column whose clique had it.
    Array<Index> heads_;  ///< By degree.
    PlainArray<Index> lists_;
    FactorPattern pattern_;
};

}  // namespace sunder::detail::statics
