#include "jolt/collider.hpp"

#include "rigid/principal_axes.hpp"

#include <Jolt/Physics/Collision/Shape/OffsetCenterOfMassShape.h>

#include <utility>

namespace sunder::jolt::detail {

Collider::Collider(std::vector<HullShape> hulls, const MassProperties& properties) {
    static_cast<void>(change({.added = std::move(hulls)}, properties));
}

JPH::AABox Collider::change(const rigid::HullChanges<HullShape>& changes, const MassProperties& properties) {
    const rigid::PrincipalAxes principal = rigid::principal_axes(properties);
    mass_ = properties.mass;
    moments_ = to_jolt(principal.moments);
    principal_axes_ = rotation_of(principal.to_rest);
    if (changes.empty() && rigid::is_centered(to_sunder(shape_->GetCenterOfMass()), properties)) return {};

    const JPH::AABox changed = changes.empty() ? JPH::AABox() : compound_.change(changes);
    const JPH::Shape* whole = compound_.shape();
    shape_ = new JPH::OffsetCenterOfMassShape(whole, to_jolt(properties.center) - whole->GetCenterOfMass());
    const JPH::Mat44 to_principal = JPH::Mat44::sRotation(principal_axes_.Conjugated());
    radius_ = whole->GetWorldSpaceBounds(to_principal, JPH::Vec3::sReplicate(1)).GetExtent().Length();
    core_ = rigid::thickest_after(changes, compound_.hulls(), core_,
                                  [](const HullShape& hull) { return hull.shape->GetInnerRadius(); });
    return changed;
}

}  // namespace sunder::jolt::detail
