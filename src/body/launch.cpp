// `launch_velocity`: the velocity that a piece of debris starts with. It is that of the body where the piece was, plus
// a throw that is faster for lighter pieces.
#include <sunder/launch.hpp>

#include "math/portable.hpp"
#include "math/vec.hpp"

#include <algorithm>
#include <cmath>

namespace sunder {

Vec3 launch_velocity(const Launch& launch, Vec3 center, float mass) {
    using detail::widen;
    const auto is_mass = [](float value) { return value > 0 && std::isfinite(value); };
    const double ratio = is_mass(mass) && is_mass(launch.reference_mass) ? double{launch.reference_mass} / mass : 1;
    const double factor = std::clamp(detail::cube_root(ratio), 0.45, 2.2);
    const detail::Vec3d turning = cross(widen(launch.angular_velocity), widen(center) - widen(launch.center));
    return narrow(widen(launch.velocity) + turning + widen(launch.throw_velocity) * factor);
}

}  // namespace sunder
