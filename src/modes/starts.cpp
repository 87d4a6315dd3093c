#include "modes/starts.hpp"

#include "math/hash.hpp"

#include <cmath>
#include <numeric>

namespace sunder::detail {
namespace {

constexpr int inverse_iterations = 24;

/// Gram-Schmidt: makes each lane a unit vector in the complement, orthogonal to the lanes before it. A lane that turns
/// out to depend on those is replaced with `fallback`.
void orthonormalize(std::span<Quad> block, const Complement& space, std::span<const double> fallback, Memory* memory) {
    Array<Array<double>> earlier(memory);
    for (std::size_t lane = 0; lane < Quad::count; ++lane) {
        Array<double> values = lane_of(block, lane, memory);
        bool is_new = space.normalize(values);
        for (const Array<double>& other : earlier) {
            const double overlap = space.mass_product(values, other);
            for (std::size_t cell = 0; cell < values.size(); ++cell) {
                values[cell] -= other[cell] * overlap;
            }
        }
        is_new = is_new && space.mass_product(values, values) > 1e-20 && space.normalize(values);
        set_lane(block, lane, is_new ? std::span<const double>(values) : fallback);
        if (is_new) earlier.push_back(std::move(values));
    }
}

}  // namespace

Array<Quad> low_eigenvectors(const Complement& space, Memory* memory) {
    const Graph& graph = space.graph();
    const Array<double> fallback = loosest_cell(space, memory);
    Array<Quad> block(graph.size(), memory);
    for (Index cell = 0; cell < graph.size(); ++cell) {
        for (Index lane = 0; lane < Quad::count; ++lane) {
            block[cell][lane] = hash_unit(derive_seed(cell, lane)) - 0.5;
        }
    }
    orthonormalize(block, space, fallback, memory);
    for (int iteration = 0; iteration < inverse_iterations; ++iteration) {
        for (Index cell = 0; cell < graph.size(); ++cell) {
            block[cell] = block[cell] * graph.masses[cell];
        }
        space.solve(block);
        orthonormalize(block, space, fallback, memory);
    }
    return block;
}

Array<double> loosest_cell(const Complement& space, Memory* memory) {
    const Graph& graph = space.graph();
    Array<double> attachments(graph.size(), memory);
    for (const GraphFace& face : graph.faces) {
        attachments[face.a] += std::sqrt(face.area);
        attachments[face.b] += std::sqrt(face.area);
    }

    // `fraction` is how much of one cell's motion survives projection onto the complement. The fractions sum to the
    // complement's dimension, so at least one is 1 over the count of cells or more.
    const double mass = std::accumulate(graph.masses.begin(), graph.masses.end(), 0.0);
    Index loosest = 0;
    double max_looseness = 0;
    for (Index cell = 0; cell < graph.size(); ++cell) {
        double fraction = 1 - graph.masses[cell] / mass;
        for (const Array<double>& mode : space.modes()) {
            fraction -= graph.masses[cell] * mode[cell] * mode[cell];
        }
        const double looseness = std::sqrt(graph.masses[cell]) * fraction / attachments[cell];
        if (fraction > 1e-6 && looseness > max_looseness) {
            max_looseness = looseness;
            loosest = cell;
        }
    }
    Array<double> values(graph.size(), memory);
    values[loosest] = 1;
    space.normalize(values);
    return values;
}

}  // namespace sunder::detail
