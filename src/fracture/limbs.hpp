// A character's shells, sorted by the joints that move them.
#pragma once

#include "piece/piece.hpp"

namespace sunder::detail {

/// The roots of a character, of which none has shells of two limbs. It sets `Shell::cluster`.
Array<Component> separate_limbs(const Solid& whole, Subject& subject, const CutContext& context, Memory* scratch);

}  // namespace sunder::detail
