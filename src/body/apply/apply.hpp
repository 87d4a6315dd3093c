// Applying the edit in `BodyData::record`.
#pragma once

#include "body/state/body_data.hpp"

namespace sunder::detail {

/// Whether all that the edit names is live, and where the edit expects it.
Status check_record(const BodyData& body);

/// `out` must be empty, and is filled but for its edit. If this fails, neither it nor the body has changed.
Status apply_record(BodyData& body, Outcome& out);

}  // namespace sunder::detail
