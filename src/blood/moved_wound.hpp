#pragma once

#include <sunder/wound.hpp>

#include "math/affine.hpp"

namespace sunder::detail {

/// Its normal must be a unit vector, and becomes `fallback` if the transform flattens it.
Wound moved_wound(Wound wound, const Affine& transform, Vec3 fallback);

}  // namespace sunder::detail
