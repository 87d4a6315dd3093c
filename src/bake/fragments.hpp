#pragma once

#include <sunder/fragment.hpp>

#include "bake/piece.hpp"
#include "bake/workers.hpp"

namespace sunder::detail {

/// Fills in the public view of each piece, with its mass properties, in model space.
void describe_fragments(std::span<const Piece> pieces, const Subject& subject, const Workers& workers,
                        Array<Fragment>& fragments, Memory* scratch);

}  // namespace sunder::detail
