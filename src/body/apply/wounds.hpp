// Finds the wounds that an edit opened: the places that bleed, on broken bonds and at a bore's entry and exit.
#pragma once

#include "body/state/body_data.hpp"

namespace sunder::detail {

/// Fills `Outcome::wounds` from the rest of a finished outcome.
void list_wounds(const BodyData& body, Outcome& out);

}  // namespace sunder::detail
