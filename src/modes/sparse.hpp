// A sparse direct solver, by LDL' factorisation, for a graph Laplacian L whose edge weights are the faces' areas. A
// multiple of the diagonal mass matrix M may be added to it.
#pragma once

#include "modes/graph.hpp"
#include "modes/quad.hpp"

#include <optional>

namespace sunder::detail {

/// The symbolic factorisation: an elimination order that keeps the factor sparse, and the factor's nonzero pattern.
struct Elimination {
    explicit Elimination(Memory* memory) : order(memory), starts(1, 0, memory), neighbours(memory) {}

    Array<Index> order;
    Array<Index> starts;      ///< Where each step's list starts in `neighbours`.
    Array<Index> neighbours;  ///< For each step, the cells still joined to the one being eliminated, ascending.
};

/// Minimum-degree ordering: it always eliminates a cell with the fewest neighbours. Empty if the factor would be too
/// large.
std::optional<Elimination> plan_elimination(const Graph& graph, Memory* memory);

/// The numeric factorisation of L + `mass_weight` M. The plan must outlive it.
///
/// Eliminating a cell only adds to the weights between its neighbours, and each pivot is a sum of weights. So nothing
/// is ever subtracted, and a face a billion times weaker than the rest costs no precision.
class Factor {
public:
    Factor(const Graph& graph, const Elimination& plan, double mass_weight, Memory* memory);

    /// Solves in place. With a mass weight of 0 the matrix is singular: the values must then sum to zero, and the
    /// solution is determined only up to a constant.
    void solve(std::span<Quad> values) const;

private:
    const Elimination* plan_;
    Array<double> multipliers_;  ///< Each neighbour's weight as a fraction of its step's pivot.
    Array<double> inverse_pivots_;
};

}  // namespace sunder::detail
