#pragma once

#include "piece/piece.hpp"

namespace sunder::detail {

/// `count` seeded points inside the roots that are not kept, or on their sheets, about even by matter.
Array<Vec3> seed_sites(std::span<const Piece> roots, Index count, const CutContext& context, Memory* scratch);

}  // namespace sunder::detail
