// Whether a fragment's caps are hidden, from the areas of its bonds alone. They nearly always are, and then no outlines
// have to be compared.
#pragma once

#include "body/state/body_data.hpp"
#include "mesh/cap_planes.hpp"

namespace sunder::detail {

/// The plane of a bond in work space, facing out of one of its ends.
Plane plane_of(const Bond& bond, Index end, const WorkSpace& space);

/// Whether the fragment's surface bonds within its island have all of that area.
bool is_sealed(const BodyData& body, Index fragment, const CapPlane& caps);

}  // namespace sunder::detail
