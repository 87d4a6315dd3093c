// A direct solver for a graph's Laplacian L = D' diag(area) D, to which a multiple of the masses may be added.
#pragma once

#include "modes/graph.hpp"
#include "modes/quad.hpp"

#include <optional>

namespace sunder::detail {

/// An order in which to eliminate the cells that keeps the factor sparse, and the factor's shape in that order.
struct Elimination {
    explicit Elimination(Memory* memory) : order(memory), starts(1, 0, memory), neighbours(memory) {}

    Array<Index> order;
    Array<Index> starts;      ///< Of each step in `neighbours`.
    Array<Index> neighbours;  ///< The cells that each one is joined to when its turn comes, ascending.
};

/// Always takes a cell with the fewest neighbours. Empty if the factor would be too large.
std::optional<Elimination> plan_elimination(const Graph& graph, Memory* memory);

/// The factors of L + `mass_weight` M. It refers to the plan.
///
/// Eliminating a cell only adds to the areas between its neighbours. So nothing is ever subtracted, and a face a
/// billion times weaker than the rest costs no precision.
class Factor {
public:
    Factor(const Graph& graph, const Elimination& plan, double mass_weight, Memory* memory);

    /// Solves in place. With no masses, the values must sum to zero, and the solution is one of those that differ by a
    /// constant.
    void solve(std::span<Quad> values) const;

private:
    const Elimination* plan_;
    Array<double> multipliers_;  ///< Each neighbour's share of its step's pivot.
    Array<double> inverse_pivots_;
};

}  // namespace sunder::detail
