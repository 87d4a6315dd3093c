// A level's destruction, for any engine. Everything is in world space, and in metres, kilograms and seconds.
//
// A call that fails changes nothing. One that takes a body's id fails with `SUNDER_RETIRED_ID` if that is gone, and
// with `SUNDER_UNKNOWN_ID` if it never was. Any threads may make the calls that take a const scene while none changes
// it.
#ifndef SUNDER_C_SCENE_H
#define SUNDER_C_SCENE_H

#include <sunder/c/asset.h>
#include <sunder/c/base.h>
#include <sunder/c/blood.h>
#include <sunder/c/blow.h>
#include <sunder/c/body.h>
#include <sunder/c/cut.h>
#include <sunder/c/decals.h>
#include <sunder/c/harm.h>
#include <sunder/c/mesh.h>
#include <sunder/c/motion.h>
#include <sunder/c/scene_changes.h>
#include <sunder/c/services.h>
#include <sunder/c/spatter.h>
#include <sunder/c/stress.h>

SUNDER_BEGIN_C

/// An option outside its range counts as the nearest end of it, and one that is not a number as its default. Each
/// pointer may be null. Rubble is every loose island, but for one that still has most of its body's matter.
typedef struct sunder_scene_options {
    uint32_t size;
    uint32_t tick_rate;  ///< 1 to 1,000. Steps in a second. It stands in for that of `blood`.
    /// Above 0: the work of one step, in the units of `sunder_settle_options`, with its meshes and with the shapes that
    /// you must then build. An explosion in one island is never divided, and may take a step well past it.
    uint64_t work;
    /// Steps build the meshes of changed batches within that budget, so a change may show some ticks late. If not,
    /// batches are reported at once, and `sunder_scene_mesh` builds each when it is asked. A server needs none.
    sunder_bool builds_meshes;
    sunder_vec3 gravity;  ///< The physics engine's. It also stands in for `up` and `gravity` in `blood`.

    /// Past this much rubble, the pieces that are oldest, smallest and farthest from the viewers crumble.
    uint32_t max_pieces;
    uint32_t max_fragments;  ///< The same limit, in the rubble's fragments.
    /// 0 to 1,000. A piece whose box is shorter than this from corner to corner crumbles as soon as it comes off.
    float crumb_size;
    /// Above 0. Any loose island that falls this far under the lowest place where a body was added is removed.
    float max_fall;

    sunder_bool collisions;  ///< Contacts break things.
    sunder_bool settles;     ///< Anchored structures give way under their weight and their loads.
    sunder_bool streams;     ///< Each step writes a message for peers.
    /// Messages are sealed with it, and a peer must be given the same. Nobody without it can forge one, so for each
    /// match choose it at random, and send it to peers as a secret. It is in no save.
    uint64_t stream_key;

    const sunder_level* level;  ///< What blood lands on. With none, it leaves no stains.
    const sunder_blood_options* blood;
    const sunder_decal_options* marks;
    const sunder_allocator* allocator;  ///< For its bodies. The scene's own tables and lists are on the global heap.
    const sunder_profiler* profiler;
} sunder_scene_options;

SUNDER_API sunder_status sunder_scene_options_defaults(sunder_scene_options* out);

SUNDER_API sunder_status sunder_scene_create(const sunder_scene_options* options, sunder_scene** out);
/// From the bytes of `sunder_scene_save`. Its first step announces every body, batch and rigid body. A save keeps no
/// options.
SUNDER_API sunder_status sunder_scene_load(const void* save, uint32_t count, const sunder_scene_options* options,
                                           sunder_scene** out);
/// The same for a peer, which then follows the messages of the scene that was saved. A peer decides nothing: its
/// islands are all held, and its calls that would change a body fail with `SUNDER_UNSUPPORTED`, but for
/// `sunder_scene_pose`.
SUNDER_API sunder_status sunder_scene_join(const void* save, uint32_t count, const sunder_scene_options* options,
                                           sunder_scene** out);
SUNDER_API sunder_status sunder_scene_destroy(sunder_scene* scene);

// Bodies. These calls act at once, and the next step reports what they did.

typedef struct sunder_place_options {
    uint32_t size;
    /// You move it, with `sunder_scene_place`, as you do a character. Otherwise it is a prop, which falls. An island
    /// with an anchor is always held.
    sunder_bool is_held;
    sunder_vec3 velocity;
    sunder_vec3 angular_velocity;
    uint64_t tag;       ///< Your own number for it, which peers and saves keep.
    uint32_t frontier;  ///< As in `sunder_body_options`.
    /// Cuts may give it this many more fragments than it starts with. At that limit, it only breaks along the cracks
    /// that it has.
    uint32_t max_shards;
} sunder_place_options;

SUNDER_API sunder_status sunder_place_options_defaults(sunder_place_options* out);

/// `rest_to_world` is a rotation and a translation, such as `sunder_placement` makes, and null means neither. The first
/// time that an asset with anchors is added, its stresses are solved, so do that as the level loads.
/// You may destroy the asset's handle at once. But its allocator must work until the scene is destroyed, and so is each
/// clone and asset that you took from one of the scene's bodies.
SUNDER_API sunder_status sunder_scene_add(sunder_scene* scene, const sunder_asset* asset,
                                          const sunder_matrix* rest_to_world, const sunder_place_options* options,
                                          sunder_body_id* out);
/// With all that has come off it.
SUNDER_API sunder_status sunder_scene_remove(sunder_scene* scene, sunder_body_id body);
/// Clears one island away, with no event.
SUNDER_API sunder_status sunder_scene_remove_island(sunder_scene* scene, sunder_body_id body, sunder_island_id island);

/// Moves the body's standing island, as for a character in each tick. A structure's anchored parts go with it.
SUNDER_API sunder_status sunder_scene_place(sunder_scene* scene, sunder_body_id body,
                                            const sunder_matrix* rest_to_world);
/// Gives the standing island one matrix for each joint, as `sunder_body_pose` does. Its shapes follow within some
/// ticks, and at once if something touches them. Peers are sent a pose only with a cut, so they animate their own.
SUNDER_API sunder_status sunder_scene_pose(sunder_scene* scene, sunder_body_id body, const sunder_matrix* joints,
                                           uint32_t count);
/// Changes the `is_held` that it was added with, as when a character dies.
SUNDER_API sunder_status sunder_scene_hold(sunder_scene* scene, sunder_body_id body, sunder_bool is_held);
/// Gives a loose island an impulse, in newton seconds, at a point. A held one does not move.
SUNDER_API sunder_status sunder_scene_push(sunder_scene* scene, sunder_body_id body, sunder_island_id island,
                                           const sunder_vec3* at, const sunder_vec3* impulse);
/// Applies an edit of your own. Resolve it on the handle from `sunder_scene_body`, or take it from a clone of that. A
/// step may make edits of its own, so take the clone after the last step. `thrown` may be null.
SUNDER_API sunder_status sunder_scene_apply(sunder_scene* scene, sunder_body_id body, const void* edit, uint32_t count,
                                            const sunder_throw* thrown, sunder_outcome* out);

/// Where the players are. Rubble that is near them stays longest. The points must be finite.
SUNDER_API sunder_status sunder_scene_set_viewers(sunder_scene* scene, const sunder_vec3* points, uint32_t count);

// Attacks. Each is checked now and waits for a step, which gives it to every island that it reaches. They are taken in
// order.

/// If so many attacks are waiting, another fails with `SUNDER_LIMIT_EXCEEDED`.
#define SUNDER_MAX_WAITING_ATTACKS 4096U

typedef struct sunder_attack_options {
    uint32_t size;
    sunder_body_id only;     ///< Unless it is `SUNDER_NONE`, the attack reaches no other body.
    sunder_body_id ignored;  ///< It passes through this one, such as the shooter's.
    float threshold;         ///< For a blow, this and the next two are as in `sunder_strike_options`.
    sunder_bool has_amount;
    float amount;
    uint64_t tag;  ///< Your own number for it, which its events carry.
    /// What it adds to the motion of the pieces that it frees. With null, each kind of attack has a throw that suits.
    const sunder_throw* thrown;
} sunder_attack_options;

SUNDER_API sunder_status sunder_attack_options_defaults(sunder_attack_options* out);

/// A bullet goes on from one island to the next for as long as it has energy. An explosion also pushes loose things
/// within four radii. A collision is given to the nearest island.
SUNDER_API sunder_status sunder_scene_harm(sunder_scene* scene, const sunder_harm* harm,
                                           const sunder_attack_options* options);
/// A slice needs a radius, unless it is for `only` one body.
SUNDER_API sunder_status sunder_scene_cut(sunder_scene* scene, const sunder_cut* cut,
                                          const sunder_attack_options* options);
/// A projectile or an impact is given to the nearest island.
SUNDER_API sunder_status sunder_scene_strike(sunder_scene* scene, const sunder_blow* blow,
                                             const sunder_attack_options* options);

// Ticks.

/// A point at which an island touched something during the physics step. It needs no impulse.
typedef struct sunder_contact {
    uint32_t size;
    sunder_scene_island island;
    /// Set its body to `SUNDER_NONE` if the island touched a prop of your own: the ground, a rock or a truck.
    sunder_scene_island other;
    sunder_vec3 at;
    sunder_vec3 normal;         ///< The way in which `island` is pushed. Of any length but zero.
    float prop_mass;            ///< 0 if nothing moves the prop, as for the ground or a kinematic body.
    uint64_t prop;              ///< Your number for the prop. It matters only if that has a mass.
    sunder_vec3 prop_velocity;  ///< At the contact, before the physics step.
} sunder_contact;

/// Runs one tick, given what the physics engine did since the last. `motions` are of each dynamic island that is awake
/// or has just fallen asleep. `contacts` are of each of those, and of each prop with a mass that lies on an island,
/// asleep or not; list a pair one way round. Islands that are gone are passed over, and a peer takes no notice of
/// either list. It fails only on a number that is not finite, a mass under 0, a zero normal, or a transform that is not
/// rigid.
SUNDER_API sunder_status sunder_scene_step(sunder_scene* scene, const sunder_island_motion* motions,
                                           uint32_t motion_count, const sunder_contact* contacts,
                                           uint32_t contact_count);
/// For a peer: applies the next message, or does nothing for an empty one. One that is late, repeated, early or from
/// another scene fails with `SUNDER_MISMATCH`. One that is cut short, corrupt, forged or makes no sense fails with
/// `SUNDER_INVALID_INPUT`.
SUNDER_API sunder_status sunder_scene_receive(sunder_scene* scene, const void* message, uint32_t count);

// Questions.

typedef struct sunder_scene_data {
    uint32_t size;
    uint32_t rubble_count;  ///< In pieces.
    uint64_t tick;          ///< How many steps there have been. A peer keeps close to that of its messages.
} sunder_scene_data;

SUNDER_API sunder_status sunder_scene_read(const sunder_scene* scene, sunder_scene_data* out);

/// Where a segment first meets a scene.
typedef struct sunder_scene_hit {
    uint32_t size;
    sunder_scene_island island;  ///< Its body is `SUNDER_NONE` if nothing was hit.
    sunder_vec3 point;
    sunder_vec3 normal;  ///< A unit vector.
    float distance;      ///< From the segment's start.
} sunder_scene_hit;

/// The nearest hit on the exact geometry of any body but `ignored`, which may be `SUNDER_NONE`. `rest` gets the same
/// hit in the island's rest frame, with its fragment and part. It and `material` may be null.
SUNDER_API sunder_status sunder_scene_cast_ray(const sunder_scene* scene, const sunder_vec3* from,
                                               const sunder_vec3* to, sunder_body_id ignored, sunder_scene_hit* out,
                                               sunder_hit* rest, sunder_material* material);

/// As `sunder_body_batch_mesh`.
SUNDER_API sunder_status sunder_scene_mesh(const sunder_scene* scene, const sunder_scene_batch* batch,
                                           const sunder_mesh_options* options, sunder_mesh* out);
/// The key of that mesh without the cost of building it, to look for buffers that you have uploaded.
SUNDER_API sunder_status sunder_scene_mesh_key(const sunder_scene* scene, const sunder_scene_batch* batch,
                                               const sunder_mesh_options* options, uint64_t* out);
/// The origin of that mesh, at which to draw buffers that were found by their key.
SUNDER_API sunder_status sunder_scene_mesh_origin(const sunder_scene* scene, const sunder_scene_batch* batch,
                                                  sunder_vec3* out);
/// A skinned mesh is at rest, so draw it with these joint matrices. There are none if it has no pose, or is gone.
SUNDER_API sunder_status sunder_scene_pose_of(const sunder_scene* scene, const sunder_scene_batch* batch,
                                              sunder_matrix* out, uint32_t capacity, uint32_t* count);

/// By ascending id.
SUNDER_API sunder_status sunder_scene_bodies(const sunder_scene* scene, sunder_body_id* out, uint32_t capacity,
                                             uint32_t* count);
SUNDER_API sunder_status sunder_scene_tag_of(const sunder_scene* scene, sunder_body_id body, uint64_t* out);
SUNDER_API sunder_status sunder_scene_motion(const sunder_scene* scene, sunder_body_id body, sunder_island_id island,
                                             sunder_island_motion* out);
/// What lies on the body's anchored islands, for `sunder_body_stress`.
SUNDER_API sunder_status sunder_scene_loads_on(const sunder_scene* scene, sunder_body_id body, sunder_load* out,
                                               uint32_t capacity, uint32_t* count);

// Borrowed handles. Each is new, and you destroy it as any other, which leaves the scene as it is. It keeps nothing
// alive: once the scene is destroyed, calls on it fail with `SUNDER_INVALID_HANDLE`.

/// Borrows a body, for every call that takes a const one. The others fail with `SUNDER_INVALID_HANDLE`. Once the body
/// is removed, calls on it fail with `SUNDER_RETIRED_ID`.
SUNDER_API sunder_status sunder_scene_body(const sunder_scene* scene, sunder_body_id body, sunder_body** out);
/// Borrows the blood, which the scene steps and keeps on its bodies. Draw it, and add stains of your own.
SUNDER_API sunder_status sunder_scene_blood(sunder_scene* scene, sunder_blood** out);
/// Likewise the bullet marks.
SUNDER_API sunder_status sunder_scene_marks(sunder_scene* scene, sunder_decals** out);

// The whole state.

/// Every body with its asset and its motion, the attacks that wait, the blood and the marks. It opens in every later
/// release. To let a peer join, send it this, and then the message of each later step.
SUNDER_API sunder_status sunder_scene_save(const sunder_scene* scene, sunder_bytes* out);
/// Of every body's id and digest. A peer that has had every message has its server's.
SUNDER_API sunder_status sunder_scene_digest(const sunder_scene* scene, uint64_t* out);

SUNDER_END_C

#endif
