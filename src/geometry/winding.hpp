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

/// `comes_first` says which shell owns a place.
SampledMass sample_mass(const Solid& solid, const ShellTable& table, Memory* scratch,
                        int rays_across = few_rays_across);

/// The fraction of the space that one `Shell::material` fills in which a shell of another is the owner.
double sample_lost_fraction(const Solid& solid, Index material, const ShellTable& table, Memory* scratch,
                            int rays_across);

}  // namespace sunder::detail
