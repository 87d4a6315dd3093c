// Whether a fragment's caps in one plane are wholly hidden. They nearly always are, and then none has to be clipped.
#pragma once

#include "body/state/body_data.hpp"
#include "mesh/cap_planes.hpp"

namespace sunder::detail {

/// The plane of a bond in work space, facing out of one of its ends.
Plane plane_of(const Bond& bond, Index end, const WorkSpace& space);

/// How much of that area the fragment's surface bonds within its island do not have, in work units.
double unbonded_area(const BodyData& body, Index fragment, const CapPlane& caps);

/// Whether they have all of that area. A small corner may still be open.
bool is_sealed_by_area(const BodyData& body, Index fragment, const CapPlane& caps);

/// The same, and no corner is open.
/// If it is sealed, this notes by which caps in `caps.sealed_by`, and is quicker while those stay the same.
bool is_sealed(const BodyData& body, Index fragment, CapPlane& caps, Memory* scratch);

}  // namespace sunder::detail
