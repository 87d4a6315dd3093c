#include "jolt/sink_guard.hpp"

#include <Jolt/Physics/Collision/CastResult.h>
#include <Jolt/Physics/Collision/CollisionCollectorImpl.h>
#include <Jolt/Physics/Collision/RayCast.h>

#include <algorithm>
#include <utility>

namespace sunder::jolt::detail {
namespace {

struct Crossing {
    JPH::RVec3 point;
    JPH::Vec3 normal;
};

class FirmGround final : public JPH::BodyFilter {
public:
    explicit FirmGround(const JPH::Body& body) : body_(body) {}

    bool ShouldCollideLocked(const JPH::Body& other) const override {
        return !other.IsDynamic() && !other.IsSensor() &&
               body_.GetCollisionGroup().CanCollide(other.GetCollisionGroup());
    }

private:
    const JPH::Body& body_;
};

/// Where the path first enters firm ground that the body collides with.
std::optional<Crossing> first_crossing(const JPH::PhysicsSystem& system, const JPH::Body& body,
                                       const JPH::RRayCast& path) {
    JPH::RayCastSettings settings;
    settings.mTreatConvexAsSolid = false;
    JPH::ClosestHitCollisionCollector<JPH::CastRayCollector> nearest;
    const JPH::ObjectLayer layer = body.GetObjectLayer();
    system.GetNarrowPhaseQueryNoLock().CastRay(path, settings, nearest, system.GetDefaultBroadPhaseLayerFilter(layer),
                                               system.GetDefaultLayerFilter(layer), FirmGround(body));
    if (!nearest.HadHit()) return std::nullopt;

    const JPH::Body* ground = system.GetBodyLockInterfaceNoLock().TryGetBody(nearest.mHit.mBodyID);
    const JPH::RVec3 point = path.GetPointOnRay(nearest.mHit.mFraction);
    const JPH::Vec3 normal = ground->GetWorldSpaceSurfaceNormal(nearest.mHit.mSubShapeID2, point);
    if (normal.Dot(path.mDirection) >= 0) return std::nullopt;
    return Crossing{point, normal};
}

}  // namespace

void SinkGuard::before_step(const JPH::PhysicsSystem& system, JPH::Body& body, const Collider& collider,
                            float duration) {
    const JPH::RVec3 middle = body.GetWorldTransform() * collider.core_middle();
    const float slop = system.GetPhysicsSettings().mPenetrationSlop;
    end_lift(body);
    // The solver holds a thick hull's middle this far out of the ground, so most of a pile needs no ray in most steps.
    const float clearance = collider.core_radius() - slop;
    if (free_point_ && JPH::Vec3(middle - *free_point_).Length() < clearance / 2) return;

    // A new body may be a thin part of one that lay sunk by the slop, or that toppled and swung this part right through
    // a mesh. So it is taken to have come from just above.
    const JPH::Vec3 down = system.GetGravity().NormalizedOr(JPH::Vec3::sZero());
    const float burial = 2 * slop + std::min(2 * collider.core_radius(), 3 * slop);
    const JPH::RVec3 start = std::exchange(free_point_, middle).value_or(middle - down * burial);
    const JPH::Vec3 way(middle - start);
    const float reach = body.GetLinearVelocity().Length() * duration + 2 * (collider.radius() + slop);

    // A leap that the velocity does not account for is the game's doing.
    if (middle == start || way.Length() > reach) return;
    const std::optional<Crossing> crossing = first_crossing(system, body, {start, way});
    if (!crossing) return;
    // One that has come out of the far side would only be held against that.
    if (first_crossing(system, body, {middle, -way})) return;

    free_point_ = crossing->point + crossing->normal * collider.core_radius();
    lift_direction_ = crossing->normal;
    lift_speed_ = JPH::Vec3(*free_point_ - middle).Dot(lift_direction_) / duration;

    // Jolt adds this step's gravity after the listeners have run.
    const JPH::Vec3 fall = system.GetGravity() * (body.GetMotionProperties()->GetGravityFactor() * duration);
    const float lacking = lift_speed_ - (body.GetLinearVelocity() + fall).Dot(lift_direction_);
    body.SetLinearVelocityClamped(body.GetLinearVelocity() + lift_direction_ * std::max(lacking, 0.0F));
}

/// Takes back as much of the lift as the step has left.
void SinkGuard::end_lift(JPH::Body& body) {
    if (lift_speed_ <= 0) return;
    const float left = std::clamp(body.GetLinearVelocity().Dot(lift_direction_), 0.0F, lift_speed_);
    body.SetLinearVelocityClamped(body.GetLinearVelocity() - lift_direction_ * left);
    lift_speed_ = 0;
}

}  // namespace sunder::jolt::detail
