// Collision shapes.
#pragma once

#include "rigid/polyhedron.hpp"
#include "rigid/principal_axes.hpp"

#include <sunder/fragment.hpp>

#include <btBulletCollisionCommon.h>

#include <memory>
#include <vector>

namespace sunder::bullet::detail {

/// One hull, in its own principal frame. A fragment never changes, so its shape passes from island to island.
class HullShape : public btConvexHullShape {
public:
    HullShape(const Hull& hull, const MassProperties& mass);

    btScalar getContactBreakingThreshold(btScalar share) const override;
    /// How far it reaches from `middle` along a unit vector.
    btScalar reach(const btVector3& direction) const;

    btTransform to_rest;
    btVector3 middle;
    btScalar inner_radius = 0;
};

using HullShapes = std::vector<std::shared_ptr<HullShape>>;

/// All that a rigid body takes from its hulls and their mass, in its principal frame.
struct Collider {
    /// There is at least one hull. If there is only one, it was made with this mass.
    Collider(HullShapes shapes, const MassProperties& properties);

    btCollisionShape* shape() const;
    btVector3 core_middle() const { return core_frame * core->middle; }

    HullShapes hulls;
    std::unique_ptr<btCompoundShape> compound;  ///< Null for one hull.

    btTransform to_rest;
    btScalar mass = 0;
    btVector3 moments;

    btScalar radius = 0;              ///< Of a ball that holds it.
    const HullShape* core = nullptr;  ///< The thickest hull.
    btTransform core_frame;
};

}  // namespace sunder::bullet::detail
