// Resolves a cut that is given in the rest frame: builds its BSP tree, and finds the fragments that its planes may
// cross.
#pragma once

#include "body/state/body_data.hpp"

namespace sunder::detail {

/// Fails if one of the cut's numbers is out of range, or the cut is too small for a subject of this size.
Status validate(const Cut& cut, const WorkSpace& space);

/// The cut must be valid, and `EditRecord::start` must just have been called with a live island.
void resolve_cut_at_rest(const BodyData& body, const Cut& cut, EditRecord& edit, Memory* scratch);

/// Makes the edit a slice by this plane, which is in work space. The caller then adds the fragments.
void start_slice(const Plane& plane, const Disc& disc, EditRecord& edit);

}  // namespace sunder::detail
