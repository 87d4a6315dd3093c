#include "common/progress_line.hpp"

#include "common/terminal.hpp"

#include <fmt/format.h>

#include <chrono>
#include <cstdio>

#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

namespace sunder::app {

ProgressLine::ProgressLine(std::string_view label) : label_(plain_text(label)) {
    if (isatty(fileno(stderr)) != 0) drawer_ = std::thread(&ProgressLine::draw_until_finished, this);
}

ProgressLine::~ProgressLine() {
    if (!drawer_.joinable()) return;
    {
        const std::scoped_lock lock(mutex_);
        finished_ = true;
    }
    finishing_.notify_one();
    drawer_.join();
}

void ProgressLine::begin(const char* step) {
    progress_.done = 0;
    step_ = step;
}

void ProgressLine::draw_until_finished() {
    constexpr std::chrono::milliseconds interval(150);
    // A line that wrapped could not be drawn over.
    constexpr int width = 72;

    bool drawn = false;
    std::unique_lock lock(mutex_);
    while (!finishing_.wait_for(lock, interval, [this] { return finished_; })) {
        const float done = progress_.done;
        const std::string share = done > 0 ? fmt::format("{:.0f}%", 100 * done) : "";
        const std::string line = fmt::format("{:8} {:>4}  {}", step_.load(), share, label_);
        std::fputs(fmt::format("\r{0:{1}.{1}}", line, width).c_str(), stderr);
        drawn = true;
    }
    if (drawn) std::fputs(fmt::format("\r{:{}}\r", "", width).c_str(), stderr);
}

}  // namespace sunder::app
