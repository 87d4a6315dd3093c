// What one step of a scene did: lists for the renderer, the physics engine, sound and particles, and the network.
// Each call here answers for the last step. Positions and velocities are in the world, unless they are said to be in a
// rest frame.
#ifndef SUNDER_C_SCENE_CHANGES_H
#define SUNDER_C_SCENE_CHANGES_H

#include <sunder/c/base.h>
#include <sunder/c/batch.h>
#include <sunder/c/fragment.h>
#include <sunder/c/material.h>
#include <sunder/c/outcome.h>

SUNDER_BEGIN_C

/// Many bodies in one world, with their rubble, blood and marks. It has no clock and no physics: in each tick, step
/// your physics engine, give `sunder_scene_step` what that did, and apply the changes.
typedef struct sunder_scene sunder_scene;

/// One asset that was placed in a scene, with all that has come off it. Ids count up from 0, and none is used twice.
typedef uint32_t sunder_body_id;
/// A convex shape. It never changes, and it passes from one rigid body to another. No id is used twice.
typedef uint64_t sunder_shape_id;

/// An island of one of a scene's bodies. Each is one rigid body.
typedef struct sunder_scene_island {
    sunder_body_id body;
    sunder_island_id island;
} sunder_scene_island;

/// A batch of one of a scene's bodies. Each is one mesh.
typedef struct sunder_scene_batch {
    sunder_body_id body;
    sunder_batch_id batch;
} sunder_scene_batch;

/// Where an island is, and how it moves.
typedef struct sunder_island_motion {
    uint32_t size;
    sunder_scene_island island;
    sunder_matrix rest_to_world;   ///< A rotation and a translation.
    sunder_vec3 velocity;          ///< Of its centre of mass.
    sunder_vec3 angular_velocity;  ///< In radians a second.
    sunder_bool is_asleep;
} sunder_island_motion;

/// The length of every list, so that you can size your buffers and skip the empty ones.
typedef struct sunder_scene_changes {
    uint32_t size;
    uint32_t waiting;  ///< How many attacks, collisions and unsettled structures are left for later steps.
    uint64_t steps;    ///< How many this handle has had. A load starts again from 0.
    uint64_t work;     ///< How much of its budget the step used.
    /// If the scene streams, and this is not null: send it to every peer, reliably and in order. It lives until the
    /// next step.
    const uint8_t* message;
    uint32_t message_size;  ///< In bytes.

    uint32_t created_batch_count;
    uint32_t changed_batch_count;
    uint32_t retired_batch_count;
    uint32_t placed_batch_count;

    uint32_t removed_island_count;
    uint32_t new_shape_count;
    uint32_t reshaped_island_count;
    uint32_t made_island_count;
    uint32_t lost_shape_count;
    uint32_t gained_shape_count;
    uint32_t placed_island_count;
    uint32_t thrown_island_count;
    uint32_t asleep_island_count;
    uint32_t passing_pair_count;
    uint32_t prop_push_count;
    uint32_t retired_shape_count;

    uint32_t event_count;
    uint32_t added_body_count;
    uint32_t removed_body_count;
    uint32_t outcome_count;
} sunder_scene_changes;

SUNDER_API sunder_status sunder_scene_read_changes(const sunder_scene* scene, sunder_scene_changes* out);

// For the renderer.

/// By ascending id. Get a created or changed one's mesh from `sunder_scene_mesh`, before the next step.
SUNDER_API sunder_status sunder_scene_batches(const sunder_scene* scene, sunder_change change, sunder_scene_batch* out,
                                              uint32_t capacity, uint32_t* count);

/// A vertex is drawn at `rest_to_world` times the sum of its position and its mesh's `origin`.
typedef struct sunder_placed_batch {
    uint32_t size;
    sunder_scene_batch batch;
    sunder_matrix rest_to_world;
} sunder_placed_batch;

/// Every batch that is new or has moved, in no fixed order of ids.
SUNDER_API sunder_status sunder_scene_placed_batches(const sunder_scene* scene, sunder_placed_batch* out,
                                                     uint32_t capacity, uint32_t* count);

// For the physics engine. Apply the lists in this order. Each holds the net change since the step before.

/// Destroy their rigid bodies, and wake what lay on them. Their pairs end with them.
SUNDER_API sunder_status sunder_scene_removed_islands(const sunder_scene* scene, sunder_scene_island* out,
                                                      uint32_t capacity, uint32_t* count);

/// A closed, convex, outward triangle mesh. Its pointers live until the next step.
typedef struct sunder_new_shape {
    uint32_t size;
    sunder_vec3 origin;  ///< In the rest frame.
    sunder_shape_id id;
    /// From the hull's principal axes to the rest frame. An engine that builds it along those gets a tight box.
    sunder_matrix frame_to_rest;
    uint32_t point_count;
    uint32_t index_count;
    const sunder_vec3* points;  ///< Relative to `origin`.
    const uint32_t* indices;
} sunder_new_shape;

SUNDER_API sunder_status sunder_scene_new_shapes(const sunder_scene* scene, sunder_new_shape* out, uint32_t capacity,
                                                 uint32_t* count);

/// A rigid body to make or to reshape. Its own frame is the island's rest frame, which a new shape does not move.
/// Give it these velocities, unless it is held: its centre of mass may have moved.
typedef struct sunder_rigid_body_change {
    uint32_t size;
    sunder_scene_island island;
    sunder_matrix rest_to_world;
    sunder_vec3 velocity;
    sunder_vec3 angular_velocity;
    sunder_bool is_asleep;
    sunder_bool is_held;  ///< A held body is kinematic, and any other dynamic.
    sunder_mass mass;     ///< In the rest frame.
    uint32_t first_lost;  ///< Where its run of `sunder_scene_lost_shapes` starts.
    uint32_t lost_count;
    uint32_t first_gained;  ///< Where its run of `sunder_scene_gained_shapes` starts.
    uint32_t gained_count;
} sunder_rigid_body_change;

/// One shape of a rigid body.
typedef struct sunder_placed_shape {
    uint32_t size;
    sunder_shape_id id;
    /// Turns and moves its hull within the rest frame. It is the identity unless a pose has moved it.
    sunder_matrix move;
} sunder_placed_shape;

/// Wake them, and what lay on the shapes that they lose.
SUNDER_API sunder_status sunder_scene_reshaped_islands(const sunder_scene* scene, sunder_rigid_body_change* out,
                                                       uint32_t capacity, uint32_t* count);
SUNDER_API sunder_status sunder_scene_made_islands(const sunder_scene* scene, sunder_rigid_body_change* out,
                                                   uint32_t capacity, uint32_t* count);
/// A run for each rigid body of those two lists.
SUNDER_API sunder_status sunder_scene_lost_shapes(const sunder_scene* scene, sunder_shape_id* out, uint32_t capacity,
                                                  uint32_t* count);
/// Likewise. A shape that has only moved is both lost and gained.
SUNDER_API sunder_status sunder_scene_gained_shapes(const sunder_scene* scene, sunder_placed_shape* out,
                                                    uint32_t capacity, uint32_t* count);

/// Move each there: a held one during the next step, as a kinematic body moves, and any other at once.
SUNDER_API sunder_status sunder_scene_placed_islands(const sunder_scene* scene, sunder_island_motion* out,
                                                     uint32_t capacity, uint32_t* count);
/// Wake each, and set its velocities.
SUNDER_API sunder_status sunder_scene_thrown_islands(const sunder_scene* scene, sunder_island_motion* out,
                                                     uint32_t capacity, uint32_t* count);
/// Put these to sleep, all at once. They are piles of rubble that only creep, which an engine would keep awake.
SUNDER_API sunder_status sunder_scene_asleep_islands(const sunder_scene* scene, sunder_scene_island* out,
                                                     uint32_t capacity, uint32_t* count);

/// Two things that start or stop passing through each other.
typedef struct sunder_passing_pair {
    uint32_t size;
    sunder_bool passes;
    sunder_scene_island island;
    sunder_scene_island other;  ///< If its body is `SUNDER_NONE`, the other thing is your own.
    uint64_t prop;              ///< Then this is your number for it, from its contact.
} sunder_passing_pair;

SUNDER_API sunder_status sunder_scene_passing_pairs(const sunder_scene* scene, sunder_passing_pair* out,
                                                    uint32_t capacity, uint32_t* count);

/// One of your own rigid bodies, which has broken through what it hit.
typedef struct sunder_prop_push {
    uint32_t size;
    sunder_vec3 velocity;  ///< Set it to this.
    uint64_t prop;         ///< Your number for it, from its contact.
} sunder_prop_push;

SUNDER_API sunder_status sunder_scene_prop_pushes(const sunder_scene* scene, sunder_prop_push* out, uint32_t capacity,
                                                  uint32_t* count);
/// No rigid body has them, or will again.
SUNDER_API sunder_status sunder_scene_retired_shapes(const sunder_scene* scene, sunder_shape_id* out, uint32_t capacity,
                                                     uint32_t* count);

// For the game.

/// Later releases may add more.
typedef uint32_t sunder_scene_event_kind;
enum {
    SUNDER_SCENE_EVENT_STRUCK = 0,   ///< A bullet or a cut went in, an explosion reached it, or it ran into something.
    SUNDER_SCENE_EVENT_BROKE = 1,    ///< Cracks opened.
    SUNDER_SCENE_EVENT_CREAKED = 2,  ///< A structure holds, but is near its limit.
    /// Matter left the scene: what a bullet threw out, a crumb, or rubble that was cleared.
    SUNDER_SCENE_EVENT_CRUMBLED = 3
};

/// Something to hear, or to raise dust for.
typedef struct sunder_scene_event {
    uint32_t size;
    sunder_scene_event_kind kind;
    sunder_scene_island island;  ///< It may be gone.
    sunder_vec3 at;
    sunder_vec3 direction;  ///< A unit vector: out of the surface or, for what crumbled, the way that it was going.
    /// In joules. Struck: what an attack spent, or what a contact would have cost if nothing broke. Broke: what the
    /// cracks took. Creaked: what it would take to break the bond. Crumbled: the crumb's kinetic energy.
    float energy;
    float width;        ///< About how wide the thing is: the hole, the cracked area, the bond or the matter.
    uint64_t part_tag;  ///< The tag of the part that the matter there comes from.
    uint64_t tag;       ///< That of the attack that caused it, or else 0.
    uint64_t body_tag;  ///< The one that the island's body was added with.
} sunder_scene_event;

/// In the order that they happened.
SUNDER_API sunder_status sunder_scene_events(const sunder_scene* scene, sunder_scene_event* out, uint32_t capacity,
                                             uint32_t* count);
/// Of the event at an index of that list.
SUNDER_API sunder_status sunder_scene_event_material(const sunder_scene* scene, uint32_t index, sunder_material* out);

SUNDER_API sunder_status sunder_scene_added_bodies(const sunder_scene* scene, sunder_body_id* out, uint32_t capacity,
                                                   uint32_t* count);
/// By you, or because nothing of them is left.
SUNDER_API sunder_status sunder_scene_removed_bodies(const sunder_scene* scene, sunder_body_id* out, uint32_t capacity,
                                                     uint32_t* count);

/// One change to one body, for what events do not tell, such as plugs and wounds. Every change gives one, in order.
/// Nothing needs to follow them.
typedef struct sunder_scene_outcome {
    uint32_t size;
    /// The island that was changed. Settling and `sunder_scene_apply` name one of those that changed.
    sunder_scene_island island;
    sunder_matrix rest_to_world;  ///< This and the next three are as they were just before.
    sunder_vec3 velocity;
    sunder_vec3 angular_velocity;
    sunder_bool is_asleep;
    uint64_t tag;  ///< As in an event.
} sunder_scene_outcome;

SUNDER_API sunder_status sunder_scene_outcomes(const sunder_scene* scene, sunder_scene_outcome* out, uint32_t capacity,
                                               uint32_t* count);
/// Fills `out` with the change at an index of that list, to read as any outcome. It outlasts the step.
SUNDER_API sunder_status sunder_scene_copy_outcome(const sunder_scene* scene, uint32_t index, sunder_outcome* out);

SUNDER_END_C

#endif
