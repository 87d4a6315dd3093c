// The last step of applying an edit to a skinned body: adding skinning data to the outcome, which was worked out in the
// rest frame.
#pragma once

#include "body/state/body_data.hpp"

namespace sunder::detail {

/// Gives wounds and a bore's openings their joints and weights. If the island has a pose, it also moves the
/// openings into posed space.
void pose_outcome(const BodyData& body, Outcome& out);

}  // namespace sunder::detail
