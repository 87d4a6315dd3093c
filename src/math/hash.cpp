#include "math/hash.hpp"

#include "math/portable.hpp"
#include "math/vec.hpp"

namespace sunder::detail {

Vec3 hash_direction(std::uint32_t seed) {
    const double y = 2 * hash_unit(seed + 0x12345678) - 1;
    const double turns = hash_unit(seed + golden_step);
    const double radius = std::sqrt(1 - y * y);
    return narrow({radius * cos_turns(turns), y, radius * sin_turns(turns)});
}

}  // namespace sunder::detail
