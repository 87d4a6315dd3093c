// A scene with its physics, in any engine.
//
// `Engine` has a `World`, a `ScenePhysics`, a `Ball` of the game's own with `position`, `velocity` and `is_awake`, and:
//   create(world, scene)                  gives the `Result<ScenePhysics>`
//   is_awake(world, physics, island)      of its rigid body
//   center(world, physics, island)        where the engine has that body's centre of mass
//   body_count(world)                     with the floor
#pragma once

#include "checks/body_checks.hpp"
#include "core/posing.hpp"

#include <sunder/assembly.hpp>
#include <sunder/scene.hpp>

#include <gtest/gtest.h>

#include <algorithm>
#include <utility>
#include <vector>

namespace sunder::test {

/// It has the engine's continuous collision.
struct BallSettings {
    Vec3 at{};
    Vec3 velocity{};
    float mass = 1;
    float radius = 0.06F;
};

template <class Engine>
struct Stage {
    explicit Stage(Scene its_scene = Scene(), std::uint32_t max_bodies = 1024)
        : world(Engine::world_with_floor(max_bodies)),
          scene(std::move(its_scene)),
          physics(must(Engine::create(world, scene))) {}

    /// Its first step is taken, so that it has its rigid body.
    SceneIsland add(const Asset& asset, Vec3 at = {}, const PlaceOptions& options = {}) {
        const BodyId body = must(scene.add(asset, placement(at), options));
        tick();
        return {body, IslandId{0}};
    }

    void tick(int count = 1) {
        for (int i = 0; i < count; ++i) {
            world.step();
            must(physics.step());
            const std::vector<SceneEvent>& fresh = scene.changes().events;
            events.insert(events.end(), fresh.begin(), fresh.end());
        }
    }

    /// False if something is still awake after so many seconds.
    bool settle(int seconds) {
        for (int second = 0; second < seconds; ++second) {
            tick(60);
            if (awake_count() == 0 && scene.changes().waiting == 0) return true;
        }
        return false;
    }

    std::vector<SceneIsland> islands() const {
        std::vector<BodyId> bodies;
        scene.bodies(bodies);
        std::vector<SceneIsland> all;
        for (const BodyId body : bodies) {
            for (const Island& island : islands_of(*scene.body(body))) {
                all.push_back({body, island.id});
            }
        }
        return all;
    }

    std::ptrdiff_t awake_count() {
        return std::ranges::count_if(islands(), [&](SceneIsland id) { return Engine::is_awake(world, physics, id); });
    }

    std::ptrdiff_t event_count(SceneEventKind kind) const {
        return std::ranges::count(events, kind, &SceneEvent::kind);
    }

    float anchored_mass(BodyId id) const {
        const Body* body = scene.body(id);
        float mass = 0;
        for (const Island& island : body == nullptr ? std::vector<Island>() : islands_of(*body)) {
            if (island.anchored) mass += must(body->mass(island.id)).mass;
        }
        return mass;
    }

    /// Where the scene has the island's centre of mass.
    Vec3 center(SceneIsland id) const {
        return world_point(must(scene.motion(id)).rest_to_world, must(scene.body(id.body)->mass(id.island)).center);
    }

    /// Each island has a rigid body, there is no other but the floor, and the scene knows where each loose one is.
    void expect_in_step() {
        EXPECT_EQ(Engine::body_count(world), islands().size() + 1);
        for (const SceneIsland id : islands()) {
            ASSERT_EQ(physics.island_of(physics.rigid_body(id)), id);
            if (must(scene.body(id.body)->island(id.island)).anchored) continue;
            EXPECT_LT(apart(Engine::center(world, physics, id), center(id)), 0.01F);
        }
    }

    typename Engine::World world;
    Scene scene;
    typename Engine::ScenePhysics physics;
    std::vector<SceneEvent> events;  ///< Of every tick.
};

}  // namespace sunder::test
