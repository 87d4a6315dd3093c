// Thin colliders, tried in a real physics engine.
#include "core/checks.hpp"

#include <btBulletDynamicsCommon.h>
#include <gtest/gtest.h>

namespace sunder::test {
namespace {

struct Rest {
    float height = 0;
    float speed = 0;
    float spin = 0;
};

/// Drops the collider from a little above a floor at y = 0, and says how it lies three seconds later.
Rest drop(const Hull& collider, float mass) {
    btDefaultCollisionConfiguration configuration;
    btCollisionDispatcher dispatcher(&configuration);
    btDbvtBroadphase broadphase;
    btSequentialImpulseConstraintSolver solver;
    btDiscreteDynamicsWorld world(&dispatcher, &broadphase, &solver, &configuration);

    btStaticPlaneShape ground({0, 1, 0}, 0);
    btRigidBody floor(0, nullptr, &ground);
    world.addRigidBody(&floor);

    btConvexHullShape shape(&collider.points[0].x, static_cast<int>(collider.points.size()), sizeof(Vec3));
    shape.setMargin(0.001F);
    btVector3 inertia;
    shape.calculateLocalInertia(mass, inertia);
    btRigidBody body(mass, nullptr, &shape, inertia);
    // The fragments stand in the plane z = 0, so this lays them nearly flat.
    body.setCenterOfMassTransform(btTransform(btQuaternion({1, 0, 0}, 1.4F), {0, 0.1F, 0}));
    body.setActivationState(DISABLE_DEACTIVATION);
    world.addRigidBody(&body);

    for (int step = 0; step < 360; ++step) {
        world.stepSimulation(1.0F / 120, 0);
    }
    world.removeRigidBody(&body);
    world.removeRigidBody(&floor);
    return {body.getCenterOfMassPosition().y(), body.getLinearVelocity().length(), body.getAngularVelocity().length()};
}

TEST(Bullet, FragmentsOfFlatSubjectsLieStillOnAFloor) {
    for (const Shape& shape : {square(), box({}, {0.5F, 0.5F, 0.0005F})}) {
        const Asset asset = bake_shape(shape);
        for (const Fragment& fragment : leaves_of(asset)) {
            const Rest rest = drop(collider_of(asset, fragment.id), fragment.mass.mass);
            EXPECT_TRUE(rest.height > 0 && rest.height < 0.005F) << rest.height;
            EXPECT_LT(rest.speed, 0.005F);
            EXPECT_LT(rest.spin, 0.05F);
        }
    }
}

}  // namespace
}  // namespace sunder::test
