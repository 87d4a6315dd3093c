#include "stress/collapse.hpp"

#include "stress/held_parts.hpp"

#include <algorithm>
#include <new>
#include <utility>

namespace sunder::detail {

std::optional<Array<SpringStress>> find_stresses(const StressGraph& graph, Memory* memory, SolveMethod method) {
    Array<SpringStress> stresses(graph.springs.size(), memory);
    PlainArray<Index> places(graph.nodes.size(), memory);
    WorkBudget work;
    for (const statics::GraphPart& part : statics::held_parts_of(graph, memory)) {
        statics::Equilibrium equilibrium(graph, part, places, method, memory);
        if (!equilibrium.finish(work)) return std::nullopt;
        equilibrium.copy_stresses(stresses);
    }
    return stresses;
}

struct Collapse::State {
    enum class Stage : std::uint8_t { begin, take_part, solve, judge, drop };

    State(StressGraph&& given, Memory* resource)
        : memory(resource),
          graph(std::move(given)),
          places(memory),
          waiting(memory),
          part(memory),
          part_of_node(memory),
          broken(memory),
          stresses(memory) {}

    JobState step(WorkBudget& work) {
        switch (stage) {
            case Stage::begin:
                places.resize(graph.nodes.size());
                stresses.resize(graph.springs.size());
                waiting = statics::held_parts_of(graph, memory);
                work.count(300 + 5 * std::uint64_t{graph.nodes.size()} + 10 * std::uint64_t{graph.springs.size()});
                stage = Stage::take_part;
                break;
            case Stage::take_part:
                return take_part(work);
            case Stage::solve: {
                const JobState solved = equilibrium->step(work);
                if (solved != JobState::finished) return solved;
                ++solve_count;
                stage = Stage::judge;
                break;
            }
            case Stage::judge:
                judge(work);
                break;
            case Stage::drop:
                drop(work);
                break;
        }
        return JobState::unfinished;
    }

    JobState take_part(WorkBudget& work) {
        work.count(500);
        equilibrium.reset();
        if (waiting.empty()) {
            std::sort(broken.begin(), broken.end());
            return JobState::finished;
        }
        part = std::move(waiting.back());
        waiting.pop_back();
        equilibrium.emplace(graph, part, places, SolveMethod::cheaper, memory);
        part_of_node.assign(part.nodes.size(), 0);
        is_fresh = true;
        stage = Stage::solve;
        return JobState::unfinished;
    }

    void judge(WorkBudget& work) {
        work.count(50 + 6 * std::uint64_t{part.springs.size()});
        if (break_worst()) {
            is_fresh = false;
            stage = Stage::drop;
        } else if (is_fresh) {
            equilibrium->copy_stresses(stresses);
            stage = Stage::take_part;
        } else {
            start_afresh(work);
        }
    }

    /// Returns whether any broke.
    bool break_worst() {
        const statics::Network& network = equilibrium->network();
        const std::span<const SpringStress> found = equilibrium->stresses();
        Array<Index> overloaded(memory);
        for (Index link = 0; link < found.size(); ++link) {
            if (found[link].use >= 1) overloaded.push_back(link);
        }
        if (overloaded.empty()) return false;

        Array<double> worst(network.node_count(), 0, memory);
        const auto worst_near = [&](Index link) -> double& { return worst[part_of_node[network.links()[link].low]]; };
        for (const Index link : overloaded) {
            worst_near(link) = std::max(worst_near(link), found[link].use);
        }
        for (const Index link : overloaded) {
            if (found[link].use < near_worst_use * worst_near(link)) continue;
            broken.push_back(network.sections()[link].spring);
            equilibrium->sever(link);
        }
        return true;
    }

    void drop(WorkBudget& work) {
        statics::drop_unheld(*equilibrium, part_of_node, memory);
        work.count(200 + 5 * std::uint64_t{part.nodes.size()} + 6 * std::uint64_t{part.springs.size()});
        // What has dropped would still be swept.
        const auto dropped = static_cast<std::size_t>(std::count(part_of_node.begin(), part_of_node.end(), no_index));
        if (2 * dropped > part.nodes.size()) {
            start_afresh(work);
        } else {
            stage = Stage::solve;
        }
    }

    void start_afresh(WorkBudget& work) {
        statics::append_parts_left(part, equilibrium->network(), part_of_node, waiting, memory);
        work.count(200 + 5 * std::uint64_t{part.springs.size()});
        stage = Stage::take_part;
    }

    Memory* memory;
    StressGraph graph;
    Stage stage = Stage::begin;
    PlainArray<Index> places;
    Array<statics::GraphPart> waiting;

    statics::GraphPart part;
    std::optional<statics::Equilibrium> equilibrium;
    Array<Index> part_of_node;  ///< See `drop_unheld`.
    bool is_fresh = true;       ///< Nothing in the part has broken since it was taken.

    Index solve_count = 0;
    Array<Index> broken;
    Array<SpringStress> stresses;
};

Collapse::Collapse(StressGraph graph, Memory* memory)
    : state_(new (std::pmr::polymorphic_allocator<State>(memory).allocate(1)) State(std::move(graph), memory)) {}

Collapse::~Collapse() {
    std::pmr::polymorphic_allocator<>(state_->memory).delete_object(state_);
}

JobState Collapse::advance(WorkBudget& work) {
    JobState result = state_->step(work);
    while (result == JobState::unfinished && !work.is_spent()) {
        result = state_->step(work);
    }
    return result;
}

Index Collapse::solve_count() const {
    return state_->solve_count;
}

std::span<const Index> Collapse::broken() const {
    return state_->broken;
}

std::span<const SpringStress> Collapse::stresses() const {
    return state_->stresses;
}

}  // namespace sunder::detail
