#pragma once

#include "body/state/body_data.hpp"

namespace sunder::detail {

/// For a finished outcome of the body's record: gives wounds and openings their joints, moves ejecta and openings to
/// where they appear, and passes poses on to the new islands.
void pose_outcome(BodyData& body, Outcome& out);

}  // namespace sunder::detail
