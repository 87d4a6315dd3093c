// Counted work, by which a long job is spread over ticks with no clock.
#pragma once

#include <cstdint>
#include <limits>

namespace sunder::detail {

/// A job takes steps, in one fixed order, for as long as there is some work left. Each step is finished once begun, and
/// counts about the nanoseconds that it takes on a desktop CPU.
class WorkBudget {
public:
    /// With no limit.
    WorkBudget() = default;
    explicit WorkBudget(std::uint64_t limit) : limit_(limit) {}

    bool is_spent() const { return done_ >= limit_; }
    std::uint64_t done() const { return done_; }
    void count(std::uint64_t amount) { done_ += amount; }

private:
    std::uint64_t limit_ = std::numeric_limits<std::uint64_t>::max();
    std::uint64_t done_ = 0;
};

enum class JobState : std::uint8_t {
    unfinished,
    finished,
    failed,  ///< A solve did not converge.
};

}  // namespace sunder::detail
