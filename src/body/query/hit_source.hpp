// What a hit is on: its part, source triangle, UV and material.
#pragma once

#include "body/state/body_data.hpp"

namespace sunder::detail {

/// The hit must be in the rest frame. `source` is its face's, or `no_index` on a cap, where it needs no fragment.
void describe_source(const BodyData& body, Index shell, Index source, Hit& hit);

}  // namespace sunder::detail
