// The tests of `scenes.hpp` in Jolt, and what only Jolt has.
#include "adapters/scenes.hpp"
#include "jolt/jolt_world.hpp"

#include <Jolt/Core/JobSystemThreadPool.h>
#include <Jolt/Physics/Collision/Shape/SphereShape.h>

namespace sunder::test {
namespace {

Vec3 vec3_of(JPH::Vec3Arg v) {
    return {v.GetX(), v.GetY(), v.GetZ()};
}

class JoltBall {
public:
    JoltBall(World& world, const BallSettings& settings) : bodies_(world.system().GetBodyInterface()) {
        JPH::BodyCreationSettings ball(new JPH::SphereShape(settings.radius), JPH::RVec3(vector_of(settings.at)),
                                       JPH::Quat::sIdentity(), JPH::EMotionType::Dynamic, game::moving_layer);
        ball.mMotionQuality = JPH::EMotionQuality::LinearCast;
        ball.mLinearVelocity = vector_of(settings.velocity);
        ball.mOverrideMassProperties = JPH::EOverrideMassProperties::CalculateInertia;
        ball.mMassPropertiesOverride.mMass = settings.mass;
        id_ = bodies_.CreateAndAddBody(ball, JPH::EActivation::Activate);
    }
    JoltBall(const JoltBall&) = delete;
    JoltBall& operator=(const JoltBall&) = delete;
    ~JoltBall() {
        bodies_.RemoveBody(id_);
        bodies_.DestroyBody(id_);
    }

    Vec3 position() const { return vec3_of(JPH::Vec3(bodies_.GetPosition(id_))); }
    Vec3 velocity() const { return vec3_of(bodies_.GetLinearVelocity(id_)); }
    bool is_awake() const { return bodies_.IsActive(id_); }

private:
    JPH::BodyInterface& bodies_;
    JPH::BodyID id_;
};

struct JoltScenes {
    using World = test::World;
    using ScenePhysics = jolt::ScenePhysics;
    using Ball = JoltBall;

    static World world_with_floor(std::uint32_t max_bodies) { return World(Floor::plane, max_bodies); }

    static Result<ScenePhysics> create(World& world, Scene& scene) {
        return ScenePhysics::create(world.system(), scene, in_layers());
    }

    static bool is_awake(World& world, const ScenePhysics& physics, SceneIsland island) {
        return world.system().GetBodyInterface().IsActive(physics.rigid_body(island));
    }

    static Vec3 center(World& world, const ScenePhysics& physics, SceneIsland island) {
        return vec3_of(center_of(world.body(physics.rigid_body(island))));
    }

    static std::size_t body_count(World& world) { return world.system().GetNumBodies(); }
};

void blow_up_a_wall(Stage<JoltScenes>& stage) {
    stage.add(bake_plate(stone(), 0.25F, 3, 32), {0, 1.5F, 0});
    must(stage.scene.attack(Explosion{{0, 1.2F, 0.05F}, 1.2F, 300e3F}));
}

struct CountingListener : JPH::ContactListener {
    void OnContactAdded(const JPH::Body& /*a*/, const JPH::Body& /*b*/, const JPH::ContactManifold& /*manifold*/,
                        JPH::ContactSettings& /*settings*/) override {
        ++added;
    }

    int added = 0;
};

TEST(JoltScene, TheGamesListenerGoesOnHearingAndIsGivenBack) {
    World world(Floor::plane);
    CountingListener listener;
    world.system().SetContactListener(&listener);
    Scene first;
    Scene second;
    std::optional older(must(JoltScenes::create(world, first)));
    std::optional newer(must(JoltScenes::create(world, second)));
    older.reset();
    const JoltBall ball(world, {.at = {0, 0.1F, 0}});
    world.step(30);
    EXPECT_GT(listener.added, 0);
    newer.reset();
    EXPECT_EQ(world.system().GetContactListener(), &listener);
}

TEST(JoltScene, AThreadPoolGivesTheSameBitsAsOneThread) {
    JPH::JobSystemThreadPool pool(JPH::cMaxPhysicsJobs, JPH::cMaxPhysicsBarriers, 3);
    JPH::TempAllocatorImpl scratch(16 << 20);
    std::array<Stage<JoltScenes>, 2> stages{Stage<JoltScenes>(), Stage<JoltScenes>()};
    for (Stage<JoltScenes>& stage : stages) {
        blow_up_a_wall(stage);
    }
    for (int tick = 0; tick < 90; ++tick) {
        stages[0].world.step(1, 2);
        stages[1].world.system().Update(1.0F / 60, 2, &scratch, &pool);
        must(stages[0].physics.step());
        must(stages[1].physics.step());
    }
    EXPECT_EQ(stages[0].scene.digest(), stages[1].scene.digest());
    ASSERT_GT(stages[0].islands().size(), 20U);
    for (const SceneIsland island : stages[0].islands()) {
        EXPECT_EQ(must(stages[0].scene.motion(island)).rest_to_world,
                  must(stages[1].scene.motion(island)).rest_to_world);
    }
}

TEST(JoltScene, AFullSystemLosesRubbleQuietlyAndABodyWithAnError) {
    Stage<JoltScenes> stage(Scene(), 8);
    blow_up_a_wall(stage);
    stage.tick(5);
    EXPECT_EQ(stage.islands().size(), 7U);
    stage.expect_in_step();

    const BodyId late = must(stage.scene.add(bake_shape(box()), placement({20, 0.5F, 0})));
    stage.world.step();
    EXPECT_EQ(stage.physics.step().error().code, ErrorCode::limit_exceeded);
    EXPECT_TRUE(stage.settle(20));
    EXPECT_EQ(stage.scene.body(late), nullptr);
    stage.expect_in_step();
}

}  // namespace

INSTANTIATE_TYPED_TEST_SUITE_P(Jolt, Scenes, JoltScenes);

}  // namespace sunder::test
