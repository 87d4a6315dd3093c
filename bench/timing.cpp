#include "bench/timing.hpp"

#include <benchmark/benchmark.h>

#include <algorithm>
#include <limits>
#include <optional>
#include <vector>

namespace sunder::bench {
namespace {

/// Keeps the best time of each benchmark, in the order registered, and prints nothing.
class BestTimes : public benchmark::BenchmarkReporter {
public:
    explicit BestTimes(std::size_t count) : best_(count, std::numeric_limits<double>::infinity()) {}

    bool ReportContext(const Context& /*context*/) override { return true; }

    void ReportRuns(const std::vector<Run>& runs) override {
        for (const Run& run : runs) {
            if (run.run_type != Run::RT_Iteration) continue;
            double& best = best_.at(run.family_index);
            best = std::min(best, run.GetAdjustedRealTime());
        }
    }

    const std::vector<double>& best() const { return best_; }

private:
    std::vector<double> best_;
};

/// A work, and the digest that every repeat of it must give.
struct Trial {
    const Work* work = nullptr;
    std::optional<std::uint64_t>* digest = nullptr;

    void operator()(benchmark::State& state) const {
        while (state.KeepRunning()) {
            const Sample sample = (*work)();
            if (digest->value_or(sample.digest) != sample.digest) throw std::runtime_error("the digest changed");
            *digest = sample.digest;
            state.SetIterationTime(sample.milliseconds / 1000);
        }
    }
};

std::vector<double> run_trials(const std::vector<Trial>& trials, int repeats) {
    benchmark::ClearRegisteredBenchmarks();
    for (const Trial& trial : trials) {
        benchmark::RegisterBenchmark("trial", trial)->UseManualTime()->Unit(benchmark::kMillisecond)->Iterations(1);
    }
    BestTimes times(trials.size());
    for (int repeat = 0; repeat < repeats; ++repeat) {
        benchmark::RunSpecifiedBenchmarks(&times, ".");
    }
    return times.best();
}

}  // namespace

double best_time(const Work& work, int repeats) {
    std::optional<std::uint64_t> digest;
    return run_trials({{&work, &digest}}, repeats).front();
}

Figures best_times(const Work& ours, const Work& baseline, int repeats) {
    std::optional<std::uint64_t> our_digest;
    std::optional<std::uint64_t> baseline_digest;
    const std::vector<double> best = run_trials({{&ours, &our_digest}, {&baseline, &baseline_digest}}, repeats);
    return {best[0], best[1]};
}

Figures best_times_of_twins(const Work& ours, const Work& baseline, int repeats) {
    std::optional<std::uint64_t> digest;
    const std::vector<double> best = run_trials({{&ours, &digest}, {&baseline, &digest}}, repeats);
    return {best[0], best[1]};
}

Figures best_of_turns(const std::function<double()>& ours, const std::function<double()>& baseline) {
    constexpr int turns = 3;
    Figures best{ours(), baseline()};
    for (int turn = 1; turn < turns; ++turn) {
        best.ours = std::min(best.ours, ours());
        best.baseline = std::min(best.baseline, baseline());
    }
    return best;
}

}  // namespace sunder::bench
