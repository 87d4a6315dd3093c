#pragma once

#include "body/state/body_data.hpp"

namespace sunder::detail {

/// Fills `Outcome::detail_bounds` for the fragments that a finished outcome has created.
void list_bounds(const BodyData& body, Outcome& out);

}  // namespace sunder::detail
