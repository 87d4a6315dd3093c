// One fragment's collider as a Bullet shape.
#pragma once

#include <sunder/fragment.hpp>

#include <btBulletCollisionCommon.h>

#include <memory>

namespace sunder::bullet::detail {

/// One hull, in a frame of its own. It never changes, so it passes from island to island.
class HullShape : public btConvexHullShape {
public:
    HullShape(const Hull& hull, const Matrix& frame_to_rest);

    btScalar getContactBreakingThreshold(btScalar share) const override;
    /// How far it reaches from `middle` along a unit vector.
    btScalar reach(const btVector3& direction) const;

    btVector3 middle;
    btScalar inner_radius = 0;
};

/// A hull, and where it lies in the rest frame.
struct PlacedHull {
    std::shared_ptr<HullShape> shape;
    btTransform to_rest = btTransform::getIdentity();
};

PlacedHull placed_hull_of(const Hull& hull, const Matrix& frame_to_rest);

}  // namespace sunder::bullet::detail
