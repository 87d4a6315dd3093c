// What the tests of blood and decals share.
#pragma once

#include <sunder/sunder.hpp>

#include "math/hash.hpp"
#include "math/vec.hpp"

#include <rapidcheck.h>

#include <limits>

namespace sunder::test {

inline constexpr float not_a_number = std::numeric_limits<float>::quiet_NaN();
inline constexpr float endless = std::numeric_limits<float>::infinity();

inline const Level level_floor{.floor = SurfacePoint{}};

inline std::uint32_t some_seed() {
    return *rc::gen::noShrink(rc::gen::resize(100, rc::gen::arbitrary<std::uint32_t>()));
}

inline float distance_between(Vec3 a, Vec3 b) {
    return detail::length(detail::operator-(a, b));
}

/// Up to 2 over the floor, facing anywhere, and large enough for 512 drops.
inline Wound random_wound(std::uint32_t seed) {
    const Vec3 at{detail::random_unit(seed, 0), 2 * detail::random_unit(seed, 1), detail::random_unit(seed, 2)};
    return {at, detail::hash_direction(seed), 1};
}

inline Matrix translation(Vec3 step) {
    Matrix matrix = identity_matrix;
    matrix[12] = step.x;
    matrix[13] = step.y;
    matrix[14] = step.z;
    return matrix;
}

/// A quarter turn about z, which takes x to y, and then a step.
inline Matrix quarter_turn(Vec3 step) {
    return {0, 1, 0, 0, -1, 0, 0, 0, 0, 0, 1, 0, step.x, step.y, step.z, 1};
}

}  // namespace sunder::test
