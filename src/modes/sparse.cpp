#include "modes/sparse.hpp"

#include "base/buckets.hpp"

#include <algorithm>
#include <cassert>
#include <iterator>
#include <set>

namespace sunder::detail {
namespace {

/// The limit on the steps that ordering and factorising each take. It amounts to some seconds.
constexpr std::uint64_t max_work = 4'000'000'000;

Array<Array<Index>> neighbours_of(const Graph& graph, Memory* memory) {
    // The faces are sorted, so each list comes out in ascending order.
    Array<Array<Index>> neighbours(graph.size(), memory);
    for (const GraphFace& face : graph.faces) {
        assert(face.a < face.b && face.b < graph.size());
        neighbours[face.a].push_back(face.b);
        neighbours[face.b].push_back(face.a);
    }
    return neighbours;
}

}  // namespace

std::optional<Elimination> plan_elimination(const Graph& graph, Memory* memory) {
    Array<Array<Index>> neighbours = neighbours_of(graph, memory);
    std::pmr::set<std::pair<Index, Index>> by_degree(memory);
    for (Index cell = 0; cell < graph.size(); ++cell) {
        by_degree.emplace(count_of(neighbours[cell]), cell);
    }

    Elimination plan(memory);
    Array<Index> joined(memory);
    std::uint64_t work = 0;
    while (!by_degree.empty()) {
        const Index cell = by_degree.extract(by_degree.begin()).value().second;
        const Array<Index> clique = std::move(neighbours[cell]);
        plan.order.push_back(cell);
        append(plan.neighbours, clique);
        plan.starts.push_back(count_of(plan.neighbours));
        for (const Index other : clique) {
            Array<Index>& own = neighbours[other];
            auto entry = by_degree.extract({count_of(own), other});
            assert(!entry.empty());
            joined.clear();
            std::set_union(own.begin(), own.end(), clique.begin(), clique.end(), std::back_inserter(joined));
            std::erase_if(joined, [&](Index next) { return next == cell || next == other; });
            own.assign(joined.begin(), joined.end());
            entry.value().first = count_of(own);
            by_degree.insert(std::move(entry));
            work += own.size();
        }
        if (work > max_work) return std::nullopt;
    }
    return plan;
}

Factor::Factor(const Graph& graph, const Elimination& plan, double mass_weight, Memory* memory)
    : plan_(&plan), multipliers_(plan.neighbours.size(), memory), inverse_pivots_(graph.size(), memory) {
    assert(plan.order.size() == graph.size() && plan.starts.size() == plan.order.size() + 1);
    const Buckets entries_naming(plan.neighbours, graph.size(), memory);
    const auto end_of_face = [&](Index end) { return end % 2 == 0 ? graph.faces[end / 2].a : graph.faces[end / 2].b; };
    const Buckets ends_at(2 * count_of(graph.faces), graph.size(), end_of_face, memory);
    Array<Index> step_of_entry(plan.neighbours.size(), memory);
    Array<double> pivots(graph.size(), memory);
    Array<double> grounds(graph.size(), memory);  // The part of each pivot that comes from mass, and not from faces.
    Array<double> areas(graph.size(), memory);    // The weight from the current cell to each remaining one.

    for (Index step = 0; step < graph.size(); ++step) {
        const Index cell = plan.order[step];
        for (Index entry = plan.starts[step]; entry < plan.starts[step + 1]; ++entry) {
            areas[plan.neighbours[entry]] = 0;
            step_of_entry[entry] = step;
        }
        for (const Index end : ends_at[cell]) {
            areas[end_of_face(end ^ 1U)] = graph.faces[end / 2].area;
        }
        grounds[step] = mass_weight * graph.masses[cell];
        for (const Index naming : entries_naming[cell]) {
            const Index earlier = step_of_entry[naming];
            const double area = multipliers_[naming] * pivots[earlier];
            grounds[step] += multipliers_[naming] * grounds[earlier];
            for (Index entry = plan.starts[earlier]; entry < plan.starts[earlier + 1]; ++entry) {
                areas[plan.neighbours[entry]] += area * multipliers_[entry];
            }
        }

        pivots[step] = grounds[step];
        for (Index entry = plan.starts[step]; entry < plan.starts[step + 1]; ++entry) {
            pivots[step] += areas[plan.neighbours[entry]];
        }
        inverse_pivots_[step] = pivots[step] > 0 ? 1 / pivots[step] : 0;
        for (Index entry = plan.starts[step]; entry < plan.starts[step + 1]; ++entry) {
            multipliers_[entry] = areas[plan.neighbours[entry]] * inverse_pivots_[step];
        }
    }
}

void Factor::solve(std::span<Quad> values) const {
    assert(values.size() == plan_->order.size());
    const Index* const neighbours = plan_->neighbours.data();
    const Index* const starts = plan_->starts.data();
    const double* const multipliers = multipliers_.data();
    const Index count = count_of(plan_->order);
    for (Index step = 0; step < count; ++step) {
        const Quad own = values[plan_->order[step]];
        for (Index entry = starts[step]; entry < starts[step + 1]; ++entry) {
            values[neighbours[entry]] += own * multipliers[entry];
        }
    }
    for (Index step = count; step-- > 0;) {
        Quad sum = values[plan_->order[step]] * inverse_pivots_[step];
        for (Index entry = starts[step]; entry < starts[step + 1]; ++entry) {
            sum += values[neighbours[entry]] * multipliers[entry];
        }
        values[plan_->order[step]] = sum;
    }
}

}  // namespace sunder::detail
