// A row of enemies, and all that must keep up with their damage: physics, meshes, blood and the network.
#pragma once

#include "mesh_cache.hpp"
#include "physics.hpp"

#include <sunder/bullet.hpp>
#include <sunder/sunder.hpp>

#include <cstddef>
#include <cstdint>
#include <deque>
#include <map>
#include <utility>
#include <vector>

constexpr std::size_t enemy_count = 40;
constexpr std::uint32_t ticks_per_second = 60;

/// A point given from an enemy's feet, in the world. They stand in a row, two metres apart.
inline sunder::Vec3 beside_enemy(std::size_t number, sunder::Vec3 offset) {
    return {2 * static_cast<float>(number) + offset.x, offset.y, offset.z};
}

/// All that a peer is ever sent.
struct Message {
    std::size_t enemy = 0;
    sunder::Edit edit;
};

/// An island that has come off an enemy.
struct Rubble {
    std::size_t enemy = 0;
    sunder::IslandId island = sunder::IslandId::none;
    std::uint32_t cleared_at = 0;
};

/// Plugs and blood are only for show, and are left out.
struct Save {
    /// A snapshot knows what has come off, but not where that went.
    struct MovingRubble {
        Rubble rubble;
        sunder::Matrix rest_to_world;
        btVector3 velocity;
        btVector3 spin;
    };

    std::uint32_t tick = 0;
    /// The enemies share one asset, so it is stored once. A later release may bake another from the same model.
    std::vector<std::byte> figure;
    std::vector<std::vector<std::byte>> snapshots;
    std::vector<MovingRubble> rubble;
};

/// One batch, as a renderer takes it. A vertex is at `rest_to_world` times the mesh's `origin` plus its position.
struct Draw {
    const sunder::Mesh* mesh = nullptr;
    sunder::Matrix rest_to_world{};
};

struct Tally {
    int holes = 0;
    int slices = 0;
    int plugs = 0;
    int cleared = 0;
};

class Game {
public:
    explicit Game(const sunder::Asset& figure);
    explicit Game(const Save& saved);

    // These are given in world space.
    void shoot(std::size_t number, sunder::Vec3 muzzle, sunder::Vec3 target);
    void slice(std::size_t number, sunder::Vec3 at, sunder::Vec3 normal);

    void step();
    /// The enemies and their rubble, as they are now.
    std::vector<Draw> draws() const;
    Save save() const;
    std::vector<Message> take_messages() { return std::exchange(outbox_, {}); }

    std::uint32_t tick() const { return tick_; }
    const sunder::Body& body(std::size_t number) const { return enemies_[number].body; }
    const Tally& tally() const { return tally_; }
    const MeshCache& meshes() const { return meshes_; }
    const sunder::Blood& blood() const { return blood_; }

private:
    struct Enemy {
        sunder::Body body;
        sunder::bullet::RigidIslands rigid;
        std::map<sunder::BatchId, SharedMesh> drawn{};
    };

    struct FlyingPlug {
        sunder::bullet::RigidHull rigid;
        std::uint32_t cleared_at = 0;
    };

    void spawn(sunder::Body body);
    void upload(Enemy& enemy, const std::vector<sunder::BatchId>& batches);
    void follow_outcome(std::size_t number, const sunder::Throw& thrown = {});
    void throw_plug(const Enemy& enemy, const sunder::Plug& plug);
    void clear_old_pieces();

    Physics physics_;  // First, because the world must outlive every rigid body.
    MeshCache meshes_;
    sunder::Blood blood_{{.floor = sunder::SurfacePoint{}}};

    std::vector<Enemy> enemies_;
    std::deque<Rubble> rubble_;  // Oldest first, as are the plugs.
    std::deque<FlyingPlug> plugs_;
    std::vector<Message> outbox_;

    sunder::Outcome outcome_;  // Of the latest change. One serves them all, so that its memory is reused.
    std::uint32_t tick_ = 0;
    Tally tally_;
};
