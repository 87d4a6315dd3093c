// Seeded rifle fire at a slab, for the tests of holes and batches.
#pragma once

#include "checks/body_checks.hpp"
#include "checks/dice.hpp"

#include <optional>

namespace sunder::test {

/// 2 by 2 by 0.2, about the origin.
inline Shape slab() {
    return box({}, {1, 1, 0.1F});
}

inline Bore shot_through(float x, float y, float radius = 0.015F) {
    return {.from = {x, y, 1}, .to = {x, y, -1}, .radius = radius};
}

/// Nearly along z, within `spread` of the axis on x and y.
inline Bore random_shot(Dice& dice, float spread, float radius = 0.015F) {
    const auto scatter = [&](float limit) { return limit * (2 * dice.share() - 1); };
    const float x = scatter(spread);
    const float y = scatter(spread);
    const float lean_x = scatter(0.1F);
    const float lean_y = scatter(0.1F);
    return {.from = {x + lean_x, y + lean_y, 1}, .to = {x - lean_x, y - lean_y, -1}, .radius = radius};
}

inline bool is_blocked(const Body& body, const Bore& bore) {
    std::optional<Hit> hit;
    must(body.cast_ray(body.standing(), bore.from, bore.to, hit));
    return hit.has_value();
}

inline double total_volume(const Body& body) {
    double volume = 0;
    for (const Island& island : islands_of(body)) {
        volume += volume_of(body, island.id);
    }
    return volume;
}

}  // namespace sunder::test
