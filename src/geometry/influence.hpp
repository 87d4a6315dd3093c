// A vertex's skinning weights, and how they are interpolated where a cut adds a vertex.
#pragma once

#include <sunder/part.hpp>

#include <array>
#include <bit>
#include <cstdint>

namespace sunder::detail {

/// The four joints that move a vertex, with their weights. Unused slots have weight 0 and joint 0.
struct Influence {
    Joints joints{};
    std::array<float, 4> weights{};

    /// Compared as arrays, the joints would cost a call to `memcmp`.
    friend bool operator==(const Influence& a, const Influence& b) {
        return std::bit_cast<std::uint64_t>(a.joints) == std::bit_cast<std::uint64_t>(b.joints) &&
               a.weights == b.weights;
    }
};

/// Interpolates from `a` to `b`. It keeps the four strongest joints, and rescales them to preserve the total weight.
Influence blend(const Influence& a, const Influence& b, float t);

}  // namespace sunder::detail
