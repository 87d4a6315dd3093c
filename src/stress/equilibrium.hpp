// The motions at which one part of a graph is at rest, and the stresses there, by preconditioned conjugate gradients.
// With a direct preconditioner that is one iteration, and a few more where rounding has spoilt the factor.
#pragma once

#include "stress/network.hpp"
#include "stress/preconditioner.hpp"

#include <cstdint>
#include <span>

namespace sunder::detail::statics {

class Equilibrium {
public:
    /// The ground must hold all of the part. The first three are as for `Network`.
    Equilibrium(const StressGraph& graph, const GraphPart& part, std::span<Index> places, SolveMethod method,
                Memory* memory);
    Equilibrium(const Equilibrium&) = delete;
    Equilibrium& operator=(const Equilibrium&) = delete;

    /// Takes one step of an unfinished solve.
    JobState step(WorkBudget& work);
    /// Takes all that are left, and returns whether it converged.
    bool finish(WorkBudget& work);

    // For one that is finished.

    const Network& network() const { return network_; }
    /// By link.
    std::span<const SpringStress> stresses() const { return stresses_; }
    /// Into an array by spring of the graph.
    void copy_stresses(std::span<SpringStress> by_spring) const;
    double strain_energy() const { return load_work_ / 2; }
    bool is_direct() const { return preconditioner_.is_direct(); }
    Index iteration_count() const { return iterations_; }

    // Each of these begins a new solve, from the last answer. By its first step, every node that the ground does not
    // hold must have been dropped, and its links severed.

    void sever(Index link);
    void drop(Index node);
    /// Reads a node's load from the graph again.
    void reload(Index node);

private:
    enum class Stage : std::uint8_t { build, prepare, start, estimate, descend, measure };

    void start(WorkBudget& work);
    JobState judge();
    JobState descend(WorkBudget& work);
    JobState measure(WorkBudget& work);
    JobState give_up();

    Network network_;
    Preconditioner preconditioner_;
    Stage stage_ = Stage::build;
    bool is_warm_ = false;
    bool may_insist_;
    Index iterations_ = 0;
    Index measured_ = 0;

    // Each is twice an energy.
    double load_work_ = 0;
    double error_ = 0;  ///< r.z
    double last_error_ = 0;
    double firm_energy_ = 0;  ///< See `Network::measure`.
    double firm_share_ = 1;   ///< That over `load_work_`, when it was last measured.

    // By node, with the ground last.
    PlainArray<Screw> motions_;
    PlainArray<Screw> residual_;
    PlainArray<Screw> estimate_;
    PlainArray<Screw> direction_;
    PlainArray<Screw> spare_;
    PlainArray<SpringStress> stresses_;
};

}  // namespace sunder::detail::statics
