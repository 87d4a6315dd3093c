// An estimate of the motions that some loads give, by one of two methods. Where a Cholesky factor of the whole network
// is cheap, the estimate is exact but for rounding. Elsewhere it is a forward block Gauss-Seidel sweep, an exact solve
// for rigid groups of nodes, and a backward sweep.
#pragma once

#include "stress/block_cholesky.hpp"
#include "stress/method.hpp"
#include "stress/rigid_groups.hpp"

#include <cstdint>
#include <optional>
#include <span>

namespace sunder::detail::statics {

class Preconditioner {
public:
    /// The network must outlive it, and be built before it is prepared.
    Preconditioner(const Network& network, SolveMethod method, Memory* memory);

    /// Takes one step toward being up to date with the network. It fails if no factor is affordable.
    JobState prepare(WorkBudget& work);

    /// Takes one step of an estimate, and returns whether that was the last. Each array has the ground last. `spare`
    /// is working space, and the motion of the ground must be 0.
    bool apply(std::span<const Screw> loads, std::span<Screw> motions, std::span<Screw> spare, WorkBudget& work);

    /// It must then be prepared again.
    void note_severed(Index link);

    /// Turns to the direct method if that is affordable at all. It must then be prepared again.
    void insist_on_direct();

    /// For one that is prepared.
    bool is_direct() const { return is_direct_; }

private:
    enum class Stage : std::uint8_t { group, split, list, order, lay_out, invert, factor };

    void group(WorkBudget& work);
    void split(WorkBudget& work);
    void invert(WorkBudget& work);
    JobState order(WorkBudget& work);
    std::uint64_t max_products() const;

    const Network& network_;
    Memory* memory_;
    Stage stage_ = Stage::group;
    bool is_direct_;
    bool insists_;
    Index coarseness_ = 0;
    bool may_be_parted_ = false;
    Index passes_ = 0;  ///< Of the present estimate.

    RigidGroups groups_;
    std::optional<MinimumDegree> ordering_;
    std::optional<BlockCholesky> factor_;
    PlainArray<Elastic> compliances_;
    Array<std::uint8_t> is_stale_;  ///< By node, with the ground last: whether its compliance is out of date.
    PlainArray<Screw> coarse_;      ///< By group: first its load, and then its motion.
};

}  // namespace sunder::detail::statics
