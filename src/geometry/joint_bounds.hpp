// The AABB of what each joint moves in a solid, from which its AABB in any pose follows without skinning a vertex.
#pragma once

#include "geometry/solid.hpp"
#include "math/aabb.hpp"

namespace sunder::detail {

struct JointAabb {
    std::uint16_t joint = no_joint;  ///< `no_joint` for the points that have no weight, which stay at rest.
    Aabb box;                        ///< Of the points that give the joint any weight, in work space.
};

/// One for each joint that moves the solid. Empty if it is not skinned.
using JointBounds = Array<JointAabb>;

JointBounds find_joint_bounds(const Solid& solid, Memory* memory);

}  // namespace sunder::detail
