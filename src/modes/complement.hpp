// The subspace in which the next fracture mode is sought, with a constrained Laplacian solve inside it.
#pragma once

#include "modes/sparse.hpp"

namespace sunder::detail {

/// The orthogonal complement, in the mass-weighted inner product, of the constant vector and of every mode found so
/// far. These are few constraints, so one factorisation of the Laplacian serves throughout, and each solve is corrected
/// afterwards. The graph and the factor must outlive it.
class Complement {
public:
    Complement(const Graph& graph, const Factor& laplacian, Memory* memory);

    const Graph& graph() const { return graph_; }
    std::span<const Array<double>> modes() const { return modes_; }

    /// Removes a mode from the subspace. The mode must lie in it, and have unit length.
    void exclude(std::span<const double> mode);

    /// Replaces the forces f, which must sum to zero, with the u in the subspace that minimises u' L u / 2 - f' u.
    void solve(std::span<Quad> forces) const;

    /// Projects onto the subspace and scales to unit length. False if almost nothing was left after the projection.
    bool normalize(std::span<double> values) const;

    double mass_product(std::span<const double> a, std::span<const double> b) const;

private:
    /// One linear constraint. Each is combined with the earlier ones so that enforcing it does not violate them.
    struct Constraint {
        Array<double> normal;
        Array<double> correction;  ///< The cheapest change that raises the product with `normal` by 1.
    };

    const Graph& graph_;
    const Factor& laplacian_;
    Memory* memory_;
    double mass_ = 0;
    Array<Array<double>> modes_;
    Array<Constraint> constraints_;
};

}  // namespace sunder::detail
