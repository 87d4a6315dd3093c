#include "body/structure/settle.hpp"

#include "body/structure/loads.hpp"
#include "body/structure/rest_margin.hpp"

#include <list>

namespace sunder::detail {

namespace {

/// Steps count nanoseconds, and the game's units are microseconds.
constexpr std::uint64_t steps_per_unit = 1000;
/// An island that keeps changing would never be solved. After this many fresh starts, its job is finished for the
/// island as it was. If anything gives way in that, the island is then solved at once, as it is.
constexpr Index max_restarts = 2;

StressOptions loading_of(const SettleOptions& options) {
    return {options.gravity, options.loads};
}

std::pair<Index, std::uint64_t> moment_of(const BodyData& body, const SettleOptions& options) {
    return {body.edit_count, key_of_loading(loading_of(options))};
}

}  // namespace

struct SettleJobs {
    struct IslandJob {
        IslandJob(Index its_island, const Loading& loading, Index its_restarts, Memory* memory)
            : island(its_island), restarts(its_restarts), builder(its_island, loading, memory) {}

        bool breaks_any() const { return collapse && !collapse->broken().empty(); }

        Index island;
        Index restarts;
        bool is_stale = false;  ///< The island or its loads have changed since it started.
        bool is_finished = false;
        StructureBuilder builder;
        std::optional<Collapse> collapse;
    };

    explicit SettleJobs(Memory* memory) : islands(memory) {}

    std::optional<RestSolve> rest;
    std::pmr::list<IslandJob> islands;  ///< By ascending island.
};

namespace {

using IslandJob = SettleJobs::IslandJob;

class Settler {
public:
    Settler(BodyData& body, const SettleOptions& options, Memory* scratch)
        : body_(body),
          state_(body.settling),
          options_(options),
          loads_(body, loading_of(options), scratch),
          work_(options.work > unlimited_work / steps_per_unit ? unlimited_work : options.work * steps_per_unit),
          scratch_(scratch) {
        if (!state_.jobs)
            state_.jobs = std::allocate_shared<SettleJobs>(std::pmr::polymorphic_allocator<>(body.memory), body.memory);
    }

    Result<SettleProgress> run(EditRecord& edit, std::vector<BondStress>& strained) {
        JobState reached = loads_.islands().empty() ? JobState::finished : find_rest();
        if (reached == JobState::finished) {
            plan_jobs();
            reached = advance_jobs();
        }
        if (reached == JobState::finished) collect(edit, strained);
        if (reached != JobState::unfinished) state_.jobs.reset();
        if (reached == JobState::failed) return no_convergence();
        progress_.work = (work_.done() + steps_per_unit - 1) / steps_per_unit;
        return progress_;
    }

private:
    JobState find_rest() {
        SettleJobs& jobs = *state_.jobs;
        std::shared_ptr<const RestStrength> rest = known_rest_strength(body_);
        if (!rest) {
            if (!jobs.rest || !jobs.rest->is_for(body_)) jobs.rest.emplace(body_);
            const JobState reached = jobs.rest->advance(work_);
            if (reached != JobState::finished) return reached;
            rest = jobs.rest->result();
        }
        jobs.rest.reset();
        // Jobs point to the old one.
        if (rest != state_.rest) jobs.islands.clear();
        state_.rest = rest;
        return JobState::finished;
    }

    /// Leaves a job for each anchored island that is not settled.
    void plan_jobs() {
        std::pmr::list<IslandJob>& jobs = state_.jobs->islands;
        jobs.remove_if([&](const IslandJob& job) { return !std::ranges::binary_search(loads_.islands(), job.island); });
        Array<Settling::Unchanged> unchanged(scratch_);
        auto job = jobs.begin();
        for (const Index island : loads_.islands()) {
            const std::uint64_t key = loads_.key_of(island);
            const auto known = std::ranges::lower_bound(state_.unchanged, island, {}, &Settling::Unchanged::island);
            const bool is_same = known != state_.unchanged.end() && known->island == island && known->load_key == key;
            const bool has_job = job != jobs.end() && job->island == island;
            unchanged.push_back({island, key, is_same && known->is_settled});
            if (unchanged.back().is_settled) continue;

            if (has_job) job->is_stale = job->is_stale || !is_same;
            if (has_job && (!job->is_stale || may_go_on_stale(*job))) {
                ++job;
                continue;
            }
            const Index restarts = has_job ? job->restarts + 1 : 0;
            if (has_job) job = jobs.erase(job);
            jobs.emplace(job, island, loads_.on(island, state_.rest.get()), restarts, body_.memory);
        }
        state_.unchanged.assign(unchanged.begin(), unchanged.end());
    }

    bool may_go_on_stale(const IslandJob& job) const {
        if (state_.takes_stale_results) return job.collapse.has_value();
        return job.collapse && job.restarts >= max_restarts && options_.work != unlimited_work;
    }

    JobState advance_jobs() {
        std::pmr::list<IslandJob>& jobs = state_.jobs->islands;
        for (auto job = jobs.begin(); job != jobs.end(); ++job) {
            JobState reached = advance_job(*job, work_);
            if (reached == JobState::finished && job->is_stale && job->breaks_any() && !state_.takes_stale_results) {
                const Index island = job->island;
                job = jobs.emplace(jobs.erase(job), island, loads_.on(island, state_.rest.get()), max_restarts,
                                   body_.memory);
                WorkBudget unlimited;
                reached = advance_job(*job, unlimited);
                work_.count(unlimited.done());
            }
            if (reached != JobState::finished) return reached;
        }
        return JobState::finished;
    }

    JobState advance_job(IslandJob& job, WorkBudget& work) {
        if (job.is_finished) return JobState::finished;
        if (work.is_spent() || !build_graph(job, work) || !job.collapse || work.is_spent()) return JobState::unfinished;
        const ProfileScope profiled(body_.profiler, "sunder.solve");
        const Index solves_before = job.collapse->solve_count();
        const JobState reached = job.collapse->advance(work);
        progress_.solves += job.collapse->solve_count() - solves_before;
        job.is_finished = reached == JobState::finished;
        return reached;
    }

    /// A graph cannot be built from an island that changes meanwhile, so one that keeps changing is built at once.
    bool build_graph(IslandJob& job, WorkBudget& work) {
        if (job.collapse) return true;
        WorkBudget unlimited;
        const bool is_built = job.builder.advance(body_, job.restarts > max_restarts ? unlimited : work);
        work.count(unlimited.done());
        if (is_built) job.collapse.emplace(std::move(job.builder.result().graph), body_.memory);
        return is_built;
    }

    /// A stale job may name what has gone since.
    bool still_holds(const BondStress& spring) const {
        if (spring.bond != BondId::none) return body_.bonds.is_unbroken(static_cast<Index>(spring.bond));
        return body_.anchors.chain_of(static_cast<Index>(spring.a)) != no_index;
    }

    void collect(EditRecord& edit, std::vector<BondStress>& strained) {
        progress_.is_settled = true;
        for (IslandJob& job : state_.jobs->islands) {
            if (!job.collapse) continue;
            const StructureGraph& structure = job.builder.result();
            for (const Index spring : job.collapse->broken()) {
                const BondStress& broken = structure.springs[spring].blank;
                if (job.is_stale && !still_holds(broken)) continue;
                if (broken.bond == BondId::none) edit.fragments.push_back(static_cast<Index>(broken.a));
                if (broken.bond != BondId::none)
                    edit.losses.push_back({static_cast<Index>(broken.bond), breaks_any_bond});
            }
            const std::span<const SpringStress> stresses = job.collapse->stresses();
            for (Index spring = 0; spring < stresses.size(); ++spring) {
                const bool is_strained = stresses[spring].use > 0 && stresses[spring].use >= options_.strained_use;
                if (is_strained && still_holds(structure.springs[spring].blank))
                    strained.push_back(structure.describe(spring, stresses[spring]));
            }
            progress_.is_settled = progress_.is_settled && !job.is_stale;
        }

        std::ranges::sort(edit.fragments);
        std::ranges::sort(edit.losses, {}, &Loss::bond);
        edit.reached = count_of(edit.losses);
    }

    BodyData& body_;
    Settling& state_;
    const SettleOptions& options_;
    IslandLoads loads_;
    WorkBudget work_;
    Memory* scratch_;
    SettleProgress progress_;
};

}  // namespace

Result<SettleProgress> resolve_settling(BodyData& body, const SettleOptions& options, EditRecord& edit,
                                        std::vector<BondStress>& strained) {
    if (const Status status = validate(loading_of(options)); !status) return status.error();
    if (options.work == 0) return Error{ErrorCode::invalid_option, "work must be above 0"};
    if (!(options.strained_use >= 0))
        return Error{ErrorCode::invalid_option, "strained_use must be a number, 0 or more"};
    edit.start(EditKind::settle, IslandId::none);
    if (body.settling.settled_at == moment_of(body, options)) return SettleProgress{.is_settled = true};

    const ProfileScope profiled(body.profiler, "sunder.settle");
    const ScratchPool::Lease scratch(body.baked.scratch_pool);
    body.settling.settled_at.reset();
    return Settler(body, options, scratch.memory()).run(edit, strained);
}

void note_settled(BodyData& body, const SettleOptions& options, const EditRecord& edit) {
    Settling& state = body.settling;
    // A load that fell may lie on something else in the next call.
    const bool may_move_loads = !options.loads.empty() && !(edit.losses.empty() && edit.fragments.empty());
    if (state.settled_at || may_move_loads) return;
    state.settled_at = moment_of(body, options);
    const ScratchPool::Lease scratch(body.baked.scratch_pool);
    const IslandLoads loads(body, loading_of(options), scratch.memory());
    state.unchanged.clear();
    for (const Index island : loads.islands()) {
        state.unchanged.push_back({island, loads.key_of(island), true});
    }
}

Status find_body_stresses(const BodyData& body, const StressOptions& options, std::vector<BondStress>& out) {
    const ProfileScope profiled(body.profiler, "sunder.stress");
    out.clear();
    if (Status status = validate(options); !status) return status;
    const ScratchPool::Lease scratch(body.baked.scratch_pool);
    const IslandLoads loads(body, options, scratch.memory());
    if (loads.islands().empty()) return {};

    std::shared_ptr<const RestStrength> rest = known_rest_strength(body);
    if (!rest) {
        RestSolve solve(body);
        WorkBudget unlimited;
        if (solve.advance(unlimited) != JobState::finished) return no_convergence();
        rest = solve.result();
    }
    for (const Index island : loads.islands()) {
        const StructureGraph structure = structure_graph(body, island, loads.on(island, rest.get()), body.memory);
        const std::optional<Array<SpringStress>> stresses = find_stresses(structure.graph, body.memory);
        if (!stresses) {
            out.clear();
            return no_convergence();
        }
        for (Index spring = 0; spring < stresses->size(); ++spring) {
            out.push_back(structure.describe(spring, (*stresses)[spring]));
        }
    }
    return {};
}

}  // namespace sunder::detail
