// What is known of a whole, anchored subject at rest: the shape of its bonds' sections, and which bonds the rest margin
// has strengthened. It is found when a body first needs it, and shared by all that have the same frontier and anchors.
#pragma once

#include "base/memory.hpp"
#include "math/symmetric.hpp"

#include <algorithm>
#include <cstdint>

namespace sunder::detail {

struct RestStrength {
    explicit RestStrength(Memory* memory) : spreads(memory), raised(memory) {}

    /// Between two fragments of the frontier, and all that they are cut into. With `b` as `no_index`, it is between `a`
    /// and its anchors. With `b` as `a`, it is between the shards of `a`.
    struct Raised {
        Index a = 0;
        Index b = 0;  ///< At least `a`.
        double factor = 1;
    };

    double factor_between(Index a, Index b) const {
        const auto ends_of = [](const Raised& entry) { return std::pair{entry.a, entry.b}; };
        const std::pair ends{std::min(a, b), std::max(a, b)};
        const auto found = std::ranges::lower_bound(raised, ends, {}, ends_of);
        return found != raised.end() && ends_of(*found) == ends ? found->factor : 1;
    }

    std::uint64_t key = 0;     ///< Of the frontier and the anchors.
    Array<Symmetric> spreads;  ///< By bond of the frontier. See `spread_of_bond`.
    Array<Raised> raised;      ///< By ascending `a`, then `b`.
};

}  // namespace sunder::detail
