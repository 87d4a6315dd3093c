// Fixes T-junctions between the fragments of an island, so that its meshes have no cracks.
#pragma once

#include "mesh/exposure.hpp"

namespace sunder::detail {

/// A drawn point on the rim of a cap or on a seam, where another fragment may have a corner too.
struct RimPoint {
    Vec3 place;
    Index shell = 0;
    Index point = no_index;  ///< In its fragment's solid.
    Influence influence;
};

Array<RimPoint> rim_points_of(const Exposed& fragment, const ShellTable& table, Memory* scratch);

/// Gives a fragment's drawn faces the same vertices as its neighbours have, along the edges where they meet. A vertex
/// that lay in the middle of another face's edge would let the background sparkle through, and would open a slit in a
/// skinned pose. Opposite edges within a visible cap cancel, and a cap that is left with none is removed.
///
/// `rim` has the fragment's own rim points, and every other fragment's that is near them, with `no_index` as its
/// `point`. What happens at a place depends only on the points near it, so fragments that are fixed one by one agree.
void fix_t_junctions(Exposed& fragment, std::span<const RimPoint> rim, Memory* scratch);

}  // namespace sunder::detail
