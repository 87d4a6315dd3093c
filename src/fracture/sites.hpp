// Scatters Voronoi sites through a subject's volume.
#pragma once

#include "piece/piece.hpp"

namespace sunder::detail {

/// `count` random points inside the roots that are not kept, or on their sheets. They are distributed about evenly by
/// volume.
Array<Vec3> seed_sites(std::span<const Piece> pieces, std::span<const Index> roots, Index count,
                       const CutContext& context, Memory* scratch);

}  // namespace sunder::detail
