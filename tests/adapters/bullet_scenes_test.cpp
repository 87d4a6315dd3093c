// The tests of `scenes.hpp` in Bullet, and what only Bullet has.
#include "adapters/bullet_world.hpp"
#include "adapters/scenes.hpp"

namespace sunder::test {
namespace {

Vec3 vec3_of(const btVector3& v) {
    return {v.x(), v.y(), v.z()};
}

class BulletBall {
public:
    BulletBall(World& world, const BallSettings& settings)
        : world_(world), shape_(settings.radius), body_(settings.mass, nullptr, &shape_, inertia_of(settings)) {
        body_.setCenterOfMassTransform(btTransform(btQuaternion::getIdentity(), vector_of(settings.at)));
        body_.setLinearVelocity(vector_of(settings.velocity));
        body_.setCcdMotionThreshold(settings.radius);
        body_.setCcdSweptSphereRadius(0.9F * settings.radius);
        world_.dynamics.addRigidBody(&body_);
    }
    BulletBall(const BulletBall&) = delete;
    BulletBall& operator=(const BulletBall&) = delete;
    ~BulletBall() { world_.dynamics.removeRigidBody(&body_); }

    Vec3 position() const { return vec3_of(body_.getCenterOfMassPosition()); }
    Vec3 velocity() const { return vec3_of(body_.getLinearVelocity()); }
    bool is_awake() const { return body_.isActive(); }

private:
    static btVector3 inertia_of(const BallSettings& settings) {
        return btVector3(1, 1, 1) * (0.4F * settings.mass * settings.radius * settings.radius);
    }

    World& world_;
    btSphereShape shape_;
    btRigidBody body_;
};

struct BulletScenes {
    using World = test::World;
    using ScenePhysics = bullet::ScenePhysics;
    using Ball = BulletBall;

    static World world_with_floor(std::uint32_t /*max_bodies*/) { return World(Floor::plane); }
    static Result<ScenePhysics> create(World& world, Scene& scene) {
        return ScenePhysics::create(world.dynamics, scene);
    }

    static bool is_awake(World& /*world*/, const ScenePhysics& physics, SceneIsland island) {
        const btRigidBody* body = physics.rigid_body(island);
        return body != nullptr && body->isActive();
    }

    static Vec3 center(World& /*world*/, const ScenePhysics& physics, SceneIsland island) {
        return vec3_of(physics.rigid_body(island)->getCenterOfMassPosition());
    }

    static std::size_t body_count(World& world) {
        return static_cast<std::size_t>(world.dynamics.getNumCollisionObjects());
    }
};

TEST(BulletScene, TakesSeveralStepsInATickOrNone) {
    const Asset bottle = bake_shape(hollow_box({0.035F, 0.14F, 0.035F}, 0.003F), glass());
    const Asset pane = bake_plate(glass(), 0.01F);
    for (const float fixed_step : {1.0F / 240, 1.0F / 45}) {
        SCOPED_TRACE(fixed_step);
        Stage<BulletScenes> stage;
        const BodyId low = must(stage.scene.add(bottle, placement({3, 0.03F, 0})));
        const BodyId high = must(stage.scene.add(bottle, placement({6, 2, 0})));
        stage.add(pane, {0, 3, 0});
        const BulletBall rock(stage.world, {{0, 3.1F, 1}, {0, 0, -25}, 2});
        for (int tick = 0; tick < 60; ++tick) {
            stage.world.dynamics.stepSimulation(1.0F / 60, 8, fixed_step);
            must(stage.physics.step());
            EXPECT_TRUE(tick != 15 || rock.velocity().z < -20) << rock.velocity().z;
        }
        EXPECT_EQ(stage.scene.body(low)->digest(), Body(bottle).digest());
        EXPECT_TRUE(stage.scene.body(high) == nullptr || stage.scene.body(high)->digest() != Body(bottle).digest());
    }
}

TEST(BulletScene, ABodyThatTheEngineLosesDoesNotStopTheScene) {
    Stage<BulletScenes> stage;
    const SceneIsland lost = stage.add(bake_shape(box()), {0, 2, 0});
    const SceneIsland other = stage.add(bake_shape(box()), {3, 0.5F, 0});
    stage.physics.rigid_body(lost)->setLinearVelocity({0, 1e10F, 0});
    stage.tick(3);
    EXPECT_EQ(stage.islands(), std::vector{other});
    stage.expect_in_step();
}

}  // namespace

INSTANTIATE_TYPED_TEST_SUITE_P(Bullet, Scenes, BulletScenes);

}  // namespace sunder::test
