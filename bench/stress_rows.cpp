// The stress solver beside Eigen's sparse Cholesky, from cold and after bonds break, and how it grows.
#include "bench/row.hpp"
#include "bench/timing.hpp"
#include "reference/baked_graphs.hpp"
#include "reference/block_graphs.hpp"
#include "reference/eigen_stress.hpp"
#include "script/stopwatch.hpp"
#include "stress/held_parts.hpp"

#include <algorithm>
#include <functional>
#include <utility>

namespace sunder::bench::stress_work {
namespace {

using detail::Index;
using detail::SpringStress;
using Stresses = std::vector<SpringStress>;

/// A baked box, with what must come of it.
struct Case {
    Case(const test::FixedBox& shape, std::uint32_t pieces)
        : graph(test::graph_of_asset(shape.bake({.pieces = pieces}))) {
        const auto found = find_stresses(graph, test::heap_memory());
        if (!found) throw std::runtime_error("the solve did not converge");
        // The most used bonds break, as in a collapse. That moves far more load than ten at random would.
        std::vector<std::pair<double, Index>> by_use;
        for (Index spring = 0; spring < graph.springs.size(); ++spring) {
            if (graph.springs[spring].b != detail::no_index) by_use.emplace_back((*found)[spring].use, spring);
        }
        std::sort(by_use.begin(), by_use.end(), std::greater());
        for (std::size_t rank = 0; rank < 10; ++rank) {
            broken.push_back(by_use.at(rank).second);
        }
        std::sort(broken.begin(), broken.end());
    }

    detail::StressGraph graph;
    std::vector<Index> broken;
};

enum class Start : std::uint8_t { cold, warm };

struct Answer {
    double milliseconds = 0;
    Stresses stresses;
};

/// From the graph, or from the list of what broke, to every spring's stress.
Answer solve_ours(const Case& given, Start start) {
    using namespace detail::statics;
    detail::Memory* const memory = test::heap_memory();
    Stresses stresses(given.graph.springs.size());
    detail::WorkBudget work;

    script::Stopwatch stopwatch;
    const auto parts = held_parts_of(given.graph, memory);
    std::vector<Index> places(given.graph.nodes.size());
    Equilibrium equilibrium(given.graph, parts.at(0), places, detail::SolveMethod::cheaper, memory);
    bool has_converged = equilibrium.finish(work);
    if (start == Start::warm && has_converged) {
        std::vector<Index> links;
        for (Index link = 0; link < equilibrium.network().link_count(); ++link) {
            const Index spring = equilibrium.network().sections()[link].spring;
            if (std::binary_search(given.broken.begin(), given.broken.end(), spring)) links.push_back(link);
        }
        stopwatch = {};
        for (const Index link : links) {
            equilibrium.sever(link);
        }
        detail::Array<Index> part_of_node(memory);
        drop_unheld(equilibrium, part_of_node, memory);
        has_converged = equilibrium.finish(work);
    }
    if (!has_converged) throw std::runtime_error("the solve did not converge");
    equilibrium.copy_stresses(stresses);
    return {stopwatch.milliseconds(), std::move(stresses)};
}

/// Only the ordering, the factoring and the solve are timed. After a break it keeps its ordering.
Answer solve_by_eigen(const Case& given, Start start) {
    test::EigenStress eigen(given.graph);
    if (start == Start::warm) {
        eigen.analyze();
        eigen.sever(given.broken);
    }
    const script::Stopwatch stopwatch;
    if (start == Start::cold) eigen.analyze();
    eigen.solve();
    const double milliseconds = stopwatch.milliseconds();
    return {milliseconds, eigen.stresses()};
}

Work work_of(Answer (*solve)(const Case&, Start), const Case& given, Start start) {
    return [solve, &given, start] {
        const Answer answer = solve(given, start);
        detail::Digest digest;
        for (const SpringStress& stress : answer.stresses) {
            digest.add(static_cast<float>(stress.use));
        }
        return Sample{answer.milliseconds, digest.value()};
    };
}

Figures beside_eigen(const test::FixedBox& shape, Start start) {
    const Case given(shape, 1000);
    if (!(test::error_against(solve_ours(given, start).stresses, solve_by_eigen(given, start).stresses) < 0.005)) {
        throw std::runtime_error("the stresses are not Eigen's");
    }
    return best_times(work_of(solve_ours, given, start), work_of(solve_by_eigen, given, start), 10);
}

Figures growth(const test::FixedBox& shape, Start start) {
    const Case large(shape, 10'000);
    const Case small(shape, 1000);
    return best_times(work_of(solve_ours, large, start), work_of(solve_ours, small, start), 10);
}

}  // namespace
}  // namespace sunder::bench::stress_work

namespace sunder::bench {

std::vector<Row> stress_rows() {
    using stress_work::Start;
    const std::vector<std::pair<std::string, test::FixedBox>> shapes{
        {"beam", test::cantilever_box()}, {"wall", test::wall_box()}, {"slab", test::slab_box()}};
    std::vector<Row> rows;
    for (const Start start : {Start::cold, Start::warm}) {
        const bool is_cold = start == Start::cold;
        for (const auto& [name, shape] : shapes) {
            const std::string id = "stress/" + name + (is_cold ? "" : "/cut");
            const std::string what = is_cold ? ", cold" : ", 10 bonds broken";
            rows.push_back({id, "1,000" + what, "Eigen's SimplicialLDLT", "ms", Ratio::speedup, is_cold ? 6.0 : 10.0,
                            is_cold ? 20.0 : 100.0,
                            [box = shape, start] { return stress_work::beside_eigen(box, start); }});
            rows.push_back({id + "/10", "10,000" + what, "1,000", "ms", Ratio::cost, 40, 10,
                            [box = shape, start] { return stress_work::growth(box, start); }});
        }
    }
    return rows;
}

}  // namespace sunder::bench
