#pragma once

#include <sunder/services.hpp>

#include <atomic>
#include <condition_variable>
#include <mutex>
#include <string>
#include <string_view>
#include <thread>

namespace sunder::app {

/// While it lives, one line on standard error tells how far the work is. Quick work shows nothing, and neither does
/// any work when that stream is not a terminal.
class ProgressLine {
public:
    explicit ProgressLine(std::string_view label);
    ~ProgressLine();
    ProgressLine(const ProgressLine&) = delete;
    ProgressLine& operator=(const ProgressLine&) = delete;

    /// Names the step now under way. `step` must outlive this line, as a literal does.
    void begin(const char* step);

    /// For the current step to fill in, if it can tell.
    Progress& progress() { return progress_; }

private:
    void draw_until_finished();

    std::string label_;
    std::atomic<const char*> step_{""};
    Progress progress_;

    std::mutex mutex_;
    std::condition_variable finishing_;
    bool finished_ = false;
    std::thread drawer_;
};

}  // namespace sunder::app
