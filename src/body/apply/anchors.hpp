// Which fragments the world holds.
#pragma once

#include "body/state/body_data.hpp"

namespace sunder::detail {

/// The island's fragments that the anchor holds, ascending.
void find_held(const BodyData& body, Index island, const Anchor& anchor, Array<Index>& held);

/// Anchors the fragments, and remembers the box for their parts.
void hold_fragments(BodyData& body, std::span<const Index> fragments, const Anchor& anchor);

/// What a child takes over from its parent: the same hold, if one of those boxes still holds the child.
Index inherited_hold(const BodyData& body, Index child, Index parent, Memory* scratch);

}  // namespace sunder::detail
