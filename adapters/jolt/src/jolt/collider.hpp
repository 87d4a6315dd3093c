#pragma once

#include "jolt/hull_shape.hpp"

#include <vector>

namespace sunder::jolt::detail {

/// All that a rigid body takes from its hulls and their mass, in the rest frame.
struct Collider {
    /// There is at least one hull.
    Collider(std::vector<HullShape> shapes, const MassProperties& properties);

    std::vector<HullShape> hulls;
    JPH::RefConst<JPH::Shape> shape;  ///< Its centre of mass is the solid's, not the hulls'.
    float radius = 0;                 ///< Of a ball that holds it.

    JPH::Vec3 core_middle;  ///< Of the thickest hull.
    float core_radius = 0;  ///< Of a ball there that the hull holds.

    float mass = 0;
    JPH::Vec3 moments;
    JPH::Quat principal_axes;
};

}  // namespace sunder::jolt::detail
