// Which fragments an anchor fixes to the world, and which of a fragment's children stay fixed.
#pragma once

#include "body/state/body_data.hpp"

namespace sunder::detail {

/// Appends the island's fragments that the anchor's box touches, ascending.
void find_anchored(const BodyData& body, Index island, const Anchor& anchor, Array<Index>& found);

/// Anchors the fragments, and remembers the box for their children.
void anchor_fragments(BodyData& body, std::span<const Index> fragments, const Anchor& anchor);

/// Adds them to the body's `Footing`. `edit_count` is the one that the body will have afterward.
void extend_footing(BodyData& body, std::span<const Index> fragments, const Anchor& anchor, Index edit_count);

/// Gives a child its parent's anchors, if one of those boxes touches the child.
void inherit_anchors(BodyData& body, Index child, Index parent, Memory* scratch);

}  // namespace sunder::detail
