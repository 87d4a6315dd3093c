#include "stress/preconditioner.hpp"

#include "stress/sweeps.hpp"

#include <algorithm>

namespace sunder::detail::statics {
namespace {

// The most block products for each link that make a factor of the whole network the cheaper method. Sweeps converge in
// about 10 iterations on what is stout, and in 50 or more on a thin shell.
constexpr std::uint64_t stout_products = 20;
constexpr std::uint64_t thin_products = 80;
/// The same for a factor of its groups, which are otherwise made larger.
constexpr std::uint64_t coarse_products = 60;
/// In all, when sweeps do not converge. Such a factor takes about half a second.
constexpr std::uint64_t last_resort_products = 30'000'000;
constexpr Index max_coarseness = 16;

constexpr double least_stoutness = 0.004;

/// Rigid groups are stiffer than the material that they stand for.
constexpr double coarse_scale = 1.5;

bool is_stout(const Network& network) {
    return network.stoutness() >= least_stoutness;
}

/// Then its factor is all but sure to be too dear, and counting the products would add a tenth to a solve.
bool is_large_and_solid(const Network& network) {
    return is_stout(network) && network.node_count() > 600 && network.link_count() > 3.5 * network.node_count();
}

}  // namespace

Preconditioner::Preconditioner(const Network& network, SolveMethod method, Memory* memory)
    : network_(network),
      memory_(memory),
      is_direct_(method != SolveMethod::iterative),
      insists_(method == SolveMethod::direct),
      groups_(memory),
      compliances_(memory),
      is_stale_(network.node_count() + 1, 1, memory),
      coarse_(memory) {}

JobState Preconditioner::prepare(WorkBudget& work) {
    const std::uint64_t couplings = groups_.couplings.size();
    switch (stage_) {
        case Stage::group:
            group(work);
            break;
        case Stage::split:
            split(work);
            break;
        case Stage::list:
            factor_.reset();
            ordering_.emplace(groups_.count(), groups_.couplings, max_products(), memory_);
            work.count(300 + 10 * std::uint64_t{groups_.count()} + 6 * couplings);
            stage_ = Stage::order;
            break;
        case Stage::order:
            return order(work);
        case Stage::lay_out:
            factor_.emplace(ordering_->pattern(), network_.links(), groups_.couplings, groups_.centers, memory_);
            ordering_.reset();
            work.count(500 + 8 * couplings + 8 * std::uint64_t{factor_->block_count()});
            stage_ = is_direct_ ? Stage::factor : Stage::invert;
            break;
        case Stage::invert:
            invert(work);
            break;
        case Stage::factor:
            return factor_->factor(work) ? JobState::finished : JobState::unfinished;
    }
    return JobState::unfinished;
}

void Preconditioner::group(WorkBudget& work) {
    is_direct_ = is_direct_ && (insists_ || !is_large_and_solid(network_));
    if (is_direct_) {
        group_singly(network_, groups_);
    } else {
        group_firmly(network_, coarseness_, groups_, memory_);
    }
    work.count(200 + (is_direct_ ? 4 : 35) * std::uint64_t{network_.link_count()});
    may_be_parted_ = false;
    stage_ = Stage::list;
}

void Preconditioner::split(WorkBudget& work) {
    stage_ = may_be_parted_ && split_parted(network_, groups_, memory_) ? Stage::list : Stage::invert;
    work.count(1 + (may_be_parted_ ? 6 : 0) * std::uint64_t{network_.link_count()});
    may_be_parted_ = false;
}

void Preconditioner::invert(WorkBudget& work) {
    const auto stale = static_cast<std::uint64_t>(std::count(is_stale_.begin(), is_stale_.end(), 1));
    compliances_.resize(network_.node_count());
    update_compliances(network_, is_stale_, compliances_, memory_);
    coarse_.resize(groups_.count() + 1);
    work.count(100 + 70 * stale + 2 * std::uint64_t{network_.link_count()});
    stage_ = Stage::factor;
}

std::uint64_t Preconditioner::max_products() const {
    const std::uint64_t direct_products = is_stout(network_) ? stout_products : thin_products;
    const std::uint64_t usual = (is_direct_ ? direct_products : coarse_products) * network_.link_count();
    return insists_ ? std::max(usual, last_resort_products) : usual;
}

JobState Preconditioner::order(WorkBudget& work) {
    const JobState state = ordering_->step(work);
    if (state == JobState::finished) stage_ = Stage::lay_out;
    if (state != JobState::failed) return JobState::unfinished;

    if (is_direct_) {
        is_direct_ = false;
    } else if (++coarseness_ > max_coarseness) {
        return JobState::failed;
    }
    stage_ = Stage::group;
    return JobState::unfinished;
}

void Preconditioner::note_severed(Index link) {
    const auto& [stiffness, low, high] = network_.links()[link];
    is_stale_[low] = is_stale_[high] = 1;
    if (groups_.of_node[low] != groups_.of_node[high]) {
        factor_->touch(groups_.of_node[low]);
        factor_->touch(groups_.of_node[high]);
    }
    may_be_parted_ = may_be_parted_ || groups_.binds[link] != 0;
    if (!is_direct_) stage_ = Stage::split;
}

void Preconditioner::insist_on_direct() {
    is_direct_ = insists_ = true;
    stage_ = Stage::group;
}

bool Preconditioner::apply(std::span<const Screw> loads, std::span<Screw> motions, std::span<Screw> spare,
                           WorkBudget& work) {
    const std::uint64_t nodes = network_.node_count();
    const std::uint64_t links = network_.link_count();
    const std::uint64_t couplings = groups_.couplings.size();
    const std::uint64_t substitution = 50 * std::uint64_t{groups_.count()} + 12 * std::uint64_t{factor_->block_count()};
    if (is_direct_) {
        factor_->solve(loads, 1, motions);
        work.count(substitution);
        return true;
    }

    switch (passes_++) {
        case 0:
            std::copy(loads.begin(), loads.end(), spare.begin());
            sweep_forward(network_, compliances_, spare, motions);
            sum_unbalanced(network_, groups_, loads, motions, coarse_);
            work.count(12 * nodes + 4 * links + 4 * couplings);
            return false;
        case 1:
            factor_->solve(coarse_, coarse_scale, coarse_);
            coarse_.back() = {};
            work.count(substitution);
            return false;
        default:
            spread_group_motions(network_, groups_, coarse_, spare);
            sweep_backward(network_, compliances_, spare, motions);
            add_group_motions(groups_, coarse_, motions);
            work.count(12 * nodes + 4 * links + 4 * couplings);
            passes_ = 0;
            return true;
    }
}

}  // namespace sunder::detail::statics
