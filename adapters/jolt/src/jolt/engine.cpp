#include "jolt/engine.hpp"

#include "rigid/checks.hpp"

#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Collision/CollideShape.h>
#include <Jolt/Physics/Collision/CollisionCollectorImpl.h>
#include <Jolt/Physics/Collision/Shape/EmptyShape.h>

#include <string>

namespace sunder::jolt::detail {
namespace {

JPH::BodyCreationSettings blank_body(const Options& options) {
    JPH::BodyCreationSettings settings;
    settings.SetShape(new JPH::EmptyShape);
    settings.mObjectLayer = options.layer;
    settings.mFriction = options.friction;
    settings.mRestitution = options.restitution;
    settings.mLinearDamping = options.linear_damping;
    settings.mAngularDamping = options.angular_damping;
    settings.mMotionQuality = options.motion_quality;
    return settings;
}

Error out_of_bodies(const JPH::PhysicsSystem& system, std::size_t needed, std::size_t room) {
    return {ErrorCode::limit_exceeded, "the physics system has room for " + std::to_string(room) + " more of its " +
                                           std::to_string(system.GetMaxBodies()) + " bodies, and this needs " +
                                           std::to_string(needed) + "; remove some and call again"};
}

}  // namespace

Status check_options(const Options& options) {
    if (options.layer == JPH::cObjectLayerInvalid) {
        return Error{ErrorCode::invalid_option, "layer must be the game's object layer for dynamic bodies"};
    }
    return rigid::check_common_options(options);
}

Status Engine::reserve(std::size_t count) {
    JPH::BodyInterface& bodies = system_.GetBodyInterface();
    const JPH::BodyCreationSettings settings = blank_body(options_);
    while (reserved_.size() < count) {
        JPH::Body* body = bodies.CreateBody(settings);
        if (body == nullptr) break;
        reserved_.push_back(body);
    }
    const std::size_t room = reserved_.size();
    if (room == count) return {};

    for (; !reserved_.empty(); reserved_.pop_back()) {
        bodies.DestroyBody(JPH::BodyID(reserved_.back()->GetID()));
    }
    return out_of_bodies(system_, count, room);
}

std::unique_ptr<Actor> Engine::make_actor(Collider collider, const Frame& rest_to_world, bool held) {
    JPH::Body& blank = *reserved_[made_.size()];
    made_.push_back(blank.GetID());
    blank.SetCollisionGroup(filter_->group_of(blank.GetID()));
    return std::make_unique<Actor>(system_, options_, blank, std::move(collider), rest_to_world, held);
}

void Engine::admit() {
    if (made_.empty()) return;
    JPH::BodyInterface& bodies = system_.GetBodyInterface();
    const int count = static_cast<int>(made_.size());
    JPH::BodyInterface::AddState state = bodies.AddBodiesPrepare(made_.data(), count);
    bodies.AddBodiesFinalize(made_.data(), count, state, JPH::EActivation::Activate);
    made_.clear();
    reserved_.clear();
}

double Engine::overlap_depth(const Actor& a, const Actor& b, rigid::Vec3d shift) {
    const JPH::RMat44 shifted = a.body().GetCenterOfMassTransform().PostTranslated(to_jolt(shift));
    JPH::ClosestHitCollisionCollector<JPH::CollideShapeCollector> deepest;
    b.body().GetTransformedShape().CollideShape(a.body().GetShape(), JPH::Vec3::sReplicate(1), shifted, {},
                                                shifted.GetTranslation(), deepest);
    return deepest.HadHit() ? deepest.mHit.mPenetrationDepth : 0;
}

}  // namespace sunder::jolt::detail
