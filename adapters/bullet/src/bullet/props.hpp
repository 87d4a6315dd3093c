// The game's own rigid bodies, which it may destroy at any time. So they are known by their ids in the broad phase, and
// a pointer to one is only ever taken from the world.
#pragma once

#include <sunder/scene.hpp>

#include <btBulletDynamicsCommon.h>

#include <cstdint>
#include <unordered_map>

namespace sunder::bullet::detail {

class Props {
public:
    explicit Props(btCollisionWorld& world) : world_(world) {}

    /// Null if it has left the world.
    btRigidBody* find(std::uint64_t id);

    /// For the end of each step, before `before_solver`.
    void start_step() { has_impulses_ = false; }
    /// The object, with the velocity that a point of it had before the step's contacts were solved. That point is
    /// given in its own frame.
    Prop before_solver(const btCollisionObject& object, const btVector3& local_point);

private:
    struct Impulse {
        btVector3 linear{0, 0, 0};
        btVector3 angular{0, 0, 0};
    };

    void sum_impulses();

    btCollisionWorld& world_;
    std::unordered_map<std::uint64_t, int> indices_;  ///< Where each was last seen among the world's objects.
    std::unordered_map<const btCollisionObject*, Impulse> impulses_;  ///< From contacts, in the last step.
    bool has_impulses_ = false;
};

}  // namespace sunder::bullet::detail
