// Seeded bullets, explosions and collisions, and the energy that each may spend.
#pragma once

#include "checks/body_checks.hpp"

#include <array>

namespace sunder::test {

inline constexpr std::array all_presets{stone, brick, plaster, wood, glass, clay, metal, flesh, bone};

/// Near one of the body's fragments, of which there must be one. Its energy suits the material and the size.
std::pair<IslandId, Harm> random_harm(const Body& body, std::uint32_t seed);

/// Applies a `random_harm`, and throws if that spends more energy than it had.
Status harm_at_random(Body& body, std::uint32_t seed, Outcome& outcome);

/// Of what the outcome threw.
double kinetic_energy(const Body& body, const Outcome& outcome);

/// The mass of the islands that came loose.
double freed_mass(const Body& body, const Outcome& outcome);

}  // namespace sunder::test
