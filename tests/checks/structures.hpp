// Assemblies made in code, and the settling of bodies.
#pragma once

#include "checks/body_checks.hpp"

namespace sunder::test {

/// It holds all that touches the plane y = 0 from above.
inline constexpr Anchor level_ground{{-1e4F, -1, -1e4F}, {1e4F, 0, 1e4F}};

/// A box of these sides, whose bottom is centred on the origin.
Asset bake_block(Vec3 size, BakeOptions options, std::uint32_t pieces);

/// A brick slab of 4 by 4 m on a stone column at each corner, on level ground. The columns are 2 m high, stand at x and
/// z of 1.75 and -1.75, and are its first four modules.
Asset assemble_table(const AssemblyOptions& options = {.anchors = {level_ground}}, const Services& services = {});

/// A few seeded shapes of several sizes and materials, turned any way, that overlap, touch or miss each other. It may
/// be far from the origin, and is anchored at its foot.
Asset random_assembly(std::uint32_t seed);

/// Does seeded things to a body of a `random_assembly`, and settles it now and then. It throws at the first broken
/// promise: an unsound fragment, volume that is lost, a batch that changed unnamed, a peer or a loaded save that
/// differs, or a settled body in which more gives way.
void play_with_assembly(std::uint32_t seed, std::uint32_t step_count);

/// Settles it with no limit on the work, and throws unless that finishes.
Outcome settled(Body& body, const SettleOptions& options = {});

/// The mass of its anchored islands.
double anchored_mass(const Body& body);

}  // namespace sunder::test
