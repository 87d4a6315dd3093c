#include "reference/eigen_stress.hpp"

#include "stress/collapse.hpp"

#include <Eigen/Core>
#include <Eigen/SparseCholesky>

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <stdexcept>

namespace sunder::test {
namespace textbook {
namespace {

using detail::Index;
using detail::no_index;
using detail::Symmetric;
using detail::Vec3d;

/// Of the motions of a spring's two nodes: the displacement and the rotation of `a`, and then those of `b`.
using Twelve = std::array<double, 12>;

/// A spring with the solver's floors.
struct Floored {
    Vec3d arm_a;
    Vec3d arm_b;
    double modulus = 0;  ///< E / d
    double area = 0;
    Symmetric moments;
};

Floored floored(const detail::StressGraph& graph, const detail::Spring& spring, double stiffest) {
    Floored out;
    double flexibility = 0;
    double smaller = std::numeric_limits<double>::max();
    double larger = 0;
    for (const Index end : {spring.a, spring.b}) {
        if (end == no_index) continue;
        const detail::StressNode& node = graph.nodes[end];
        const Vec3d arm = spring.centroid - node.center;
        (end == spring.a ? out.arm_a : out.arm_b) = arm;
        flexibility += std::max(std::abs(dot(arm, spring.normal)), 0.01 * node.size) / node.stiffness;
        smaller = std::min(smaller, node.size);
        larger = std::max(larger, node.size);
    }
    out.area = std::max(spring.area, 1e-5 * smaller * smaller);
    out.modulus = std::max(1 / flexibility, 1e-13 * stiffest / out.area);

    const Symmetric& s = spring.second_moments;
    const double polar = trace(s);
    const double squares = length_squared(s.squares) + 2 * length_squared(s.products);
    const double least = polar > 0 ? (polar * polar - squares) / (2 * polar) : polar;
    const double floor =
        std::max(1e-6 * out.area * smaller * smaller, 1e-13 * stiffest * larger * larger / out.modulus);
    out.moments = s + (detail::identity_times(1) - outer(spring.normal)) * std::max(floor - least, 0.0);
    return out;
}

struct Strain {
    Vec3d jump;
    Vec3d turn;
};

Strain strain_of(const Floored& spring, const Twelve& motions) {
    const auto part = [&](std::size_t first) { return Vec3d{motions[first], motions[first + 1], motions[first + 2]}; };
    return {(part(6) + cross(part(9), spring.arm_b)) - (part(0) + cross(part(3), spring.arm_a)), part(9) - part(3)};
}

/// -1 for the ground.
int unknown_of(const detail::Spring& spring, std::size_t motion) {
    const Index node = motion < 6 ? spring.a : spring.b;
    return node == no_index ? -1 : static_cast<int>(6 * std::size_t{node} + motion % 6);
}

/// Each entry is the work that the loads of one unit motion do over another. Only the lower triangle is written.
void add_entries(const detail::Spring& spring, const Floored& section, std::vector<Eigen::Triplet<double>>& entries) {
    std::array<Strain, 12> strains;
    for (std::size_t motion = 0; motion < 12; ++motion) {
        Twelve motions{};
        motions[motion] = 1;
        strains[motion] = strain_of(section, motions);
    }
    for (std::size_t i = 0; i < 12; ++i) {
        const Vec3d force = strains[i].jump * (section.modulus * section.area);
        const Vec3d turn = strains[i].turn;
        const Vec3d moment = (turn * trace(section.moments) - section.moments * turn) * section.modulus;
        for (std::size_t j = 0; j < 12; ++j) {
            const int row = unknown_of(spring, i);
            const int column = unknown_of(spring, j);
            // A third of each block is 0 whatever the numbers, and Eigen is spared those entries.
            const bool is_never_set = (i % 6 < 3 && j % 6 < 3 && i % 3 != j % 3) || (i % 3 == j % 3 && i % 6 != j % 6);
            if (column < 0 || row < column || is_never_set) continue;
            entries.emplace_back(row, column, dot(force, strains[j].jump) + dot(moment, strains[j].turn));
        }
    }
}

detail::SpringStress stress_of(const detail::Spring& spring, const Floored& section, const Strain& strain) {
    const Vec3d n = spring.normal;
    const Vec3d force = strain.jump * (section.modulus * section.area);
    const Vec3d t = strain.turn * section.modulus;
    const Vec3d g = cross(n, t);
    const double mean = dot(force, n) / section.area;
    const double bend = std::sqrt(std::max(3 * dot(g, section.moments * g) / section.area, 0.0));
    const double tau = length(reject(force, n)) / section.area +
                       std::abs(dot(t, n)) * std::sqrt(1.5 * trace(section.moments) / section.area);
    const auto [tension, compression, shear] = spring.strength;
    return {std::max(mean + bend, 0.0), std::max(bend - mean, 0.0), tau,
            std::max({(mean + bend) / tension, (bend - mean) / compression, (tau + 0.7 * mean) / shear})};
}

}  // namespace
}  // namespace textbook

struct EigenStress::Problem {
    explicit Problem(const detail::StressGraph& given) : graph(given), is_broken(given.springs.size()) {}

    /// A broken spring has no stiffness.
    textbook::Floored section_of(std::size_t spring) const {
        textbook::Floored section = textbook::floored(graph, graph.springs[spring], stiffest);
        if (is_broken[spring]) section.modulus = 0;
        return section;
    }

    void assemble() {
        std::vector<Eigen::Triplet<double>> entries;
        for (std::size_t index = 0; index < graph.springs.size(); ++index) {
            textbook::add_entries(graph.springs[index], section_of(index), entries);
        }
        matrix.resize(loads.size(), loads.size());
        matrix.setFromTriplets(entries.begin(), entries.end());
    }

    const detail::StressGraph& graph;
    std::vector<bool> is_broken;
    double stiffest = 0;
    Eigen::SparseMatrix<double> matrix;
    Eigen::SimplicialLDLT<Eigen::SparseMatrix<double>> factor;
    Eigen::VectorXd loads;
    Eigen::VectorXd motions;
};

EigenStress::EigenStress(const detail::StressGraph& graph) : problem_(std::make_unique<Problem>(graph)) {
    problem_->loads.resize(static_cast<Eigen::Index>(6 * graph.nodes.size()));
    Eigen::Index unknown = 0;
    for (const detail::StressNode& node : graph.nodes) {
        problem_->stiffest = std::max(problem_->stiffest, node.stiffness * node.size);
        for (const double load :
             {node.force.x, node.force.y, node.force.z, node.moment.x, node.moment.y, node.moment.z}) {
            problem_->loads[unknown++] = load;
        }
    }
    problem_->assemble();
}

EigenStress::~EigenStress() = default;

void EigenStress::analyze() {
    problem_->factor.analyzePattern(problem_->matrix);
}

void EigenStress::sever(std::span<const detail::Index> springs) {
    for (const detail::Index spring : springs) {
        problem_->is_broken[spring] = true;
    }
    problem_->assemble();
}

void EigenStress::solve() {
    problem_->factor.factorize(problem_->matrix);
    if (problem_->factor.info() != Eigen::Success) throw std::runtime_error("Eigen could not factor the matrix");
    problem_->motions = problem_->factor.solve(problem_->loads);
}

std::vector<detail::SpringStress> EigenStress::stresses() const {
    std::vector<detail::SpringStress> found;
    for (std::size_t index = 0; index < problem_->graph.springs.size(); ++index) {
        const detail::Spring& spring = problem_->graph.springs[index];
        textbook::Twelve motions{};
        for (std::size_t motion = 0; motion < 12; ++motion) {
            const int unknown = textbook::unknown_of(spring, motion);
            motions[motion] = unknown < 0 ? 0 : problem_->motions[unknown];
        }
        const textbook::Floored section = problem_->section_of(index);
        found.push_back(textbook::stress_of(spring, section, textbook::strain_of(section, motions)));
    }
    return found;
}

std::vector<detail::SpringStress> stresses_by_eigen(const detail::StressGraph& graph) {
    EigenStress reference(graph);
    reference.analyze();
    reference.solve();
    return reference.stresses();
}

double error_against(std::span<const detail::SpringStress> found, std::span<const detail::SpringStress> right) {
    if (found.size() != right.size()) throw std::runtime_error("the counts of springs differ");
    double peak_stress = std::numeric_limits<double>::min();
    double peak_use = peak_stress;
    double stress_error = 0;
    double use_error = 0;
    for (std::size_t index = 0; index < right.size(); ++index) {
        const auto [tension, compression, shear, use] = right[index];
        const detail::SpringStress& other = found[index];
        if (!std::isfinite(tension + compression + shear + use + other.tension + other.compression + other.shear +
                           other.use)) {
            return std::numeric_limits<double>::infinity();
        }
        peak_stress = std::max({peak_stress, tension, compression, shear});
        peak_use = std::max(peak_use, use);
        stress_error = std::max({stress_error, std::abs(other.tension - tension),
                                 std::abs(other.compression - compression), std::abs(other.shear - shear)});
        use_error = std::max(use_error, std::abs(other.use - use));
    }
    return std::max(stress_error / peak_stress, use_error / peak_use);
}

double error_of_either_method(const detail::StressGraph& graph) {
    const std::vector<detail::SpringStress> right = stresses_by_eigen(graph);
    double worst = 0;
    for (const detail::SolveMethod method : {detail::SolveMethod::direct, detail::SolveMethod::iterative}) {
        const auto found = find_stresses(graph, std::pmr::new_delete_resource(), method);
        worst = std::max(worst, found ? error_against(*found, right) : std::numeric_limits<double>::infinity());
    }
    return worst;
}

}  // namespace sunder::test
