#pragma once

#include <sunder/bond.hpp>

#include "bake/piece.hpp"
#include "bake/workers.hpp"

namespace sunder::detail {

/// The bonds of a frontier, in model space and in order. They always make it one island.
std::vector<Bond> find_bonds(std::span<const Piece> pieces, std::span<const FragmentId> frontier,
                             const Subject& subject, const Workers& workers, Memory* scratch);

}  // namespace sunder::detail
