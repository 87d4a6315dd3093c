// A collision bends a loose island far from the contact, as when a dropped beam snaps.
#pragma once

#include "body/state/body_data.hpp"
#include "stress/shock.hpp"

namespace sunder::detail {

/// Adds to the edit's losses, in no order. The knock's node is a fragment of the edit's island, which has no anchor.
/// `energy` is the strain that it leaves, in joules, and also the most that the new cracks take.
void add_snapped(const BodyData& body, Knock knock, double energy, EditRecord& edit, Memory* scratch);

}  // namespace sunder::detail
