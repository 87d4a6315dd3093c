// A fight in a town, as a game would run it: a scene in Jolt, with every changed batch's mesh built in every tick.
// It needs only the public API, apps/script and Jolt. A call that fails throws.
#pragma once

#include "bench/jolt_types.hpp"

#include <sunder/jolt.hpp>
#include <sunder/scene.hpp>

#include <cstdint>
#include <optional>
#include <vector>

namespace sunder::bench {

inline constexpr std::uint32_t town_tick_rate = 60;

struct TownAssets {
    static TownAssets bake();

    Asset house;
    Asset character;
    std::vector<std::vector<Matrix>> walk;  ///< The character's pose in each tick of one stride.
};

struct TownOptions {
    /// Each has ten houses and 30 characters. The fight is in the first.
    std::uint32_t blocks = 1;
    std::uint64_t work = SceneOptions{}.work;
    bool streams = false;
    bool renews = false;  ///< Wrecked houses and dead characters are replaced after a while.
    Profiler profiler{};
};

/// In milliseconds.
struct TickTimes {
    double sunder() const { return calls + step + meshes; }

    double calls = 0;  ///< To place, pose and attack.
    double step = 0;   ///< `ScenePhysics::step`.
    double meshes = 0;
    double jolt = 0;  ///< Its update.
};

/// What has happened so far.
struct TownTally {
    std::uint32_t bullets = 0;
    std::uint32_t bullets_that_struck = 0;
    std::uint32_t explosions = 0;
    std::uint32_t fallen_houses = 0;  ///< That have lost half of their anchored mass.
    std::uint32_t deaths = 0;
    std::uint64_t meshes = 0;
};

class Town {
public:
    /// It takes the tick that loads the town. The assets must outlive it.
    Town(const TownAssets& assets, const TownOptions& options);

    TickTimes tick();

    const Scene& scene() const { return scene_; }
    const jolt::ScenePhysics& physics() const { return physics_; }
    const JPH::PhysicsSystem& system() const { return world_.system; }
    const TownTally& tally() const { return tally_; }
    /// The share of its mass that each house of the fight still has anchored.
    std::vector<float> standing_shares() const;

private:
    /// A Jolt system with a slab of ground, on one thread.
    struct World {
        World();
        void update();

        JPH::ObjectLayerPairFilterTable pairs;
        JPH::BroadPhaseLayerInterfaceTable trees;
        std::optional<JPH::ObjectVsBroadPhaseLayerFilterTable> tree_filter;
        JPH::TempAllocatorImpl scratch;
        JPH::JobSystemSingleThreaded jobs;
        JPH::PhysicsSystem system;
    };

    struct House {
        BodyId body = BodyId::none;
        Vec3 at{};
        bool has_fallen = false;
    };

    struct Walker {
        BodyId body = BodyId::none;
        Vec3 center{};  ///< Of the circle that it walks.
        Matrix place = identity_matrix;
        std::uint32_t hits = 0;
        std::optional<std::uint32_t> died_at{};
    };

    struct Attack {
        Harm harm;
        std::uint64_t tag = 0;
    };

    // The game's own work, which is not timed.
    void walk();
    std::optional<Attack> aim();
    Bullet aim_bullet(std::uint32_t shot) const;
    void take_stock();
    float standing_share(const House& house) const;

    // What a game does for Sunder.
    void renew();
    void animate();
    void build_meshes();

    const TownAssets& assets_;
    bool renews_ = false;
    World world_;
    Scene scene_;
    jolt::ScenePhysics physics_;
    std::vector<House> houses_;
    std::vector<Walker> walkers_;
    float house_mass_ = 0;
    std::uint32_t tick_ = 0;
    std::uint64_t last_struck_ = 0;  ///< The tag of the latest bullet that has.
    Mesh mesh_;
    TownTally tally_;
};

}  // namespace sunder::bench
