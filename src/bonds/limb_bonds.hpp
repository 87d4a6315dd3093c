// Bonds for characters. A character is held together along its skeleton, and not wherever it touches itself in its bind
// pose.
#pragma once

#include "bonds/bonds.hpp"

namespace sunder::detail {

/// Filters and adds to `found`, the bonds that geometry alone gives, which must make the members one island. The bonds
/// returned do so too, and are sorted. A kept member gets just one: a tie to the limb that carries it.
Array<Bond> bond_by_limb(std::span<const Bondable> members, std::span<const Bond> found, const Subject& subject,
                         Memory* scratch);

/// One end of a tie.
struct TieEnd {
    FragmentId id = FragmentId::none;
    const Piece* piece = nullptr;
};

/// A weak tie at a point of work space.
Bond tie_at(TieEnd first, TieEnd second, Vec3 point, const WorkSpace& space);

/// The solid's point that is nearest to `point`.
Vec3 nearest_point(const Solid& solid, Vec3 point);

}  // namespace sunder::detail
