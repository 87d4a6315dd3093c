// A Voronoi cell that crosses a concave subject holds several parts of it, and many are crumbs. This gives those back
// to their neighbours.
#pragma once

#include "piece/piece.hpp"

namespace sunder::detail {

/// Takes the pieces that cells made of one root, and merges the smallest with the neighbours that they share most with.
/// It goes on while there are more than `cell_count` and the smallest is a crumb, or there are over a quarter more and
/// the game did not choose the sites. A piece whose `is_fixed` is set takes others in, but is not merged away.
void merge_crumbs(Array<Piece>& pieces, std::span<const std::uint8_t> is_fixed, Index cell_count, const Piece& root,
                  const CutContext& context, Memory* scratch);

}  // namespace sunder::detail
