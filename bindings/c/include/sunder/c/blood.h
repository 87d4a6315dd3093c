// Blood over time: pools by themselves, or wounds, bleeding, stains and pools in one object.
#ifndef SUNDER_C_BLOOD_H
#define SUNDER_C_BLOOD_H

#include <sunder/c/base.h>
#include <sunder/c/outcome.h>
#include <sunder/c/spatter.h>

SUNDER_BEGIN_C

/// Stains on level ground run together.
typedef struct sunder_pool {
    uint32_t size;
    sunder_vec3 at;      ///< Its centre, which never moves.
    sunder_vec3 normal;  ///< A unit vector out of the ground.
    float radius;        ///< It never shrinks, and grows toward 1.35 times that of a circle of `area`.
    float area;          ///< The sum of its stains'.
    uint32_t seed;       ///< Its first stain's.
} sunder_pool;

typedef struct sunder_pools sunder_pools;

SUNDER_API sunder_status sunder_pools_create(const sunder_blood_options* options, sunder_pools** out);
SUNDER_API sunder_status sunder_pools_destroy(sunder_pools* pools);
/// The stain joins a pool or starts one, unless its ground is over 10 degrees from level. `pooled` may be null.
SUNDER_API sunder_status sunder_pools_add(sunder_pools* pools, const sunder_stain* stain, sunder_bool* pooled);
/// One tick: pools spread, and one that covers another's centre takes it in. `spreading` may be null.
SUNDER_API sunder_status sunder_pools_step(sunder_pools* pools, sunder_bool* spreading);
/// Oldest first: those that come within `distance` of a point or, if that is null, all.
SUNDER_API sunder_status sunder_pools_find(const sunder_pools* pools, const sunder_vec3* point, float distance,
                                           sunder_pool* out, uint32_t capacity, uint32_t* count);
SUNDER_API sunder_status sunder_pools_clear(sunder_pools* pools);

/// Each tick, feed it the outcomes, place the islands, and step it. One serves any number of bodies: `body` is your
/// own number for each.
typedef struct sunder_blood sunder_blood;

/// With a null level, no drop lands.
SUNDER_API sunder_status sunder_blood_create(const sunder_level* level, const sunder_blood_options* options,
                                             sunder_blood** out);
SUNDER_API sunder_status sunder_blood_destroy(sunder_blood* blood);

/// Takes every outcome of the body, in order. Its wounds open at the next step, and earlier ones go with their
/// fragments. A new island lies where its parent does until it is placed.
SUNDER_API sunder_status sunder_blood_follow(sunder_blood* blood, uint64_t body, const sunder_outcome* outcome);
/// Says where an island is; a scale changes its wounds' areas too.
SUNDER_API sunder_status sunder_blood_place(sunder_blood* blood, uint64_t body, sunder_island_id island,
                                            const sunder_matrix* rest_to_world);
/// Gives an island the matrices of `sunder_body_pose`, which move its wounds before its place does.
SUNDER_API sunder_status sunder_blood_pose(sunder_blood* blood, uint64_t body, sunder_island_id island,
                                           const sunder_matrix* joints, uint32_t count);
/// Call it when a body is destroyed: its wounds close, and the blood that it has lost stays.
SUNDER_API sunder_status sunder_blood_forget(sunder_blood* blood, uint64_t body);

/// A wound of your own, in its island's rest frame, or in the world if it has no island.
SUNDER_API sunder_status sunder_blood_add_wound(sunder_blood* blood, uint64_t body, const sunder_wound* wound);
/// A stain of your own, such as a plug's. It appears at its tick, but no sooner than the next step.
SUNDER_API sunder_status sunder_blood_add_stain(sunder_blood* blood, const sunder_stain* stain);

/// Runs each tick up to and including this one; it does nothing for a tick that it has already run.
SUNDER_API sunder_status sunder_blood_step(sunder_blood* blood, uint32_t tick);
/// As new, with the same level and options, so the next tick may be any.
SUNDER_API sunder_status sunder_blood_clear(sunder_blood* blood);

/// What there is to know of an open wound, besides the wound.
typedef struct sunder_wound_state {
    uint32_t size;
    uint32_t opened;  ///< The tick.
    uint64_t body;
    float flow;
} sunder_wound_state;

/// Those that have opened and not clotted, oldest first, in the world.
SUNDER_API sunder_status sunder_blood_wounds(const sunder_blood* blood, sunder_wound* out, uint32_t capacity,
                                             uint32_t* count);
/// One for each of those.
SUNDER_API sunder_status sunder_blood_wound_states(const sunder_blood* blood, sunder_wound_state* out,
                                                   uint32_t capacity, uint32_t* count);
/// Those with a drop still in the air, oldest first.
SUNDER_API sunder_status sunder_blood_sprays(const sunder_blood* blood, sunder_spray* out, uint32_t capacity,
                                             uint32_t* count);
/// The latest that have landed, in a ring: once it is full, each new one takes the place of the oldest.
SUNDER_API sunder_status sunder_blood_stains(const sunder_blood* blood, sunder_stain* out, uint32_t capacity,
                                             uint32_t* count);
/// As `sunder_pools_find`.
SUNDER_API sunder_status sunder_blood_pools(const sunder_blood* blood, const sunder_vec3* point, float distance,
                                            sunder_pool* out, uint32_t capacity, uint32_t* count);

/// Since the start, or the last clearing.
typedef struct sunder_blood_totals {
    uint32_t size;
    uint64_t wounds;
    uint64_t drops;
    uint64_t stains;  ///< Those that have landed.
} sunder_blood_totals;

SUNDER_API sunder_status sunder_blood_read(const sunder_blood* blood, sunder_blood_totals* out);
/// Covers the totals, the open wounds, the stains, landed or not, and the pools. It looks at all of them.
SUNDER_API sunder_status sunder_blood_digest(const sunder_blood* blood, uint64_t* out);

SUNDER_END_C

#endif
