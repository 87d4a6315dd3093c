// A Bullet world that drives a scene.
#pragma once

#include "bullet/engine.hpp"
#include "bullet/props.hpp"
#include "bullet/step_hook.hpp"
#include "driver/scene_driver.hpp"

#include <limits>
#include <unordered_map>
#include <vector>

namespace sunder::bullet::detail {

/// It is a `driver::DrivenWorld`.
class SceneWorld {
public:
    using IslandBody = driver::IslandBody<Engine>;

    SceneWorld(btDynamicsWorld& world, Scene& scene, const Options& options);

    Status step();
    // Null if there is none.
    IslandBody* find(SceneIsland island) { return driver_.bodies().find(island); }
    IslandBody* find(const btCollisionObject* object) const;

    static std::size_t room() { return std::numeric_limits<std::size_t>::max(); }
    void enrol(IslandBody& body);
    void forget(const IslandBody& body);
    bool is_asleep(std::uint64_t prop);
    void set_passing(const IslandBody& body, std::uint64_t prop, bool passes);
    void set_velocity(std::uint64_t prop, Vec3 velocity);

private:
    /// An island that passes through a prop.
    struct Passing {
        btRigidBody* island = nullptr;
        std::uint64_t prop = 0;
        const btCollisionObject* address = nullptr;  ///< The prop's. It is only compared.
    };

    void after_step(btScalar duration);
    void note_contacts(const btPersistentManifold& manifold);

    template <class Predicate>
    void end_passing_if(const Predicate& ends);

    Engine engine_;
    Props props_;
    std::unordered_map<const btCollisionObject*, IslandBody*> islands_;
    std::vector<Passing> passing_;
    driver::Touches touches_;
    bool has_stepped_ = false;  ///< In this tick.
    driver::SceneDriver<Engine, SceneWorld> driver_;
    StepHook hook_;
};

}  // namespace sunder::bullet::detail
