// All that a rigid body takes from its hulls and their mass. Bullet wants that in the principal frame of the mass.
#pragma once

#include "bullet/hull_shape.hpp"
#include "rigid/hull_changes.hpp"

#include <memory>
#include <vector>

namespace sunder::bullet::detail {

/// A compound whose children can change at a cost that does not depend on their number.
class Compound : public btCompoundShape {
public:
    void set_child(int index, const btTransform& frame, btCollisionShape* shape);
    /// Call it after changing children. It mends the AABB, and makes Bullet drop the contacts that it has cached.
    void finish_changes();

    btScalar getContactBreakingThreshold(btScalar share) const override;
};

class Collider {
public:
    /// There is at least one hull.
    Collider(std::vector<PlacedHull> hulls, const MassProperties& properties);

    /// It must be left with at least one hull. Returns whether the frame has moved, which it does only once the mass
    /// has drifted away from it. `shape` is then perhaps another, and the old one may be gone.
    bool change(const rigid::HullChanges<PlacedHull>& changes, const MassProperties& properties);
    /// The rest frame's AABB of the hulls that these changes would add, move or remove.
    btDbvtVolume bounds_of(const rigid::HullChanges<PlacedHull>& changes) const;

    btCollisionShape* shape() const;
    bool is_compound() const { return compound_ != nullptr; }
    /// Of a ball that holds it.
    btScalar radius() const { return radius_; }

    const btTransform& to_rest() const { return to_rest_; }
    btScalar mass() const { return mass_; }
    const btVector3& moments() const { return moments_; }

    /// The thickest hull.
    const HullShape& core() const { return *hulls_[core_].shape; }
    const btTransform& core_frame() const { return core_frame_; }
    btVector3 core_middle() const { return core_frame_ * core().middle; }

private:
    void change_hulls(const rigid::HullChanges<PlacedHull>& changes);
    /// Chooses the frame, and the moments in it. Returns whether that is the frame of its only hull.
    bool take_mass(const MassProperties& properties, bool has_frame);
    btTransform frame_of(const PlacedHull& hull) const { return to_rest_.inverseTimes(hull.to_rest); }

    std::vector<PlacedHull> hulls_;
    std::unique_ptr<Compound> compound_;  ///< Of those, in order. Null for one hull whose own frame will do.

    btTransform to_rest_ = btTransform::getIdentity();
    btScalar mass_ = 0;
    btVector3 moments_{0, 0, 0};

    btScalar radius_ = 0;
    std::size_t core_ = 0;
    btTransform core_frame_ = btTransform::getIdentity();
};

}  // namespace sunder::bullet::detail
