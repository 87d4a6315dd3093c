// What the driver of a scene asks of a physics engine, on top of `rigid::PhysicsEngine`.
#pragma once

#include "rigid/engine.hpp"

#include <sunder/scene_changes.hpp>

#include <concepts>
#include <cstdint>
#include <memory>
#include <vector>

namespace sunder::driver {

/// The rigid body of one island. It stays at one address.
template <rigid::PhysicsEngine Engine>
struct IslandBody {
    SceneIsland island{};
    bool is_held = false;
    bool is_listed = false;  ///< Among those that are awake, or were in this tick.
    std::unique_ptr<typename Engine::Actor> actor;
    std::vector<ShapeId> shapes;        ///< In its collider's order.
    std::vector<IslandBody*> partners;  ///< Those that it passes through.
};

/// The game's world. A prop is one of the game's own bodies, by its `Prop::id`, and may have been destroyed.
template <class World, class Engine>
concept DrivenWorld = requires(World world, IslandBody<Engine> body, std::uint64_t prop, Vec3 velocity, bool flag) {
    { world.room() } -> std::same_as<std::size_t>;  // For more rigid bodies.
    world.enrol(body);                              // It has just been given its actor.
    world.forget(body);                             // It is about to lose that, and its pairs with props end.
    { world.is_asleep(prop) } -> std::same_as<bool>;
    world.set_passing(body, prop, flag);
    world.set_velocity(prop, velocity);
    body.actor->wake();
    body.actor->put_to_sleep();
};

}  // namespace sunder::driver
