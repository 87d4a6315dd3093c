// Detects duplicate shots by their sequence numbers.
#pragma once

#include <bitset>
#include <cstdint>

namespace sunder::detail {

/// A sliding window of bits over the latest shot numbers, in fixed memory. A number older than the window counts as
/// seen.
class SeenShots {
public:
    /// Records a number. False if it had been seen before.
    bool take(std::uint64_t number) {
        if (number > highest_) {
            const std::uint64_t step = number - highest_;
            seen_ <<= step < window ? static_cast<std::size_t>(step) : window;
            highest_ = number;
        }
        const std::uint64_t behind = highest_ - number;
        if (behind >= window || seen_[static_cast<std::size_t>(behind)]) return false;
        seen_[static_cast<std::size_t>(behind)] = true;
        return true;
    }

private:
    static constexpr std::size_t window = 1025;

    std::uint64_t highest_ = 0;
    std::bitset<window> seen_;  ///< Bit i is for the number i below the highest.
};

}  // namespace sunder::detail
