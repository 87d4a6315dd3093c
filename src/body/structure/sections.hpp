// The shapes of the sections that hold a fragment: its bonds and its anchors.
#pragma once

#include "body/state/body_data.hpp"
#include "geometry/cross_section.hpp"

namespace sunder::detail {

/// Its second moments for each unit of area, in model units. A bond whose area is only an estimate counts as a square.
Symmetric spread_of_bond(const BodyData& body, Index bond, Memory* scratch);

/// Whether all of the fragment is inside one of its anchors, so that it cannot move.
bool is_embedded(const BodyData& body, Index fragment);

/// The face or the section by which its anchors hold a fragment, in its own work space. It has no area if they only
/// graze it.
HoldingFace anchored_face(const BodyData& body, Index fragment, Memory* scratch);

}  // namespace sunder::detail
