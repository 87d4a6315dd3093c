#pragma once

#include "modes/sparse.hpp"

namespace sunder::detail {

/// Where the next mode must lie: at right angles, by mass, to the constant and to every mode so far. Those are few
/// conditions, so one factor of the Laplacian serves them all. It refers to the graph and the factor.
class Complement {
public:
    Complement(const Graph& graph, const Factor& laplacian, Memory* memory);

    const Graph& graph() const { return graph_; }
    std::span<const Array<double>> modes() const { return modes_; }

    /// The mode must be in the complement, and of length 1.
    void exclude(std::span<const double> mode);

    /// Turns forces f, which sum to zero, into the u of the complement with the least u' L u / 2 - f' u.
    void solve(std::span<Quad> forces) const;

    /// Projects onto the complement, and scales to length 1. False if next to nothing was in it.
    bool normalize(std::span<double> values) const;

    double mass_product(std::span<const double> a, std::span<const double> b) const;

private:
    /// The conditions, mixed so that each can be met without upsetting the others.
    struct Condition {
        Array<double> normal;
        Array<double> remedy;  ///< The cheapest change that raises the product with `normal` by 1.
    };

    const Graph& graph_;
    const Factor& laplacian_;
    Memory* memory_;
    double mass_ = 0;
    Array<Array<double>> modes_;
    Array<Condition> conditions_;
};

}  // namespace sunder::detail
