// What a hit is on: its part, source triangle, UV and material.
#pragma once

#include "body/state/body_data.hpp"

namespace sunder::detail {

/// The hit must be in the rest frame. `source` is its face's, or `no_index` on a cap. The shell is the fragment's.
void describe_source(const BodyData& body, Index fragment, Index shell, Index source, Hit& hit);

}  // namespace sunder::detail
