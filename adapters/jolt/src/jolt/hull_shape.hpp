// One fragment's collider as a Jolt shape.
#pragma once

#include "jolt/convert.hpp"

#include <sunder/fragment.hpp>

#include <Jolt/Physics/Collision/Shape/Shape.h>

namespace sunder::jolt::detail {

/// One hull, and where it lies in the rest frame.
struct HullShape {
    JPH::Vec3 middle() const { return position + rotation * shape->GetCenterOfMass(); }

    JPH::RefConst<JPH::Shape> shape;
    JPH::Vec3 position = JPH::Vec3::sZero();
    JPH::Quat rotation = JPH::Quat::sIdentity();
};

/// It is built along the frame's axes. It has some volume, however small or thin the hull.
HullShape hull_shape_of(const Hull& hull, const Matrix& frame_to_rest);

/// After a rotation and a translation.
HullShape moved_hull(const HullShape& hull, const Matrix& move);

}  // namespace sunder::jolt::detail
