// How large an open face must be to be made rough.
#pragma once

#include "rough/crack_lattice.hpp"

#include <algorithm>

namespace sunder::detail {

/// How holed a solid is, in steps of about three holes.
inline Index hole_level(const Solid& solid) {
    constexpr Index walls_per_level = 32;
    return static_cast<Index>(std::ranges::count(solid.caps, CapKind::hole, &Cap::kind)) / walls_per_level;
}

/// It grows with the solid's holes, which eat its faces away with every shot and leave them ragged enough.
/// `drops_specks` is as for `add_open_faces`.
inline double min_open_area(const Solid& solid, const CrackLattice& lattice, bool drops_specks) {
    constexpr double specks_per_level = 10;
    const double speck = lattice.pitch() * lattice.pitch() / 16;
    return speck * ((drops_specks ? 1 : 0) + specks_per_level * hole_level(solid));
}

}  // namespace sunder::detail
