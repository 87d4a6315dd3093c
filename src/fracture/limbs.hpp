// Groups a character's shells into limbs by the joints that move them, so that no fragment spans two limbs.
#pragma once

#include "piece/piece.hpp"

namespace sunder::detail {

/// The components that become a character's root pieces. None has shells of two limbs. This also sets `Shell::cluster`.
Array<Component> separate_limbs(const Solid& whole, Subject& subject, const CutContext& context, Memory* scratch);

}  // namespace sunder::detail
