#pragma once

#include "body/state/body_data.hpp"

namespace sunder::detail {

/// For the edit's finished outcome. It gives wounds and openings their joints, and moves a bore's ejecta and openings
/// to where the pose shows them.
void pose_outcome(const BodyData& body, const EditRecord& edit, Outcome& out);

}  // namespace sunder::detail
