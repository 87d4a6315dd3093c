// The ballistics of a blood drop: its launch, its flight to a plane, and the stain that it leaves. Each function is
// written once for scalars and SIMD, which round alike. The viewer's spatter shader repeats `launch` and
// `time_to_plane`, and must be kept in step with them.
#pragma once

#include <sunder/spatter.hpp>

#include "base/memory.hpp"
#include "math/hash.hpp"
#include "math/lanewise.hpp"
#include "math/vec.hpp"

namespace sunder::detail {

inline constexpr std::uint32_t max_drops = 512;

/// What all the drops of one spray have in common. The options must already be in range.
struct Nozzle {
    Nozzle(const Spray& spray, const BloodOptions& options)
        : at(spray.at),
          axis(direction_of(spray.normal, options.up)),
          side(perpendicular(axis)),
          other_side(cross(axis, side)),
          gravity(options.up * -options.gravity),
          seed(spray.seed),
          count(is_finite(spray.at) ? std::min(spray.count, max_drops) : 0),
          tick(spray.tick),
          tick_rate(static_cast<float>(options.tick_rate)),
          speed_scale(options.speed_scale),
          stain_scale(options.stain_scale),
          longest_flight(options.longest_flight) {}

    /// The first whole tick after so many seconds of flight.
    std::uint32_t tick_after(float seconds) const {
        const std::uint32_t ticks = static_cast<std::uint32_t>(seconds * tick_rate) + 1;
        return tick + std::min(ticks, 0xFFFFFFFF - tick);
    }

    Vec3 at;
    Vec3 axis;
    Vec3 side;
    Vec3 other_side;
    Vec3 gravity;
    std::uint32_t seed;
    std::uint32_t count;
    std::uint32_t tick;
    float tick_rate;
    float speed_scale;
    float stain_scale;
    float longest_flight;
};

template <class Lanes>
struct Launched {
    typename Lanes::Words seed;
    typename Lanes::Floats size;  ///< The one random number that sets both diameter and speed: 0 is small and fast.
    Vec3Lanes<Lanes> velocity;
};

/// Launches drops `first`, `first` + 1 and so on, one in each lane.
template <class Lanes>
SUNDER_FORCE_INLINE Launched<Lanes> launch(const Nozzle& nozzle, std::uint32_t first) {
    constexpr float cosine_of_cone = 0.8480481F;  // Of 32 degrees.
    const auto size_bits = permute(nozzle.seed + golden_step * counting_from<Lanes>(first));
    const auto tilt_bits = permute(size_bits);
    const auto turn_bits = permute(tilt_bits);

    const auto draw = unit_from<Lanes>(size_bits);
    const auto size = draw * draw;
    const auto speed = (40.0F - 32.0F * size) * nozzle.speed_scale;

    // Directions are uniform over the cone if the cosine of their tilt is uniform.
    const auto forward = 1.0F - unit_from<Lanes>(tilt_bits) * (1 - cosine_of_cone);
    const auto outward = square_root<Lanes>(1.0F - forward * forward);
    const auto [across, other_across] = point_on_circle<Lanes>(unit_from<Lanes>(turn_bits));
    const Vec3Lanes<Lanes> direction = scaled<Lanes>(nozzle.axis, forward) +
                                       scaled<Lanes>(nozzle.side, outward * across) +
                                       scaled<Lanes>(nozzle.other_side, outward * other_across);
    return {size_bits, size, direction * speed};
}

/// The time at which a parabola first meets a plane from the front, or a negative number if it never does. It starts at
/// `height` (0 or more) above the plane, with speed `rise` away from it and acceleration `pull` toward it.
template <class Lanes>
SUNDER_FORCE_INLINE typename Lanes::Floats time_to_plane(float height, const typename Lanes::Floats& rise, float pull) {
    const auto zero = filled<Lanes>(0);
    const auto squared = rise * rise + 2 * pull * height;
    const auto arrival_speed = square_root<Lanes>(squared > zero ? squared : zero);
    // The quadratic formula has two forms. Use whichever avoids subtracting nearly equal numbers.
    const auto is_falling = rise < zero;
    const auto over = is_falling ? filled<Lanes>(2 * height) : rise + arrival_speed;
    const auto under = is_falling ? arrival_speed - rise : filled<Lanes>(pull);
    const auto divisor = squared >= zero ? under : zero;
    const auto meets = divisor > 1e-20F;
    return (meets ? over : filled<Lanes>(-1)) / (meets ? divisor : filled<Lanes>(1));
}

template <class Lanes>
struct Splashed {
    Vec3Lanes<Lanes> along;
    typename Lanes::Floats radius;
    typename Lanes::Floats aspect;
};

/// The stain of a drop that meets a surface with a unit `normal`, after `seconds`.
template <class Lanes>
SUNDER_FORCE_INLINE Splashed<Lanes> splash(const Nozzle& nozzle, const Launched<Lanes>& drop,
                                           const typename Lanes::Floats& seconds, Vec3 normal, Vec3 any_tangent) {
    const Vec3Lanes<Lanes> velocity = drop.velocity + scaled<Lanes>(nozzle.gravity, seconds);
    const auto speed = length(velocity) + 1e-20F;
    const auto place_in_range = clamped<Lanes>((speed * (1 / nozzle.speed_scale) - 8.0F) * (1.0F / 32), 0, 1);
    const auto radius = (0.02F + 0.10F * (0.7F * drop.size + 0.3F * place_in_range)) * nozzle.stain_scale;

    const auto inward = -dot(velocity, normal);
    const auto aspect = clamped<Lanes>(inward / speed, 0.02F, 1);
    // A drop that lands head on has no direction along the surface, so add a trace of an arbitrary tangent.
    const Vec3Lanes<Lanes> travel =
        velocity + scaled<Lanes>(normal, inward) + scaled<Lanes>(any_tangent, speed * 1e-4F + 1e-15F);
    return {travel * (1.0F / (length(travel) + 1e-20F)), radius, aspect};
}

}  // namespace sunder::detail
