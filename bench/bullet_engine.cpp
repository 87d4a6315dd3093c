#include "bench/engines.hpp"

#include <sunder/bullet.hpp>

#include <btBulletDynamicsCommon.h>

namespace sunder::bench {
namespace {

struct BulletWorld {
    Result<bullet::RigidIslands> create(const Body& body) {
        return bullet::RigidIslands::create(world, body, identity_matrix, {.hold_standing = true});
    }

    btDefaultCollisionConfiguration configuration;
    btCollisionDispatcher dispatcher{&configuration};
    btDbvtBroadphase broadphase;
    btSequentialImpulseConstraintSolver solver;
    btDiscreteDynamicsWorld world{&dispatcher, &broadphase, &solver, &configuration};
};

}  // namespace

std::unique_ptr<Physics> bullet_physics() {
    return std::make_unique<PhysicsIn<BulletWorld, bullet::RigidIslands>>();
}

}  // namespace sunder::bench
