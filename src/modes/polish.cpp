#include "modes/polish.hpp"

#include "base/disjoint_sets.hpp"

#include <algorithm>
#include <cassert>
#include <cmath>
#include <numeric>

namespace sunder::detail {
namespace {

double cost_of(const Graph& graph, std::span<const double> values) {
    double stretch = 0;
    for (const GraphFace& face : graph.faces) {
        stretch += face.area * (values[face.a] - values[face.b]) * (values[face.a] - values[face.b]);
    }
    return strain / 2 * stretch + omega * energy_of(graph, values);
}

/// The regions of cells that one search left joined by uncracked faces.
class Regions {
public:
    Regions(const Graph& graph, const Descent& descent, std::size_t lane, Memory* memory)
        : graph_(graph), region_of_(memory), masses_(memory) {
        DisjointSets sets(graph.size(), memory);
        for (std::size_t face = 0; face < graph.faces.size(); ++face) {
            if (descent.jumps[face][lane] == 0) sets.join(graph.faces[face].a, graph.faces[face].b);
        }
        masses_.resize(sets.label(region_of_));
        for (Index cell = 0; cell < graph.size(); ++cell) {
            masses_[region_of_[cell]] += graph.masses[cell];
        }
    }

    /// Replaces each value with the mass-weighted mean over its region.
    Array<double> averaged(std::span<const double> values) const {
        Array<double> sums(masses_.size(), masses_.get_allocator());
        for (Index cell = 0; cell < graph_.size(); ++cell) {
            sums[region_of_[cell]] += graph_.masses[cell] * values[cell];
        }
        Array<double> level(values.size(), masses_.get_allocator());
        for (Index cell = 0; cell < graph_.size(); ++cell) {
            level[cell] = sums[region_of_[cell]] / masses_[region_of_[cell]];
        }
        return level;
    }

private:
    const Graph& graph_;
    Array<Index> region_of_;
    Array<double> masses_;
};

/// A sweep cut: sorts the cells by value, and finds the threshold that splits the graph most cheaply. Returns 1 for the
/// cells below it and 0 for the rest. For the first mode, that is never worse than the values themselves.
Array<double> best_sweep_cut(const Graph& graph, std::span<const double> values, Memory* memory) {
    Array<std::pair<double, Index>> ascending(memory);
    for (Index cell = 0; cell < graph.size(); ++cell) {
        ascending.emplace_back(values[cell], cell);
    }
    std::sort(ascending.begin(), ascending.end());
    Array<Index> rank_of(graph.size(), memory);
    for (Index rank = 0; rank < graph.size(); ++rank) {
        rank_of[ascending[rank].second] = rank;
    }
    Array<double> openings(graph.size(), memory);  // How the cut grows as each cell joins those below.
    for (const GraphFace& face : graph.faces) {
        openings[std::min(rank_of[face.a], rank_of[face.b])] += std::sqrt(face.area);
        openings[std::max(rank_of[face.a], rank_of[face.b])] -= std::sqrt(face.area);
    }

    const double mass = std::accumulate(graph.masses.begin(), graph.masses.end(), 0.0);
    double cut = 0;
    double below = 0;
    std::pair<double, Index> best{0, 0};
    for (Index rank = 0; rank + 1 < graph.size(); ++rank) {
        cut += openings[rank];
        below += graph.masses[ascending[rank].second];
        if (cut > 0) best = std::max(best, {below * (mass - below) / (cut * cut), rank});
    }
    Array<double> sides(graph.size(), memory);
    for (Index rank = 0; rank <= best.second; ++rank) {
        sides[ascending[rank].second] = 1;
    }
    return sides;
}

}  // namespace

double energy_of(const Graph& graph, std::span<const double> values) {
    double energy = 0;
    for (const GraphFace& face : graph.faces) {
        energy += std::sqrt(face.area) * std::abs(values[face.a] - values[face.b]);
    }
    return energy;
}

Array<double> best_mode(const Complement& space, const Descent& descent, Array<double> fallback, Memory* memory) {
    assert(descent.values.size() == space.graph().size() && descent.jumps.size() == space.graph().faces.size());
    const Graph& graph = space.graph();
    Array<double> best = std::move(fallback);
    double min_cost = cost_of(graph, best);
    const auto consider = [&](Array<double> values) {
        if (!space.normalize(values)) return;
        const double cost = cost_of(graph, values);
        if (!(cost < min_cost)) return;
        min_cost = cost;
        best = std::move(values);
    };
    for (std::size_t lane = 0; lane < Quad::count; ++lane) {
        Array<double> values = lane_of(descent.values, lane, memory);
        if (!space.normalize(values)) continue;
        consider(best_sweep_cut(graph, values, memory));
        consider(Regions(graph, descent, lane, memory).averaged(values));
    }
    return best;
}

}  // namespace sunder::detail
