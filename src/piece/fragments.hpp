#pragma once

#include <sunder/fragment.hpp>

#include "piece/piece.hpp"

namespace sunder::detail {

/// Integrates a piece. The mass is always above 0.
Moments weigh(const Piece& piece, const Subject& subject, Memory* scratch);

MassProperties to_model(const Moments& moments, const WorkSpace& space);

/// The public view of a piece, in model space.
Fragment describe_fragment(Index id, const Piece& piece, const MassProperties& mass, const Subject& subject);

/// Fills in the public view of each piece, in model space. `moments` holds the leaves'; parents get their sums.
void describe_fragments(std::span<const Piece> pieces, std::span<Moments> moments, const Subject& subject,
                        Array<Fragment>& fragments);

}  // namespace sunder::detail
