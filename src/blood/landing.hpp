// The SIMD kernel that lands a whole spray on a plane in closed form, with no stepping through time.
#pragma once

#include "blood/ballistics.hpp"

#include <span>

namespace sunder::detail {

/// A plane, with what is constant for all the drops of one spray.
struct Floor {
    /// `plane` must be finite, with a unit normal.
    Floor(const Nozzle& nozzle, const SurfacePoint& plane)
        : normal(plane.normal), tangent(perpendicular(normal)), pull(-dot(nozzle.gravity, normal)) {
        constexpr double deepest_start = 0.05;
        const double above = dot(widen(nozzle.at) - widen(plane.point), widen(normal));
        is_reachable = above >= -deepest_start && above < 1e9;
        if (!is_reachable) return;
        height = static_cast<float>(std::max(above, 0.0));
        foot = narrow(widen(nozzle.at) - widen(normal) * above);
    }

    Vec3 normal;
    Vec3 tangent;
    float pull;
    bool is_reachable = false;
    float height = 0;  ///< Of the spray's origin above the plane.
    Vec3 foot;         ///< The point of the plane under the spray.
};

/// Lands one SIMD group of drops, from index `first`. It writes a stain for each that lands, and returns the end of
/// what it wrote.
template <class Lanes>
SUNDER_FORCE_INLINE Stain* land_lanes(const Nozzle& nozzle, const Floor& floor, std::uint32_t first, Stain* out) {
    const Launched<Lanes> drop = launch<Lanes>(nozzle, first);
    const auto rise = dot(drop.velocity, floor.normal);
    const auto arrival = time_to_plane<Lanes>(floor.height, rise, floor.pull);
    const auto seconds = clamped<Lanes>(arrival, 0, nozzle.longest_flight);

    // Only motion within the plane counts, so that the stain lies exactly on it.
    const Vec3Lanes<Lanes> glide = drop.velocity + scaled<Lanes>(floor.normal, -rise);
    const Vec3 slope = nozzle.gravity + floor.normal * floor.pull;
    const Vec3Lanes<Lanes> at =
        scaled<Lanes>(floor.foot, filled<Lanes>(1)) + (glide + scaled<Lanes>(slope, 0.5F * seconds)) * seconds;
    const Splashed<Lanes> splashed = splash<Lanes>(nozzle, drop, seconds, floor.normal, floor.tangent);

    const std::size_t count = std::min<std::size_t>(Lanes::count, nozzle.count - first);
    for (std::size_t lane = 0; lane < count; ++lane) {
        const float flight = lane_of<Lanes>(seconds, lane);
        if (flight != lane_of<Lanes>(arrival, lane)) continue;
        *out++ = {lane_of<Lanes>(at, lane),
                  floor.normal,
                  lane_of<Lanes>(splashed.along, lane),
                  lane_of<Lanes>(splashed.radius, lane),
                  lane_of<Lanes>(splashed.aspect, lane),
                  nozzle.tick_after(flight),
                  lane_of<Lanes>(drop.seed, lane)};
    }
    return out;
}

/// The nozzle and the floor are passed by value, so that the compiler knows that writing stains cannot change them.
template <class Lanes>
SUNDER_FORCE_INLINE std::size_t land_all(const Nozzle nozzle, const Floor floor, std::span<Stain> out) {
    if (!floor.is_reachable) return 0;
    Stain* end = out.data();
    for (std::uint32_t first = 0; first < nozzle.count; first += Lanes::count) {
        end = land_lanes<Lanes>(nozzle, floor, first, end);
    }
    return static_cast<std::size_t>(end - out.data());
}

/// `out` must have room for every drop. Returns how many landed.
std::size_t land_on_floor(const Nozzle& nozzle, const Floor& floor, std::span<Stain> out);

namespace scalar {
std::size_t land_on_floor(const Nozzle& nozzle, const Floor& floor, std::span<Stain> out);
}

}  // namespace sunder::detail
