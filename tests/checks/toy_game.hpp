// A game that knows a scene only by its arrays. Its engine is the least that will do: islands fall without turning, and
// stop on the ground at y = 0. It uses no arithmetic that differs between platforms.
#pragma once

#include "checks/checks.hpp"

#include <map>
#include <set>

namespace sunder::test {

class ToyGame {
public:
    /// Steps the engine and the scene, and follows the changes. It throws on any that make no sense, such as a shape
    /// that was never announced. The scene's first step must be this one's too.
    void step(Scene& scene, int count = 1);
    /// Steps until nothing waits or moves, and throws if that takes over 30 seconds.
    void come_to_rest(Scene& scene);

    /// How what it draws and simulates differs from the scene, or nothing. Call it at rest.
    std::string find_difference(const Scene& scene) const;

    /// Since the start.
    const std::vector<SceneEvent>& events() const { return events_; }
    std::size_t shape_count() const { return shapes_.size(); }
    std::size_t batch_count() const { return drawn_.size(); }
    /// Of every array so far.
    std::uint64_t digest() const { return digest_; }

    bool has_ground = true;

private:
    struct Rigid {
        IslandMotion motion;
        bool is_held = false;
        std::map<ShapeId, Matrix> shapes{};
    };

    struct Drawn {
        std::uint64_t key = 0;
        std::optional<Matrix> place{};
    };

    /// The lowest corner of its shapes.
    Vec3 foot_of(const Rigid& rigid) const;
    void simulate();
    Rigid& rigid_of(SceneIsland island);
    void reshape(Rigid& rigid, const RigidBodyChange& change);
    void follow(const PhysicsChanges& changes);
    void follow_pairs(const PhysicsChanges& changes);
    void draw(const Scene& scene);
    void add_to_digest(const SceneChanges& changes);

    std::map<ShapeId, Hull> shapes_;
    std::map<SceneIsland, Rigid> rigids_;
    std::set<std::tuple<SceneIsland, SceneIsland, std::uint64_t>> passing_;
    std::map<SceneBatch, Drawn> drawn_;
    std::vector<IslandMotion> motions_;
    std::vector<Contact> contacts_;
    std::vector<SceneEvent> events_;
    std::uint64_t digest_ = 0;
};

}  // namespace sunder::test
