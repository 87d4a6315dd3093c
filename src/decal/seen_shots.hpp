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

    /// The stored form: the highest number, and then the window's bits up to the last that is set, eight to a byte.
    template <class Bytes>
    static void transfer(Bytes& bytes, auto& shots) {
        std::uint32_t length = window;
        while (length > 0 && !shots.seen_[length - 1]) {
            --length;
        }
        bytes.word(shots.highest_);
        bytes.varint(length, window);
        for (std::size_t first = 0; first < length; first += 8) {
            auto bits = static_cast<std::uint8_t>((shots.seen_ >> first & Window(0xFF)).to_ulong());
            bytes.word(bits);
            if constexpr (Bytes::reads) shots.seen_ |= Window(bits) << first;
        }
    }

private:
    static constexpr std::size_t window = 1025;
    using Window = std::bitset<window>;

    std::uint64_t highest_ = 0;
    Window seen_;  ///< Bit i is for the number i below the highest.
};

}  // namespace sunder::detail
