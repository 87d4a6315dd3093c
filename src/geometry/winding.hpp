// Estimates how much a solid's shells overlap each other or turn inside out, by sampling winding numbers.
#pragma once

#include "geometry/solid.hpp"

namespace sunder::detail {

/// Volumes by winding number, in arbitrary units: only their ratios mean anything.
struct Windings {
    double filled = 0;    ///< Where the winding number is positive: the union of the shells.
    double summed = 0;    ///< The same, weighted by the winding number, so overlaps count more than once.
    double inverted = 0;  ///< Where it is negative, as where a shell passes through itself.
};

/// An estimate, from a grid of parallel rays.
Windings sample_windings(const Solid& solid, const ShellTable& table, Memory* scratch);

}  // namespace sunder::detail
