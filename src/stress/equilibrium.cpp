#include "stress/equilibrium.hpp"

#include "stress/sweeps.hpp"

#include <algorithm>
#include <cmath>

namespace sunder::detail::statics {
namespace {

/// The energy of the error, against that of the answer.
constexpr double energy_tolerance = 1e-8;
/// How much more it may be against the energy that `Network::measure` gives.
constexpr double firm_slack = 10;

/// After this many, the direct method is tried.
constexpr Index patient_iterations = 80;
constexpr Index max_iterations = 1000;
constexpr Index measured_per_step = 4096;

}  // namespace

Equilibrium::Equilibrium(const StressGraph& graph, const GraphPart& part, std::span<Index> places, SolveMethod method,
                         Memory* memory)
    : network_(graph, part, places, memory),
      preconditioner_(network_, method, memory),
      may_insist_(method == SolveMethod::cheaper),
      motions_(part.nodes.size() + 1, memory),
      residual_(motions_.size(), memory),
      estimate_(motions_.size(), memory),
      direction_(motions_.size(), memory),
      spare_(motions_.size(), memory),
      stresses_(part.springs.size(), memory) {
    residual_.back() = estimate_.back() = direction_.back() = {};
}

JobState Equilibrium::step(WorkBudget& work) {
    switch (stage_) {
        case Stage::build:
            if (network_.build(work)) stage_ = Stage::prepare;
            break;
        case Stage::prepare: {
            const JobState state = preconditioner_.prepare(work);
            if (state != JobState::finished) return state;
            stage_ = Stage::start;
            break;
        }
        case Stage::start:
            start(work);
            break;
        case Stage::estimate:
            if (!preconditioner_.apply(residual_, estimate_, spare_, work)) break;
            error_ = dot_screws(residual_, estimate_);
            return judge();
        case Stage::descend:
            return descend(work);
        case Stage::measure:
            return measure(work);
    }
    return JobState::unfinished;
}

bool Equilibrium::finish(WorkBudget& work) {
    JobState state = JobState::unfinished;
    while (state == JobState::unfinished) {
        state = step(work);
    }
    return state == JobState::finished;
}

void Equilibrium::copy_stresses(std::span<SpringStress> by_spring) const {
    for (Index link = 0; link < stresses_.size(); ++link) {
        by_spring[network_.sections()[link].spring] = stresses_[link];
    }
}

void Equilibrium::start(WorkBudget& work) {
    const std::span<const Screw> loads = network_.loads();
    if (is_warm_) {
        load_work_ = dot_screws(loads, motions_);
        // The last answer is kept only if it has less potential energy than no motion at all.
        is_warm_ = apply_stiffness(network_, motions_, spare_) < 2 * load_work_;
        work.count(4 * std::uint64_t{network_.link_count()});
    }
    if (is_warm_) {
        add_scaled_screws(loads, -1, spare_, residual_);
    } else {
        std::fill(motions_.begin(), motions_.end(), Screw{});
        std::copy(loads.begin(), loads.end(), residual_.begin());
        load_work_ = 0;
    }
    work.count(50 + 6 * std::uint64_t{network_.node_count()});
    iterations_ = 0;
    stage_ = Stage::estimate;
}

JobState Equilibrium::judge() {
    if (!std::isfinite(error_)) return give_up();
    if (std::abs(error_) <= energy_tolerance * std::min(firm_slack / 2 * firm_share_, 1.0) * load_work_) {
        measured_ = 0;
        firm_energy_ = 0;
        stage_ = Stage::measure;
    } else {
        stage_ = Stage::descend;
    }
    return JobState::unfinished;
}

JobState Equilibrium::descend(WorkBudget& work) {
    const bool is_slow = iterations_ >= patient_iterations && may_insist_ && !is_direct();
    if (is_slow || iterations_ >= max_iterations) return give_up();

    const Index count = network_.node_count();
    if (iterations_++ == 0) {
        std::swap(direction_, estimate_);
    } else {
        add_scaled_screws(estimate_, error_ / last_error_, direction_, direction_);
    }
    const double curvature = apply_stiffness(network_, direction_, spare_);
    work.count(50 + 15 * std::uint64_t{count} + 4 * std::uint64_t{network_.link_count()});
    if (!(curvature > 0 && error_ > 0)) return give_up();

    const double distance = error_ / curvature;
    add_scaled_screws(std::span(motions_).first(count), distance, direction_, motions_);
    add_scaled_screws(std::span(residual_).first(count), -distance, spare_, residual_);
    load_work_ = dot_screws(network_.loads(), motions_);
    last_error_ = error_;
    stage_ = Stage::estimate;
    return JobState::unfinished;
}

JobState Equilibrium::measure(WorkBudget& work) {
    const Index end = std::min(measured_ + measured_per_step, network_.link_count());
    firm_energy_ += network_.measure(motions_, measured_, end, stresses_);
    work.count(20 + 30 * std::uint64_t{end - measured_});
    measured_ = end;
    if (end < network_.link_count()) return JobState::unfinished;
    if (!std::isfinite(firm_energy_)) return give_up();

    firm_share_ = load_work_ > 0 ? firm_energy_ / load_work_ : 1;
    if (std::abs(error_) > energy_tolerance * firm_slack * firm_energy_) {
        stage_ = Stage::descend;
        return JobState::unfinished;
    }
    is_warm_ = true;
    return JobState::finished;
}

/// The solve starts again by the direct method, unless that has been tried.
JobState Equilibrium::give_up() {
    if (!may_insist_ || is_direct()) return JobState::failed;
    may_insist_ = false;
    preconditioner_.insist_on_direct();
    is_warm_ = false;
    stage_ = Stage::prepare;
    return JobState::unfinished;
}

void Equilibrium::sever(Index link) {
    network_.sever(link);
    preconditioner_.note_severed(link);
    stage_ = Stage::prepare;
}

void Equilibrium::drop(Index node) {
    network_.unload(node);
    motions_[node] = {};
    stage_ = Stage::prepare;
}

void Equilibrium::reload(Index node) {
    network_.reload(node);
    stage_ = Stage::prepare;
}

}  // namespace sunder::detail::statics
