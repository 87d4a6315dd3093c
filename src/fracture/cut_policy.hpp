// Which piece is cut next, and by what plane, when concavity has no say.
#pragma once

#include "piece/piece.hpp"

namespace sunder::detail {

/// The piece with the greatest priority is cut next.
double cut_priority(const Piece& piece, Index id, const BakeOptions& options);

/// The seed of an attempt on a supplied cell, which the exact rules make depend on all that came before.
std::uint32_t attempt_seed(std::uint32_t seed, Index attempt, Index live_count);

/// A plane near the middle of the piece's cell, across its length, in the manner of its material.
Plane choose_plane(const Piece& piece, std::uint32_t seed, const CutContext& context);

/// Whether the piece's material or the options ask for a shape of their own: splinters or shards.
bool has_styled_cuts(const Piece& piece, const CutContext& context);

}  // namespace sunder::detail
