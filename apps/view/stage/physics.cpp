#include "view/stage/physics.hpp"

#include <btBulletDynamicsCommon.h>

namespace sunder::app::view {
namespace {

constexpr int floor_group = 1 << 6;

btVector3 to_bullet(vec3 v) {
    return {v.x, v.y, v.z};
}

}  // namespace

struct Physics::Engine {
    Engine(float unit, float pace, bool is_life_size) : slab(to_bullet(vec3(60, 2, 60) * unit)) {
        world.setGravity({0, -earth_gravity * pace, 0});
        slab.initializePolyhedralFeatures();
        floor.setWorldTransform(btTransform(btQuaternion::getIdentity(), {0, -2 * unit, 0}));
        if (is_life_size) {
            // Stones hop on a box that is hundreds of metres wide.
            floor.setCollisionShape(&plane);
            floor.setWorldTransform(btTransform::getIdentity());
        }
        floor.setFriction(1);
        floor.setRestitution(1);
        world.addCollisionObject(&floor, floor_group, ~floor_group);
    }

    btBoxShape slab;
    btStaticPlaneShape plane{{0, 1, 0}, 0};
    btRigidBody floor{0, nullptr, &slab};
    btDefaultCollisionConfiguration configuration;
    btCollisionDispatcher dispatcher{&configuration};
    btDbvtBroadphase broadphase;
    btSequentialImpulseConstraintSolver solver;
    btDiscreteDynamicsWorld world{&dispatcher, &broadphase, &solver, &configuration};
};

Physics::Physics(float unit, bool is_life_size)
    : unit_(unit), is_life_size_(is_life_size), engine_(std::make_unique<Engine>(unit, pace(), is_life_size)) {}

Physics::~Physics() = default;

btDynamicsWorld& Physics::world() {
    return engine_->world;
}

bullet::Options Physics::rigid_options() const {
    bullet::Options options;
    if (is_life_size_) return options;
    options.angular_damping = 0.35F;
    options.sleep_speed *= unit_;
    return options;
}

mat4 Physics::to_stage(const Matrix& rest_to_world) const {
    mat4 shrink(1 / unit_);
    shrink[3][3] = 1;
    return shrink * to_glm(rest_to_world);
}

void Physics::set_motion(btRigidBody& body, vec3 velocity, vec3 spin) const {
    body.setLinearVelocity(to_bullet(velocity * pace()));
    body.setAngularVelocity(to_bullet(spin));
}

/// A piece that rests on its own stump touches nothing, but falls asleep.
bool Physics::is_flying(const btRigidBody* body) const {
    if (body == nullptr || !body->isActive()) return false;
    btDispatcher& dispatcher = engine_->dispatcher;
    for (int number = 0; number < dispatcher.getNumManifolds(); ++number) {
        const btPersistentManifold& manifold = *dispatcher.getManifoldByIndexInternal(number);
        if (manifold.getBody0() != body && manifold.getBody1() != body) continue;
        for (int i = 0; i < manifold.getNumContacts(); ++i) {
            if (manifold.getContactPoint(i).getAppliedImpulse() > 0) return false;
        }
    }
    return true;
}

void Physics::step() {
    // A building's pieces are large beside how far they move in a tick.
    const int steps = is_life_size_ ? 1 : 2;
    for (int step = 0; step < steps; ++step) {
        engine_->world.stepSimulation(tick_seconds / static_cast<float>(steps), 0);
    }
}

}  // namespace sunder::app::view
