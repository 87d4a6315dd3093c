// Timing through Google Benchmark, for work that can show that it was really done.
#pragma once

#include "bench/row.hpp"

#include <cstdint>
#include <functional>

namespace sunder::bench {

struct Sample {
    double milliseconds = 0;
    std::uint64_t digest = 0;  ///< Of the work's result.
};

/// Does and times the work once, and then checks its result. It throws if that is wrong.
using Work = std::function<Sample()>;

/// The best time in milliseconds. Throws if the digest changes between repeats.
double best_time(const Work& work, int repeats);

/// The same for two works, which take turns so that a busy machine slows both.
Figures best_times(const Work& ours, const Work& baseline, int repeats);

/// As `best_times`, for two ways to one result: it throws if their digests differ too.
Figures best_times_of_twins(const Work& ours, const Work& baseline, int repeats);

/// The best of each, for two measurements that are taken apart. A machine's speed drifts, so they take a few turns.
Figures best_of_turns(const std::function<double()>& ours, const std::function<double()>& baseline);

}  // namespace sunder::bench
