#pragma once

#include "jolt/convert.hpp"

#include <sunder/fragment.hpp>

#include <Jolt/Physics/Collision/Shape/Shape.h>

namespace sunder::jolt::detail {

/// One hull, and where it lies in the rest frame.
struct HullShape {
    JPH::RefConst<JPH::Shape> shape;
    JPH::Vec3 position;
    JPH::Quat rotation;
};

/// Along the principal axes of the mass, which keeps its box tight. It has some volume, however small or thin the hull.
HullShape hull_shape_of(const Hull& hull, const MassProperties& mass);

}  // namespace sunder::jolt::detail
