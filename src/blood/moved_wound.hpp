// Transforms a wound's position, normal and area.
#pragma once

#include <sunder/wound.hpp>

#include "math/affine.hpp"

namespace sunder::detail {

/// The wound's normal must be a unit vector. It becomes `fallback` if the transform collapses the wound's plane.
Wound moved_wound(Wound wound, const Affine& transform, Vec3 fallback);

}  // namespace sunder::detail
