// Seeded choices.
#pragma once

#include "math/hash.hpp"

#include <array>
#include <cstddef>
#include <cstdint>

namespace sunder::test {

class Dice {
public:
    explicit Dice(std::uint32_t seed) : seed_(seed) {}

    std::uint32_t seed() { return detail::derive_seed(seed_, count_++); }
    float share() { return detail::random_unit(seed_, count_++); }
    std::uint32_t below(std::size_t limit) { return seed() % static_cast<std::uint32_t>(limit); }
    bool one_in(std::size_t count) { return below(count) == 0; }

    /// Often along an axis, where planes meet faces and edges exactly.
    Vec3 direction() {
        const std::array<Vec3, 3> axes{{{1, 0, 0}, {0, 1, 0}, {0, 0, -1}}};
        return one_in(3) ? axes[below(3)] : detail::hash_direction(seed());
    }

private:
    std::uint32_t seed_;
    std::uint32_t count_ = 0;
};

}  // namespace sunder::test
