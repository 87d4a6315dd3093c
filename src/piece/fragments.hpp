// From a piece to its public `Fragment`: mass properties, and the conversion from work space to model space.
#pragma once

#include <sunder/fragment.hpp>

#include "math/affine.hpp"
#include "piece/piece.hpp"

namespace sunder::detail {

/// Integrates a piece's mass, and its first and second moments, in work space and less its surplus. The
/// mass is always above 0.
Moments weigh(const Piece& piece, const Subject& subject, Memory* scratch);

/// The mass, the centre of mass, and the inertia tensor about that centre, in model space.
MassProperties to_model(const Moments& moments, const WorkSpace& space);

/// Mass properties under an affine transform, which need not be rigid.
MassProperties moved_mass(const MassProperties& mass, const Affine& transform);

/// The public view of a piece, in model space.
Fragment describe_fragment(Index id, const Piece& piece, const MassProperties& mass, const Subject& subject);

/// Fills in the public view of each piece of a hierarchy. On entry `moments` has those of the leaves. Each parent's is
/// then set to the sum of its children's, and so is its surplus.
void describe_fragments(std::span<Piece> pieces, std::span<Moments> moments, const Subject& subject,
                        Array<Fragment>& fragments);

}  // namespace sunder::detail
