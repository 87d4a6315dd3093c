// From a cut in the rest frame to its BSP tree, and the fragments that its planes may cross.
#pragma once

#include "body/state/body_data.hpp"

namespace sunder::detail {

/// Whether its numbers make sense for a subject of this size.
Status validate(const Cut& cut, const WorkSpace& space);

/// The cut must be valid, and the edit just started, for a live island.
void resolve_cut_at_rest(const BodyData& body, const Cut& cut, EditRecord& edit, Memory* scratch);

/// Makes the edit a slice by this plane, of no fragments yet.
void start_slice(const Plane& plane, const Disc& disc, EditRecord& edit);

}  // namespace sunder::detail
