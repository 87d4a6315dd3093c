#pragma once

#include "geometry/solid.hpp"

namespace sunder::detail {

/// How much space a solid's shells wind about, and how often. Only the ratios between these mean anything.
struct Windings {
    double filled = 0;    ///< Where they wind once or more: the union of the shells.
    double summed = 0;    ///< The same, counted as often as they wind, which is more where shells overlap.
    double inverted = 0;  ///< Where they wind the wrong way, as a shell does that passes through itself.
};

/// An estimate, from a grid of parallel rays.
Windings sample_windings(const Solid& solid, const ShellTable& table, Memory* scratch);

}  // namespace sunder::detail
