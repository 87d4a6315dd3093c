// What a structure does under its loads: it is solved, its worst springs break, what is no longer held drops, and it is
// solved again, until nothing more gives way.
#pragma once

#include "stress/graph.hpp"
#include "stress/method.hpp"
#include "stress/work_budget.hpp"

#include <optional>
#include <span>

namespace sunder::detail {

/// The stress in each spring. A part that the ground does not hold has none. Empty if the solve does not converge.
std::optional<Array<SpringStress>> find_stresses(const StressGraph& graph, Memory* memory,
                                                 SolveMethod method = SolveMethod::cheaper);

/// Its result depends on the graph alone, and not on how the work is divided.
///
/// It ends only when each connected part that is still held has been solved afresh, as a graph of its own with its
/// nodes and springs in their order, and nothing in it is overloaded. So a new collapse of such a part breaks nothing.
class Collapse {
public:
    /// It keeps the graph, and allocates from `memory`. Making one costs next to nothing.
    Collapse(StressGraph graph, Memory* memory);
    Collapse(const Collapse&) = delete;
    Collapse& operator=(const Collapse&) = delete;
    ~Collapse();

    /// Takes at least one step. It must be unfinished.
    JobState advance(WorkBudget& work);

    /// How many have been finished so far. Each connected part of the graph has its own.
    Index solve_count() const;

    // For one that is finished.

    /// The springs that broke, ascending.
    std::span<const Index> broken() const;
    /// By spring, in what is left. One that broke or dropped has none.
    std::span<const SpringStress> stresses() const;

private:
    struct State;
    State* state_;
};

}  // namespace sunder::detail
