#pragma once

#include <sunder/fragment.hpp>

#include "bake/piece.hpp"

namespace sunder::detail {

/// Integrates a piece. The mass is always above 0.
Moments weigh(const Piece& piece, const Subject& subject, Memory* scratch);

/// Fills in the public view of each piece, in model space. `moments` holds the leaves'; parents get their sums.
void describe_fragments(std::span<const Piece> pieces, std::span<Moments> moments, const Subject& subject,
                        Array<Fragment>& fragments);

}  // namespace sunder::detail
