// The sparse solver of the modes, against Eigen's dense one.
#include "core/graphs.hpp"
#include "modes/starts.hpp"

#include <gtest/gtest.h>
#include <Eigen/Cholesky>

namespace sunder::test {
namespace {

using namespace detail;
using Eigen::MatrixXd;
using Eigen::VectorXd;

Memory* const memory = std::pmr::new_delete_resource();

struct Problem {
    explicit Problem(std::uint32_t seed)
        : given(random_graph(seed, 40, 70)),
          parts(connected_components(given.masses, given.faces, memory)),
          plan(plan_elimination(parts[0], memory).value_or(Elimination(memory))) {
        for (const auto [a, b, area] : given.faces) {
            laplacian(a, a) += area;
            laplacian(b, b) += area;
            laplacian(a, b) -= area;
            laplacian(b, a) -= area;
        }
        for (Index cell = 0; cell < 40; ++cell) {
            masses(cell, cell) = given.masses[cell];
        }
    }

    CellGraph given;
    Array<Graph> parts;
    Elimination plan;
    MatrixXd laplacian = MatrixXd::Zero(40, 40);
    MatrixXd masses = MatrixXd::Zero(40, 40);
};

template <class List>
VectorXd dense(const List& values) {
    VectorXd vector(values.size());
    std::copy(values.begin(), values.end(), vector.data());
    return vector;
}

VectorXd solved(const MatrixXd& matrix, const VectorXd& right) {
    return matrix.llt().solve(right);
}

/// Each lane sums to zero.
Array<Quad> random_forces(std::uint32_t seed) {
    Array<Quad> forces(40, memory);
    for (Index i = 0; i < 4 * 39; ++i) {
        forces[i / 4][i % 4] = hash_unit(derive_seed(seed, i)) - 0.5;
        forces[39][i % 4] -= forces[i / 4][i % 4];
    }
    return forces;
}

TEST(LinearAlgebra, TheFactorSolvesWithMasses) {
    for (std::uint32_t seed = 0; seed < 5; ++seed) {
        const Problem problem(seed);
        const Array<Quad> forces = random_forces(seed);
        Array<Quad> values = forces;
        Factor(problem.parts[0], problem.plan, 2, memory).solve(values);
        for (std::size_t lane = 0; lane < Quad::count; ++lane) {
            const VectorXd expected =
                solved(problem.laplacian + 2 * problem.masses, dense(lane_of(forces, lane, memory)));
            EXPECT_LT((dense(lane_of(values, lane, memory)) - expected).norm(), 1e-12);
        }
    }
}

TEST(LinearAlgebra, ASolveInTheComplementIsTheConstrainedMinimum) {
    const Problem problem(7);
    const Factor factor(problem.parts[0], problem.plan, 0, memory);
    Complement space(problem.parts[0], factor, memory);
    // Conditions as stiff springs, which come as near to exact as the tolerance below.
    const auto spring = [&](const VectorXd& normal) -> MatrixXd { return 1e8 * normal * normal.transpose(); };
    MatrixXd stiffness = problem.laplacian + spring(dense(problem.given.masses));
    for (std::size_t lane = 0; lane < 3; ++lane) {
        Array<double> mode = lane_of(random_forces(8), lane, memory);
        ASSERT_TRUE(space.normalize(mode));
        space.exclude(mode);
        stiffness += spring(problem.masses * dense(mode));
    }
    Array<Quad> values = random_forces(9);
    const VectorXd expected = solved(stiffness, dense(lane_of(values, 1, memory)));
    space.solve(values);
    EXPECT_LT((dense(lane_of(values, 1, memory)) - expected).norm(), 1e-5 * expected.norm());
}

TEST(LinearAlgebra, TheFirstStartIsTheLowestEigenvector) {
    for (std::uint32_t seed = 0; seed < 5; ++seed) {
        const Problem problem(seed);
        const Factor factor(problem.parts[0], problem.plan, 0, memory);
        const Complement space(problem.parts[0], factor, memory);
        const VectorXd start = dense(lane_of(low_eigenvectors(space, memory), 0, memory));
        const double quotient = start.dot(problem.laplacian * start) / start.dot(problem.masses * start);

        // L - x M, with the constant held, is positive definite just while x is under the lowest eigenvalue.
        const VectorXd masses = dense(problem.given.masses);
        const auto is_under = [&](double x) {
            const MatrixXd shifted = problem.laplacian - x * problem.masses + masses * masses.transpose();
            return shifted.llt().info() == Eigen::Success;
        };
        EXPECT_TRUE(is_under(0.98 * quotient) && !is_under(1.001 * quotient)) << seed;
    }
}

TEST(LinearAlgebra, TheResponseIsTheBlurredImpactProjectedOnTheModes) {
    const Problem problem(3);
    const Modes modes = problem.given.modes(6);
    VectorXd expected = VectorXd::Zero(40);
    for (const Mode& mode : modes.modes) {
        const VectorXd values = dense(mode.values);
        const VectorXd drive =
            problem.masses * solved(problem.masses + 0.5 * problem.laplacian, problem.masses * values);
        EXPECT_LT((dense(mode.drive) - drive).norm(), 1e-6);
        expected += 2.5 * values * drive(11) / mode.energy;
    }
    std::vector<float> response;
    must(respond(modes, 11, 2.5F, response));
    EXPECT_LT((dense(response) - expected).norm(), 1e-5 * expected.norm());
}

}  // namespace
}  // namespace sunder::test
