// Applying an edit to a body. Every change goes through here, whether it was just resolved or came as bytes.
#pragma once

#include "body/state/body_data.hpp"

namespace sunder::detail {

/// Fails unless every id that the edit names is live, and its fragments are still in its island.
Status check_edit(const BodyData& body, const EditRecord& edit);

/// `out` must be empty. Everything in it is filled except `Outcome::edit`, which the caller writes. If this fails,
/// neither the outcome nor the body has changed.
Status apply_edit(BodyData& body, const EditRecord& edit, Outcome& out, BodyScratch& scratch);

}  // namespace sunder::detail
