// What one step of a `Scene` did: arrays for the renderer, the physics engine, sound and particles, and the network.
// Positions and velocities are in the world, unless they are said to be in a rest frame.
#pragma once

#include <sunder/outcome.hpp>

#include <compare>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace sunder {

/// One asset that was placed in a scene, with all that has come off it. Ids count up from 0, and none is used twice.
enum class BodyId : std::uint32_t { none = 0xFFFFFFFF };

/// An island of one of a scene's bodies. Each is one rigid body.
struct SceneIsland {
    BodyId body = BodyId::none;
    IslandId island = IslandId::none;

    friend auto operator<=>(const SceneIsland&, const SceneIsland&) = default;
};

/// A batch of one of a scene's bodies. Each is one mesh.
struct SceneBatch {
    BodyId body = BodyId::none;
    BatchId batch{};

    friend auto operator<=>(const SceneBatch&, const SceneBatch&) = default;
};

/// Where an island is, and how it moves.
struct IslandMotion {
    SceneIsland island{};
    Matrix rest_to_world = identity_matrix;  ///< A rotation and a translation.
    Vec3 velocity{};                         ///< Of its centre of mass.
    Vec3 angular_velocity{};                 ///< In radians a second.
    bool is_asleep = false;
};

/// A vertex is drawn at `rest_to_world` times the sum of its position and its mesh's `origin`.
struct PlacedBatch {
    SceneBatch batch{};
    Matrix rest_to_world = identity_matrix;
};

/// A convex shape. It never changes, and it passes from one rigid body to another. No id is used twice.
enum class ShapeId : std::uint64_t { none = 0xFFFFFFFFFFFFFFFF };

struct NewShape {
    ShapeId id = ShapeId::none;
    Hull hull{};  ///< In the rest frame.
    /// From the hull's principal axes to the rest frame. An engine that builds it along those gets a tight box.
    Matrix frame_to_rest = identity_matrix;
};

/// One shape of a rigid body.
struct PlacedShape {
    ShapeId id = ShapeId::none;
    /// Turns and moves its hull within the rest frame. It is the identity unless a pose has moved it.
    Matrix move = identity_matrix;
};

/// A rigid body to make or to reshape. Its own frame is the island's rest frame, which a new shape does not move.
struct RigidBodyChange {
    IslandMotion motion{};  ///< Give it these velocities, unless it is held: its centre of mass may have moved.
    bool is_held = false;   ///< A held body is kinematic, and any other dynamic.
    MassProperties mass{};  ///< In the rest frame.
    std::vector<ShapeId> removed{};    ///< The shapes that it loses.
    std::vector<PlacedShape> added{};  ///< Those that it gains. One that has only moved is in both lists.
};

/// Two things that start or stop passing through each other.
struct PassingPair {
    SceneIsland island{};
    SceneIsland other{};     ///< If it has no body, the other thing is the game's own.
    std::uint64_t prop = 0;  ///< Then this is its `Prop::id`.
    bool passes = false;
};

/// One of the game's own rigid bodies, which has broken through what it hit.
struct PropPush {
    std::uint64_t prop = 0;  ///< Its `Prop::id`.
    Vec3 velocity{};         ///< Set it to this.
};

/// Apply the lists in this order. Each holds the net change since the last step.
struct PhysicsChanges {
    std::vector<SceneIsland> removed;  ///< Wake what lay on them. Their pairs end with them.
    std::vector<NewShape> new_shapes;
    std::vector<RigidBodyChange> reshaped;  ///< Wake them, and what lay on the shapes that they lose.
    std::vector<RigidBodyChange> made;
    /// Move each there: a held one during the next step, as a kinematic body moves, and any other at once.
    std::vector<IslandMotion> placed;
    std::vector<IslandMotion> thrown;  ///< Wake each, and set its velocities.
    /// Put these to sleep, all at once. They are piles of rubble that only creep, which an engine would keep awake.
    std::vector<SceneIsland> asleep;
    std::vector<PassingPair> pairs;
    std::vector<PropPush> props;
    std::vector<ShapeId> retired_shapes;  ///< No rigid body has them, or will again.
};

/// Later releases may add more.
enum class SceneEventKind : std::uint8_t {
    struck,    ///< A bullet or a cut went in, an explosion reached it, or it ran into something.
    broke,     ///< Cracks opened.
    creaked,   ///< A structure holds, but is near its limit.
    crumbled,  ///< Matter left the scene: what a bullet threw out, a crumb, or rubble that was cleared.
};

/// Something to hear, or to raise dust for.
struct SceneEvent {
    SceneEventKind kind = SceneEventKind::struck;
    SceneIsland island{};  ///< It may be gone.
    Vec3 at{};
    Vec3 direction{};  ///< A unit vector: out of the surface or, for what crumbled, the way that it was going.
    /// In joules.
    /// - Struck: what an attack spent, or what a contact would have cost if nothing broke.
    /// - Broke: what the cracks took.
    /// - Creaked: what it would take to break the bond.
    /// - Crumbled: the crumb's kinetic energy.
    float energy = 0;
    float size = 0;  ///< About how wide the thing is: the hole, the cracked area, the bond or the matter.
    Material material{};
    std::uint64_t part_tag = 0;  ///< The `Part::tag` of the matter there.
    std::uint64_t tag = 0;       ///< The `AttackOptions::tag` of the attack that caused it, or else 0.
    std::uint64_t body_tag = 0;  ///< The `PlaceOptions::tag` of the island's body.
};

/// One change to one body, for what events do not tell, such as plugs and wounds. Every change gives one, in order.
/// Nothing needs to follow them.
struct SceneOutcome {
    /// The island that was changed, as it was just before. Settling and `Scene::apply` name one of those that changed.
    IslandMotion before{};
    Outcome outcome{};
    std::uint64_t tag = 0;  ///< As in `SceneEvent`.
};

/// All that has changed since the step before.
struct SceneChanges {
    /// By ascending id. Get a new or changed one's mesh from `Scene::mesh`, before the next step.
    Changes<SceneBatch> batches;
    std::vector<PlacedBatch> placed;  ///< Every batch that is new or has moved, in no fixed order of ids.

    PhysicsChanges physics;
    std::vector<SceneEvent> events;  ///< In the order that they happened.
    /// If the scene has `SceneOptions::streams`, and this is not empty: send it to every peer, reliably and in order.
    std::vector<std::byte> message;

    std::vector<BodyId> added_bodies;
    std::vector<BodyId> removed_bodies;  ///< By the game, or because nothing of them is left.
    std::span<const SceneOutcome> outcomes;

    std::uint64_t steps = 0;    ///< How many this `Scene` object has had. A load starts again from 0.
    std::uint64_t work = 0;     ///< How much of its budget the step used.
    std::uint32_t waiting = 0;  ///< How many attacks, collisions and unsettled structures are left for later steps.
};

}  // namespace sunder
