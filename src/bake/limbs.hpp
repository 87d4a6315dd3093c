// A character's shells, sorted by the joints that move them.
#pragma once

#include "bake/piece.hpp"

namespace sunder::detail {

/// Whether each parent is a joint or `no_joint`, and no joint is its own ancestor.
bool is_skeleton(std::span<const std::uint16_t> joint_parents);

/// The roots of a character, of which none has shells of two limbs. It sets `Shell::cluster`.
Array<Lump> separate_limbs(const Solid& whole, Subject& subject, const BakeContext& context, Memory* scratch);

}  // namespace sunder::detail
