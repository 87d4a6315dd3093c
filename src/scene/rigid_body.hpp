// One island of a scene as a rigid body: what the game's engine is told of it, and what that has last said.
#pragma once

#include "rigid/bounds.hpp"
#include "rigid/hull_changes.hpp"
#include "rigid/motion.hpp"
#include "scene/reckoning.hpp"
#include "scene/shapes.hpp"

#include <optional>

namespace sunder::detail {

class RigidWorld;

struct Velocities {
    Vec3 linear{};  ///< Of the centre of mass.
    Vec3 angular{};
};

/// The shapes and the mass of a rigid body, in its rest frame.
class SceneCollider {
public:
    SceneCollider(std::vector<SceneShape> shapes, const MassProperties& mass);

    void change(const rigid::HullChanges<SceneShape>& changes, const MassProperties& mass);
    /// Fills in the shapes that it has lost and gained since the last call.
    void report(RigidWorld& world, RigidBodyChange& out);

    ShapeSet shapes() const { return {shapes_, box_}; }
    std::size_t count() const { return shapes_.size(); }
    const Aabb& box() const { return box_; }
    const MassProperties& mass() const { return mass_; }
    /// Of a ball that holds it.
    float radius() const { return box_.diagonal() / 2; }

private:
    void lose(std::size_t index);

    std::vector<SceneShape> shapes_;
    std::vector<std::uint8_t> is_reported_;  ///< By shape.
    std::vector<ShapeId> lost_;
    Aabb box_;
    MassProperties mass_;
};

/// A point at which a slow island lies on something.
struct Support {
    SceneIsland on;  ///< It has no body if that is the game's own.
    Vec3 at;
};

/// What the scene's rules remember of an island.
struct IslandNotes {
    std::uint64_t born = 0;  ///< The tick at which it came off.
    /// Its fragments if it counts as rubble, and otherwise 0.
    Index rubble_fragments = 0;
    /// The last tick at which a collision broke it or the island that it came off. 0 if none has.
    std::uint64_t last_crash = 0;
    /// After settling has freed it, it crushes what it stands on until this tick, or until it has fallen some way from
    /// where its rest frame then was.
    std::uint64_t collapse_end = 0;
    Matrix collapse_start = identity_matrix;

    /// Where it was at the last look for piles that could sleep, and at how many in a row it had hardly moved.
    Matrix looked_at = identity_matrix;
    Index calm_looks = 0;

    std::vector<Support> supports;
    std::vector<BatchId> batches;  ///< Those that the renderer has.
    Reckoning sent;                ///< What peers take its motion to be.
};

/// It is the `Actor` of `rigid::PhysicsEngine`. It stays in the world for as long as it lives.
class RigidBody {
public:
    /// What the game has yet to hear.
    struct News {
        bool is_listed = false;
        bool is_new = true;
        bool is_reshaped = false;
        bool is_placed = false;
        bool is_thrown = false;
        bool is_put_to_sleep = false;
        bool has_moved = false;  ///< For the renderer and for peers.
    };

    RigidBody(RigidWorld& world, BodyId body, SceneCollider collider, const Matrix& rest_to_world, bool held);
    RigidBody(const RigidBody&) = delete;
    RigidBody& operator=(const RigidBody&) = delete;
    ~RigidBody();

    // For `rigid::Islands`.

    void set_island(IslandId island) { id_.island = island; }
    void reshape(const rigid::HullChanges<SceneShape>& changes, const MassProperties& mass, bool held);
    void place(const Matrix& rest_to_world);
    void set_motion(const rigid::Motion& motion) { velocities_ = {motion.velocity, motion.angular_velocity}; }
    Matrix rest_to_world() const { return rest_to_world_; }
    rigid::Motion motion() const { return {center(), velocities_.linear, velocities_.angular}; }
    rigid::Bounds bounds() const { return {widen(box_.low), widen(box_.high)}; }
    Matrix shown() const { return rest_to_world_; }
    rigid::Bounds shown_bounds() const { return bounds(); }
    static void carry_on_from(const Matrix& /*shown*/, const rigid::Motion& /*motion*/) {}
    bool is_held() const { return is_held_; }
    bool is_awake() const { return !is_asleep_; }
    const SceneCollider& collider() const { return collider_; }
    const RigidBody* key() const { return this; }

    // For the scene.

    SceneIsland id() const { return id_; }
    Index slot() const { return slot_; }
    const Matrix& transform() const { return rest_to_world_; }
    /// Where it was at the end of the last step.
    const Matrix& reported_transform() const { return reported_transform_; }
    IslandMotion state() const { return {id_, rest_to_world_, velocities_.linear, velocities_.angular, is_asleep_}; }
    Vec3 center() const { return world_point(rest_to_world_, collider_.mass().center); }
    float mass() const { return collider_.mass().mass; }
    const Aabb& box() const { return box_; }
    const Velocities& velocities() const { return velocities_; }
    bool is_rubble() const { return notes.rubble_fragments > 0; }
    /// Rubble, or a falling building. Few things cut it, since that would cost too much for what shows.
    bool is_debris() const;
    bool is_still() const { return velocities_.linear == Vec3{} && velocities_.angular == Vec3{}; }
    /// Those with which the engine began its last step.
    const Velocities& before() const { return before_; }
    Vec3 velocity_at(const Velocities& velocities, Vec3 point) const;

    /// Whether the engine's last step added about this to its velocity.
    bool has_fallen_freely(Vec3 fall) const {
        return length_squared(velocities_.linear - before_.linear - fall) < length_squared(fall) / 4;
    }

    /// The change of spin that an angular impulse gives it.
    Vec3d spin_from(Vec3d angular_impulse) const;
    /// The kinetic energy that it would have with these.
    double energy_of(const Velocities& velocities) const;

    /// Takes what the engine reports. What the scene has done to it since the last step stays on top of that.
    void take_report(const IslandMotion& motion);
    /// Puts it anywhere, awake or not.
    void set_state(const IslandMotion& motion);
    /// Wakes it with these velocities. A held one only keeps them, for what comes off it.
    void throw_with(const Velocities& velocities);
    /// The same by an impulse at a point. It must be loose.
    void push(Vec3 at, Vec3d impulse);
    /// A held one has not been moved in this tick, or a loose one is to sleep.
    void stop();
    /// A pose may put its skin anywhere in this box of its rest frame, which rays and attacks must then test.
    void set_posed_box(const Aabb& box);

    const News& news() const { return news_; }
    /// Adds its news to the arrays, and forgets them. A peer reports every island as held.
    void report(bool is_peer, PhysicsChanges& out);

    IslandNotes notes;

private:
    void note_news();
    void update_box();

    RigidWorld& world_;
    SceneIsland id_;
    Index slot_ = 0;
    SceneCollider collider_;
    Matrix rest_to_world_;
    Matrix reported_transform_ = identity_matrix;
    Aabb box_;  ///< Of its shapes, in the world.
    std::optional<Aabb> posed_box_;
    Velocities velocities_;
    Velocities before_;
    bool is_held_;
    bool is_asleep_;
    News news_;
};

}  // namespace sunder::detail
