#include "modes/complement.hpp"

#include <cassert>
#include <cmath>
#include <numeric>

namespace sunder::detail {
namespace {

double inner_product_of(std::span<const double> a, std::span<const double> b) {
    return std::inner_product(a.begin(), a.end(), b.begin(), 0.0);
}

void subtract(std::span<double> from, std::span<const double> values, double factor) {
    for (std::size_t i = 0; i < from.size(); ++i) {
        from[i] -= values[i] * factor;
    }
}

}  // namespace

Complement::Complement(const Graph& graph, const Factor& laplacian, Memory* memory)
    : graph_(graph),
      laplacian_(laplacian),
      memory_(memory),
      mass_(std::accumulate(graph.masses.begin(), graph.masses.end(), 0.0)),
      modes_(memory),
      constraints_(memory) {}

double Complement::mass_product(std::span<const double> a, std::span<const double> b) const {
    double sum = 0;
    for (std::size_t cell = 0; cell < a.size(); ++cell) {
        sum += graph_.masses[cell] * a[cell] * b[cell];
    }
    return sum;
}

void Complement::exclude(std::span<const double> mode) {
    assert(mode.size() == graph_.size());
    Array<double> normal(mode.size(), memory_);
    Array<Quad> pushed(mode.size(), memory_);
    for (std::size_t cell = 0; cell < mode.size(); ++cell) {
        pushed[cell][0] = normal[cell] = graph_.masses[cell] * mode[cell];
    }
    solve(pushed);
    for (const Constraint& earlier : constraints_) {
        subtract(normal, earlier.normal, inner_product_of(earlier.correction, normal));
    }
    Array<double> correction = lane_of(pushed, 0, memory_);
    const double effect = inner_product_of(correction, normal);
    for (double& value : correction) {
        value = effect > 0 ? value / effect : 0;
    }
    modes_.emplace_back(mode.begin(), mode.end());
    constraints_.push_back({std::move(normal), std::move(correction)});
}

void Complement::solve(std::span<Quad> forces) const {
    laplacian_.solve(forces);
    const auto product_with = [&](std::span<const double> normal) {
        Quad sum;
        for (std::size_t cell = 0; cell < forces.size(); ++cell) {
            sum += forces[cell] * normal[cell];
        }
        return sum;
    };
    const Quad mean = product_with(graph_.masses) * (1 / mass_);
    for (Quad& value : forces) {
        value -= mean;
    }
    for (const Constraint& constraint : constraints_) {
        const Quad excess = product_with(constraint.normal);
        for (std::size_t cell = 0; cell < forces.size(); ++cell) {
            forces[cell] -= excess * constraint.correction[cell];
        }
    }
}

bool Complement::normalize(std::span<double> values) const {
    assert(values.size() == graph_.size());
    const double before = mass_product(values, values);
    // Gram-Schmidt, done twice: the second pass removes the rounding error of the first.
    for (int pass = 0; pass < 2; ++pass) {
        const double mean = inner_product_of(graph_.masses, values) / mass_;
        for (double& value : values) {
            value -= mean;
        }
        for (const Array<double>& mode : modes_) {
            subtract(values, mode, mass_product(values, mode));
        }
    }
    const double after = mass_product(values, values);
    if (!(after > 1e-16 * before && after > 1e-290 && after < 1e290)) return false;
    const double factor = 1 / std::sqrt(after);
    for (double& value : values) {
        value *= factor;
    }
    return true;
}

}  // namespace sunder::detail
