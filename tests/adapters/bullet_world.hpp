// A Bullet world such as a game would own, and what the tests do in it.
#pragma once

#include "adapters/props.hpp"

#include <sunder/bullet.hpp>

#include <btBulletDynamicsCommon.h>

#include <algorithm>
#include <memory>

namespace sunder::test {

enum class Floor : std::uint8_t { none, plane, thin_box, mesh };

/// A floor is at y = 0. With none there is no gravity either.
class World {
public:
    explicit World(Floor floor) {
        dynamics.setGravity({0, floor == Floor::none ? 0 : -9.81F, 0});
        if (floor == Floor::none) return;
        shape_ = floor_shape(floor);
        floor_ = std::make_unique<btRigidBody>(0, nullptr, shape_.get());
        floor_->getWorldTransform().setOrigin({0, floor == Floor::thin_box ? -half_thickness : 0, 0});
        floor_->setFriction(0.8F);
        dynamics.addRigidBody(floor_.get());
    }

    ~World() {
        if (floor_) dynamics.removeRigidBody(floor_.get());
    }

    void step(int count = 1) {
        for (int i = 0; i < count; ++i) {
            dynamics.stepSimulation(1.0F / 60, 0);
        }
    }

private:
    static constexpr float half_thickness = 0.05F;

    std::unique_ptr<btCollisionShape> floor_shape(Floor floor) {
        if (floor == Floor::plane) return std::make_unique<btStaticPlaneShape>(btVector3(0, 1, 0), 0);
        if (floor == Floor::thin_box) {
            auto slab = std::make_unique<btBoxShape>(btVector3(10, half_thickness, 10));
            slab->initializePolyhedralFeatures();
            return slab;
        }
        triangles_.addTriangle({-10, 0, -10}, {-10, 0, 10}, {10, 0, 10});
        triangles_.addTriangle({-10, 0, -10}, {10, 0, 10}, {10, 0, -10});
        return std::make_unique<btBvhTriangleMeshShape>(&triangles_, true);
    }

    btDefaultCollisionConfiguration configuration_;
    btCollisionDispatcher dispatcher_{&configuration_};
    btDbvtBroadphase broadphase_;
    btSequentialImpulseConstraintSolver solver_;
    btTriangleMesh triangles_;
    std::unique_ptr<btCollisionShape> shape_;
    std::unique_ptr<btRigidBody> floor_;

public:
    btDiscreteDynamicsWorld dynamics{&dispatcher_, &broadphase_, &solver_, &configuration_};
};

inline btVector3 vector_of(Vec3 v) {
    return {v.x, v.y, v.z};
}

inline btTransform transform_of(const Matrix& matrix) {
    btTransform transform;
    transform.setFromOpenGLMatrix(matrix.data());
    return transform;
}

inline Matrix placed_at(const btVector3& position, const btQuaternion& turn = btQuaternion::getIdentity()) {
    alignas(16) Matrix matrix{};
    btTransform(turn, position).getOpenGLMatrix(matrix.data());
    return matrix;
}

struct Prop : BasicProp<bullet::RigidIslands> {
    Prop(World& world, const Asset& asset, const Matrix& at = identity_matrix, const bullet::Options& options = {})
        : Prop(world, Body(asset), at, options) {}
    Prop(World& world, Body its_body, const Matrix& at = identity_matrix, const bullet::Options& options = {})
        : BasicProp(std::move(its_body),
                    [&](const Body& made) { return bullet::RigidIslands::create(world.dynamics, made, at, options); }) {
    }

    btRigidBody& standing() const { return *rigid.rigid_body(body.standing()); }

    /// By ascending island.
    std::vector<btRigidBody*> rigid_bodies() const {
        std::vector<btRigidBody*> all;
        for (const Island& island : islands_of(body)) {
            all.push_back(rigid.rigid_body(island.id));
        }
        return all;
    }

    bool is_asleep() const {
        const std::vector<btRigidBody*> all = rigid_bodies();
        return std::none_of(all.begin(), all.end(), [](const btRigidBody* piece) { return piece->isActive(); });
    }
};

/// False if it is still awake after so many seconds.
inline bool settle(World& world, const Prop& prop, int seconds) {
    for (int step = 0; step < 60 * seconds && !prop.is_asleep(); ++step) {
        world.step();
    }
    return prop.is_asleep();
}

}  // namespace sunder::test
