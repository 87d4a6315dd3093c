// The least set-up of Jolt, which a game has already. Nothing here is Sunder's.
#pragma once

// Jolt's other headers need this one first.
#include <Jolt/Jolt.h>

#include <Jolt/Core/Factory.h>
#include <Jolt/Core/JobSystemSingleThreaded.h>
#include <Jolt/Core/TempAllocator.h>
#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Collision/BroadPhase/BroadPhaseLayerInterfaceTable.h>
#include <Jolt/Physics/Collision/BroadPhase/ObjectVsBroadPhaseLayerFilterTable.h>
#include <Jolt/Physics/Collision/ObjectLayerPairFilterTable.h>
#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/SphereShape.h>
#include <Jolt/Physics/PhysicsSystem.h>
#include <Jolt/RegisterTypes.h>

#include <optional>

namespace game {

constexpr JPH::ObjectLayer still_layer = 0;
constexpr JPH::ObjectLayer moving_layer = 1;

/// One must live for as long as anything of Jolt's does.
struct JoltTypes {
    JoltTypes() {
        JPH::RegisterDefaultAllocator();
        JPH::Factory::sInstance = new JPH::Factory;
        JPH::RegisterTypes();
    }
    JoltTypes(const JoltTypes&) = delete;
    JoltTypes& operator=(const JoltTypes&) = delete;
    ~JoltTypes() {
        JPH::UnregisterTypes();
        delete JPH::Factory::sInstance;
        JPH::Factory::sInstance = nullptr;
    }
};

class Physics {
public:
    explicit Physics(JPH::uint most_bodies = 1024) {
        pairs_.EnableCollision(moving_layer, still_layer);
        pairs_.EnableCollision(moving_layer, moving_layer);
        trees_.MapObjectToBroadPhaseLayer(still_layer, JPH::BroadPhaseLayer(0));
        trees_.MapObjectToBroadPhaseLayer(moving_layer, JPH::BroadPhaseLayer(1));
        tree_filter_.emplace(trees_, layer_count, pairs_, layer_count);
        system_.Init(most_bodies, 0, most_contacts, most_contacts, trees_, *tree_filter_, pairs_);
    }

    JPH::PhysicsSystem& system() { return system_; }

    void add_ground(const JPH::Shape* shape, JPH::RVec3Arg position) {
        JPH::BodyCreationSettings ground(shape, position, JPH::Quat::sIdentity(), JPH::EMotionType::Static,
                                         still_layer);
        ground.mFriction = 0.8F;
        system_.GetBodyInterface().CreateAndAddBody(ground, JPH::EActivation::DontActivate);
    }

    /// A ball of stone, 16 cm across.
    JPH::BodyID throw_rock(JPH::RVec3Arg from, JPH::Vec3Arg velocity) {
        const JPH::Ref<JPH::SphereShape> ball = new JPH::SphereShape(0.08F);
        ball->SetDensity(2400);
        JPH::BodyCreationSettings rock(ball, from, JPH::Quat::sIdentity(), JPH::EMotionType::Dynamic, moving_layer);
        rock.mLinearVelocity = velocity;
        rock.mMotionQuality = JPH::EMotionQuality::LinearCast;
        return system_.GetBodyInterface().CreateAndAddBody(rock, JPH::EActivation::Activate);
    }

    /// A frame is a sixtieth of a second.
    void step(int frames = 1, int steps_per_frame = 1) {
        for (int frame = 0; frame < frames; ++frame) {
            system_.Update(1.0F / 60, steps_per_frame, &scratch_, &jobs_);
        }
    }

    /// False if something is still awake after so many seconds.
    bool settle(int seconds) {
        for (int frame = 0; frame < 60 * seconds && !is_asleep(); ++frame) {
            step();
        }
        return is_asleep();
    }

private:
    static constexpr JPH::uint layer_count = 2;
    static constexpr JPH::uint most_contacts = 4096;

    bool is_asleep() const { return system_.GetNumActiveBodies(JPH::EBodyType::RigidBody) == 0; }

    JPH::ObjectLayerPairFilterTable pairs_{layer_count};
    JPH::BroadPhaseLayerInterfaceTable trees_{layer_count, layer_count};
    std::optional<JPH::ObjectVsBroadPhaseLayerFilterTable> tree_filter_;
    JPH::TempAllocatorImpl scratch_{16 << 20};
    JPH::JobSystemSingleThreaded jobs_{JPH::cMaxPhysicsJobs};
    JPH::PhysicsSystem system_;
};

/// All of that, with level ground at y = 0. Call it once.
inline Physics& start_jolt() {
    static const JoltTypes types;
    static Physics physics;
    physics.add_ground(new JPH::BoxShape({200, 1, 200}), {0, -1, 0});
    return physics;
}

}  // namespace game
