// Estimates how much a solid's shells overlap each other or turn inside out, by sampling winding numbers.
#pragma once

#include "geometry/measure.hpp"

namespace sunder::detail {

/// Volumes by winding number. They are estimates, whose ratios are much more exact than they are themselves.
struct Windings {
    double filled = 0;    ///< Where the winding number is positive: the union of the shells.
    double summed = 0;    ///< The same, weighted by the winding number, so overlaps count more than once.
    double inverted = 0;  ///< Where it is negative, as where a shell passes through itself.
};

/// Enough to tell a concave piece or a twisted shell, and to weigh a shard to a few percent.
inline constexpr int few_rays_across = 12;

/// It casts a grid of parallel rays, with `rays_across` of them across the solid's AABB. Sheets are ignored.
Windings sample_windings(const Solid& solid, const ShellTable& table, Memory* scratch,
                         int rays_across = few_rays_across);

struct SampledMass {
    Windings windings;
    Moments summed;  ///< With each shell counted by itself, as `moments_of` has it.
    Moments filled;  ///< With each place counted once, at the density of the shell that owns it.
};

/// Where shells overlap, a closed one owns the space before a patched one does. Among closed shells the smallest owns
/// it, as a liquid does in its bottle. Among patched shells the largest does, since patches may fill a hoop.
SampledMass sample_mass(const Solid& solid, const ShellTable& table, Memory* scratch,
                        int rays_across = few_rays_across);

}  // namespace sunder::detail
