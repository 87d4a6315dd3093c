// The default rules for fracturing: which piece is cut next, and by what plane. Planes that reduce concavity come from
// decompose.hpp instead.
#pragma once

#include "piece/piece.hpp"

namespace sunder::detail {

/// The piece with the greatest priority is cut next.
double cut_priority(const Piece& piece, Index id, const CutContext& context);

/// The seed for one attempt to cut a supplied cell. It depends on the count of attempts and of live pieces so far, so
/// such cuts must be made in order.
std::uint32_t attempt_seed(std::uint32_t seed, Index attempt, Index live_count);

/// A random plane for a piece. It passes near the middle of the piece's cell and across its length or, with
/// `Style::sharpness`, sometimes through a corner.
Plane choose_plane(const Piece& piece, std::uint32_t seed, const CutContext& context);

/// Whether the material's grain or the sharpness option calls for a particular shape: splinters or pointed slivers.
bool has_styled_cuts(const Piece& piece, const CutContext& context);

}  // namespace sunder::detail
