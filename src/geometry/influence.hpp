#pragma once

#include <sunder/part.hpp>

#include <array>
#include <bit>
#include <cstdint>

namespace sunder::detail {

/// The joints that move a vertex. Unused places have weight 0 and joint 0.
struct Influence {
    Joints joints{};
    std::array<float, 4> weights{};

    /// Compared as arrays, the joints would cost a call to `memcmp`.
    friend bool operator==(const Influence& a, const Influence& b) {
        return std::bit_cast<std::uint64_t>(a.joints) == std::bit_cast<std::uint64_t>(b.joints) &&
               a.weights == b.weights;
    }
};

/// The influence at `t` of the way from `a` to `b`: the four strongest joints, with the total weight kept.
Influence blend(const Influence& a, const Influence& b, float t);

}  // namespace sunder::detail
