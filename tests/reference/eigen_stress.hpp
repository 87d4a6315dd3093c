// The stresses of a graph by Eigen's sparse Cholesky, from the textbook formulas and with none of the solver's code.
// The tests and the benchmarks share it.
#pragma once

#include "stress/graph.hpp"

#include <memory>
#include <span>
#include <vector>

namespace sunder::test {

class EigenStress {
public:
    /// Assembles the matrix. The graph must outlive it, and the ground must hold every node.
    explicit EigenStress(const detail::StressGraph& graph);
    ~EigenStress();

    /// Orders the matrix and finds its factor's pattern.
    void analyze();
    /// Takes springs out of the matrix, and keeps its pattern.
    void sever(std::span<const detail::Index> springs);
    /// Factors it and solves. Throws if that fails.
    void solve();

    std::vector<detail::SpringStress> stresses() const;

private:
    struct Problem;
    std::unique_ptr<Problem> problem_;
};

std::vector<detail::SpringStress> stresses_by_eigen(const detail::StressGraph& graph);

/// The worst difference in any stress, against the peak stress, or in any use, against the peak use.
double error_against(std::span<const detail::SpringStress> found, std::span<const detail::SpringStress> right);

/// The worse of the solver's two methods against Eigen. It is infinite if one does not converge.
double error_of_either_method(const detail::StressGraph& graph);

}  // namespace sunder::test
