// All that a rigid body takes from its hulls and their mass, in the rest frame.
#pragma once

#include "jolt/compound.hpp"

#include <vector>

namespace sunder::jolt::detail {

class Collider {
public:
    /// There is at least one hull.
    Collider(std::vector<HullShape> hulls, const MassProperties& properties);

    /// Returns the rest frame's AABB of the hulls that came, moved or went, which is not valid if none did.
    JPH::AABox change(const rigid::HullChanges<HullShape>& changes, const MassProperties& properties);

    /// Its centre of mass is the solid's, not the hulls'. It stays the same object while no hull changes and that
    /// centre barely moves.
    const JPH::Shape* shape() const { return shape_; }
    std::size_t hull_count() const { return compound_.hulls().size(); }
    /// Of a ball that holds it.
    float radius() const { return radius_; }

    /// The middle of the thickest hull, and the radius of a ball there that the hull holds.
    JPH::Vec3 core_middle() const { return compound_.hulls()[core_].middle(); }
    float core_radius() const { return compound_.hulls()[core_].shape->GetInnerRadius(); }

    float mass() const { return mass_; }
    JPH::Vec3 moments() const { return moments_; }
    JPH::Quat principal_axes() const { return principal_axes_; }

private:
    Compound compound_;
    JPH::RefConst<JPH::Shape> shape_;
    float radius_ = 0;
    std::size_t core_ = 0;

    float mass_ = 0;
    JPH::Vec3 moments_;
    JPH::Quat principal_axes_;
};

}  // namespace sunder::jolt::detail
