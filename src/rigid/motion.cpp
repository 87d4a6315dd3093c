#include "rigid/motion.hpp"

#include "rigid/arithmetic.hpp"

#include <sunder/launch.hpp>

namespace sunder::rigid {
namespace {

/// From 0 to 1.
double hashed_share(IslandId island, std::uint64_t draw) {
    std::uint64_t bits = (4 * static_cast<std::uint64_t>(island) + draw + 1) * 0x9E3779B97F4A7C15U;
    for (int round = 0; round < 2; ++round) {
        bits = (bits ^ (bits >> 32U)) * 0xD6E8FEB86659FD93U;
    }
    return static_cast<double>(bits >> 40U) / (1U << 24U);
}

Vec3d spin_of(IslandId island, double spin) {
    const Vec3d axis{hashed_share(island, 0) - 0.5, hashed_share(island, 1) - 0.5, hashed_share(island, 2) - 0.5};
    return unit_or_zero(axis) * (spin * (1 + hashed_share(island, 3)) / 2);
}

}  // namespace

Motion launched(const Motion& parent, const Throw& thrown, IslandId island, Vec3 center, float mass) {
    const Vec3d outward = unit_or_zero(widen(center) - widen(thrown.at));
    const Launch launch{.center = parent.center,
                        .velocity = parent.velocity,
                        .angular_velocity = parent.angular_velocity,
                        .throw_velocity = narrow(widen(thrown.velocity) + outward * thrown.radial_speed),
                        .reference_mass = thrown.reference_mass};
    return {center, launch_velocity(launch, center, mass),
            narrow(widen(parent.angular_velocity) + spin_of(island, thrown.spin))};
}

double passing_time(double speed, double radius, double gravity) {
    if (speed * speed <= 2 * gravity * radius) return 0;
    return gravity > 0 ? std::sqrt(2 * radius / gravity) : 2 * radius / speed;
}

}  // namespace sunder::rigid
