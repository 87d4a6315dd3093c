// Applying an edit to a body. Every change goes through here, whether it was just resolved or came as bytes.
#pragma once

#include "body/state/body_data.hpp"

namespace sunder::detail {

/// Whether all that the edit names is live, and where the edit expects it.
Status check_edit(const BodyData& body, const EditRecord& edit);

/// `out` must be empty, and is filled but for its edit's bytes. If this fails, neither it nor the body has changed.
Status apply_edit(BodyData& body, const EditRecord& edit, Outcome& out, BodyScratch& scratch);

}  // namespace sunder::detail
