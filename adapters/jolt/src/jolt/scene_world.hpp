// A Jolt system that drives a scene.
#pragma once

#include "driver/scene_driver.hpp"
#include "jolt/chained_listener.hpp"
#include "jolt/engine.hpp"
#include "jolt/step_hook.hpp"

#include <array>
#include <mutex>
#include <set>
#include <utility>
#include <vector>

namespace sunder::jolt::detail {

/// It is a `driver::DrivenWorld`. A prop's id is its `JPH::BodyID`, which Jolt checks on every use.
class SceneWorld final : private ChainedListener {
public:
    using IslandBody = driver::IslandBody<Engine>;

    SceneWorld(JPH::PhysicsSystem& system, Scene& scene, const Options& options);

    Status step();
    // Null if there is none.
    IslandBody* find(SceneIsland island) { return driver_.bodies().find(island); }
    IslandBody* find(JPH::BodyID id) const;

    std::size_t room() const { return system_.GetMaxBodies() - system_.GetNumBodies(); }
    void enrol(IslandBody& body);
    void forget(const IslandBody& body);
    bool is_asleep(std::uint64_t prop) const;
    void set_passing(const IslandBody& body, std::uint64_t prop, bool passes);
    void set_velocity(std::uint64_t prop, Vec3 velocity);

private:
    /// Contacts are spread over so many lists, so that threads seldom wait.
    static constexpr std::size_t list_count = 16;

    struct Slot {
        JPH::BodyID id;
        IslandBody* body = nullptr;
    };

    bool passes_through(JPH::BodyID a, JPH::BodyID b) const override;
    void note_contact(const JPH::Body& a, const JPH::Body& b, const JPH::ContactManifold& manifold) override;
    void before_step(const Step& step);

    template <class Visit>
    void for_each_active(const Visit& visit);

    JPH::PhysicsSystem& system_;
    Engine engine_;
    std::vector<Slot> slots_;                                ///< By the index of a body's id.
    std::set<std::pair<JPH::BodyID, JPH::BodyID>> passing_;  ///< An island, and a prop.
    std::array<driver::Touches, list_count> touches_;
    std::array<std::mutex, list_count> touch_locks_;
    float step_duration_ = 0;
    bool has_stepped_ = false;  ///< In this tick.
    driver::SceneDriver<Engine, SceneWorld> driver_;
    StepHook hook_;
};

}  // namespace sunder::jolt::detail
