// A Bullet world with nothing in it but a floor.
#pragma once

#include <btBulletDynamicsCommon.h>

struct Physics {
    Physics() {
        world.setGravity({0, -9.81F, 0});
        world.addRigidBody(&floor);
    }
    ~Physics() { world.removeRigidBody(&floor); }

    btDefaultCollisionConfiguration configuration;
    btCollisionDispatcher dispatcher{&configuration};
    btDbvtBroadphase broadphase;
    btSequentialImpulseConstraintSolver solver;
    btDiscreteDynamicsWorld world{&dispatcher, &broadphase, &solver, &configuration};

    btStaticPlaneShape floor_shape{{0, 1, 0}, 0};
    btRigidBody floor{0, nullptr, &floor_shape};
};
