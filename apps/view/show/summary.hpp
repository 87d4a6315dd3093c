#pragma once

#include "view/demos/viewer.hpp"

#include <algorithm>

namespace sunder::app::view {

/// Of something that is done many times, in milliseconds.
class Timings {
public:
    void add(double milliseconds) {
        sum_ += milliseconds;
        worst_ = std::max(worst_, milliseconds);
        ++count_;
    }

    bool empty() const { return count_ == 0; }
    double mean() const { return empty() ? 0 : sum_ / count_; }
    double worst() const { return worst_; }

private:
    double sum_ = 0;
    double worst_ = 0;
    std::uint32_t count_ = 0;
};

struct Tally {
    std::uint32_t frames = 0;
    std::uint32_t most_draws = 0;  ///< In one frame.
    // Only a recording has these.
    Timings ticks;
    Timings drawing;
};

/// The last line of a run: "NAME: frames=... digest=...", with the blood if there was any. Or one JSON object.
void print_summary(Viewer& viewer, const Tally& tally, bool json);

}  // namespace sunder::app::view
