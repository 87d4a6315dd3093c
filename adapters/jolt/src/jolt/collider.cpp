#include "jolt/collider.hpp"

#include "rigid/principal_axes.hpp"

#include <Jolt/Physics/Collision/Shape/OffsetCenterOfMassShape.h>
#include <Jolt/Physics/Collision/Shape/StaticCompoundShape.h>

#include <algorithm>
#include <utility>

namespace sunder::jolt::detail {

Collider::Collider(std::vector<HullShape> shapes, const MassProperties& properties)
    : hulls(std::move(shapes)), mass(properties.mass) {
    // Of a single hull, Jolt makes no compound but just moves it.
    JPH::StaticCompoundShapeSettings compound;
    for (const HullShape& hull : hulls) {
        compound.AddShape(hull.position, hull.rotation, hull.shape);
    }
    const JPH::RefConst<JPH::Shape> whole = compound.Create().Get();
    shape = new JPH::OffsetCenterOfMassShape(whole, to_jolt(properties.center) - whole->GetCenterOfMass());

    const auto is_thinner = [](const HullShape& a, const HullShape& b) {
        return a.shape->GetInnerRadius() < b.shape->GetInnerRadius();
    };
    const HullShape& core = *std::max_element(hulls.begin(), hulls.end(), is_thinner);
    core_middle = core.position + core.rotation * core.shape->GetCenterOfMass();
    core_radius = core.shape->GetInnerRadius();

    const rigid::PrincipalAxes principal = rigid::principal_axes(properties);
    moments = to_jolt(principal.moments);
    principal_axes = rotation_of(principal.to_rest);
    const JPH::Mat44 to_principal = JPH::Mat44::sRotation(principal_axes.Conjugated());
    radius = whole->GetWorldSpaceBounds(to_principal, JPH::Vec3::sReplicate(1)).GetExtent().Length();
}

}  // namespace sunder::jolt::detail
