// One instance of an asset, which takes damage. It keeps the asset's data alive, and owns only its damage.
//
// A call that fails changes nothing. Positions are in an island's rest frame, which is model space: to strike rubble,
// take the blow back through the transform that you have given that island. While an island has a pose, they are in
// posed space instead.
#ifndef SUNDER_C_BODY_H
#define SUNDER_C_BODY_H

#include <sunder/c/asset.h>
#include <sunder/c/base.h>
#include <sunder/c/batch.h>
#include <sunder/c/blow.h>
#include <sunder/c/cut.h>
#include <sunder/c/fragment.h>
#include <sunder/c/harm.h>
#include <sunder/c/material.h>
#include <sunder/c/mesh.h>
#include <sunder/c/outcome.h>
#include <sunder/c/services.h>
#include <sunder/c/stress.h>

SUNDER_BEGIN_C

typedef struct sunder_body_options {
    uint32_t size;
    uint32_t frontier;  ///< It starts as the asset's frontier of this many pieces, or `SUNDER_FINEST`.
    uint32_t budget;    ///< A cut or refinement that would raise the count of fragments past this fails.
    const sunder_allocator* allocator;  ///< Where its damage is kept. It may be null.
} sunder_body_options;

SUNDER_API sunder_status sunder_body_options_defaults(sunder_body_options* out);

typedef struct sunder_body sunder_body;

SUNDER_API sunder_status sunder_body_create(const sunder_asset* asset, const sunder_body_options* options,
                                            sunder_body** out);
/// From the bytes of `sunder_body_save`, which hold the asset too. `allocator` serves both, and may be null.
SUNDER_API sunder_status sunder_body_load(const void* save, uint32_t count, const sunder_allocator* allocator,
                                          sunder_body** out);
/// From the bytes of `sunder_body_snapshot`. Fails with `SUNDER_MISMATCH` unless the asset has the digest of the one
/// that the body had. `allocator` may be null.
SUNDER_API sunder_status sunder_body_restore(const sunder_asset* asset, const void* snapshot, uint32_t count,
                                             const sunder_allocator* allocator, sunder_body** out);
/// A body in the same state, with the same poses, allocator and profiler, that goes its own way from here. It costs
/// only a copy of the tables. To predict a shot, cut a clone, and keep whichever turns out right.
SUNDER_API sunder_status sunder_body_clone(const sunder_body* body, sunder_body** out);
SUNDER_API sunder_status sunder_body_destroy(sunder_body* body);
/// Reports the stages of its later calls to a copy of `profiler` or, if that is null, to nothing.
SUNDER_API sunder_status sunder_body_set_profiler(sunder_body* body, const sunder_profiler* profiler);

// Changes.

SUNDER_API sunder_status sunder_body_strike(sunder_body* body, sunder_island_id island, const sunder_blow* blow,
                                            const sunder_strike_options* options, sunder_outcome* out);
/// One that misses succeeds, and changes nothing.
SUNDER_API sunder_status sunder_body_cut(sunder_body* body, sunder_island_id island, const sunder_cut* cut,
                                         const sunder_cut_options* options, sunder_outcome* out);
/// The same for 1 to `SUNDER_MAX_BORES` bores at once, as for a shotgun. They make one outcome and one edit.
SUNDER_API sunder_status sunder_body_cut_bores(sunder_body* body, sunder_island_id island, const sunder_cut* bores,
                                               uint32_t count, const sunder_cut_options* options, sunder_outcome* out);
/// One that misses or is too weak succeeds, and changes nothing.
SUNDER_API sunder_status sunder_body_harm(sunder_body* body, sunder_island_id island, const sunder_harm* harm,
                                          const sunder_cut_options* options, sunder_outcome* out);
/// Breaks what the anchored islands' weight and loads overload, until nothing more gives way. All that breaks comes out
/// as one edit, from the call that finishes. Until then the body does not change, so neither the division of the work
/// nor a save and load changes the result. While nothing changes, further calls cost next to nothing.
/// A solve that does not converge fails with `SUNDER_LIMIT_EXCEEDED`.
SUNDER_API sunder_status sunder_body_settle(sunder_body* body, const sunder_settle_options* options,
                                            sunder_outcome* out);
/// Wears or breaks bonds of your own choice, in any islands.
SUNDER_API sunder_status sunder_body_damage(sunder_body* body, const sunder_bond_damage* list, uint32_t count,
                                            const sunder_damage_options* options, sunder_outcome* out);
/// Replaces a fragment of the asset with its children there, which inherit its damage. A leaf stays as it is.
SUNDER_API sunder_status sunder_body_refine(sunder_body* body, sunder_fragment_id fragment, sunder_outcome* out);
/// Anchors the island's fragments that the box holds.
SUNDER_API sunder_status sunder_body_anchor(sunder_body* body, sunder_island_id island, const sunder_anchor* anchor,
                                            sunder_outcome* out);
/// Anchors the fragment, and so all that it is later cut into.
SUNDER_API sunder_status sunder_body_anchor_fragment(sunder_body* body, sunder_fragment_id fragment,
                                                     sunder_outcome* out);
SUNDER_API sunder_status sunder_body_unanchor(sunder_body* body, sunder_island_id island, sunder_outcome* out);
/// Retires the island with its fragments and their bonds, which frees their geometry and their share of the budget.
SUNDER_API sunder_status sunder_body_release(sunder_body* body, sunder_island_id island, sunder_outcome* out);

// Poses, which are in no edit and no digest.

/// Copies one matrix for each joint, from the rest frame to posed space; with none, the island is at rest again.
/// An island that comes off keeps its parent's pose. Fails if a joint with any weight has no finite matrix.
SUNDER_API sunder_status sunder_body_pose(sunder_body* body, sunder_island_id island, const sunder_matrix* joints,
                                          uint32_t count);
/// As far as the last joint that has weight; none at rest.
SUNDER_API sunder_status sunder_body_pose_of(const sunder_body* body, sunder_island_id island, sunder_matrix* out,
                                             uint32_t capacity, uint32_t* count);

// The two steps apart, for a networked game. An edit's bytes are the same on every platform.

SUNDER_API sunder_status sunder_body_resolve_blow(const sunder_body* body, sunder_island_id island,
                                                  const sunder_blow* blow, const sunder_strike_options* options,
                                                  sunder_bytes* out);
SUNDER_API sunder_status sunder_body_resolve_cut(const sunder_body* body, sunder_island_id island,
                                                 const sunder_cut* cut, const sunder_cut_options* options,
                                                 sunder_bytes* out);
SUNDER_API sunder_status sunder_body_resolve_bores(const sunder_body* body, sunder_island_id island,
                                                   const sunder_cut* bores, uint32_t count,
                                                   const sunder_cut_options* options, sunder_bytes* out);
SUNDER_API sunder_status sunder_body_resolve_harm(const sunder_body* body, sunder_island_id island,
                                                  const sunder_harm* harm, const sunder_cut_options* options,
                                                  sunder_bytes* out);
/// Takes an edit from this body or a twin: one of the same asset and frontier, which has had the same edits.
/// Out of turn, it fails with `SUNDER_MISMATCH`. But bores that were only resolved apply in any order.
SUNDER_API sunder_status sunder_body_apply(sunder_body* body, const void* edit, uint32_t count, sunder_outcome* out);

// Questions. Lists are by ascending id.

typedef struct sunder_body_data {
    uint32_t size;
    sunder_island_id standing;  ///< The island that it started as: the part that has stood through every blow.
    uint32_t island_count;
    uint32_t fragment_count;
} sunder_body_data;

SUNDER_API sunder_status sunder_body_read(const sunder_body* body, sunder_body_data* out);
/// A new handle to its asset, which you destroy.
SUNDER_API sunder_status sunder_body_asset(const sunder_body* body, sunder_asset** out);
/// Each bond that the blow would reach.
SUNDER_API sunder_status sunder_body_reach(const sunder_body* body, sunder_island_id island, const sunder_blow* blow,
                                           sunder_scope scope, sunder_reached* out, uint32_t capacity, uint32_t* count);
/// The first place where a segment meets the island's skin or an open cut face.
SUNDER_API sunder_status sunder_body_cast_ray(const sunder_body* body, sunder_island_id island, const sunder_vec3* from,
                                              const sunder_vec3* to, sunder_hit* out);
/// Empties the outcome, and gives it only the passages that `sunder_body_harm` would. The harm must be a bullet.
SUNDER_API sunder_status sunder_body_trace(const sunder_body* body, sunder_island_id island, const sunder_harm* bullet,
                                           sunder_outcome* out);
/// Empties the outcome, and gives it only the stress in each unbroken bond and each anchor of the anchored islands, for
/// `sunder_outcome_strained`. Nothing breaks. A bond between fragments that are both wholly inside anchors bears
/// nothing, and is left out. It fails as `sunder_body_settle` does.
SUNDER_API sunder_status sunder_body_stress(const sunder_body* body, const sunder_stress_options* options,
                                            sunder_outcome* out);

SUNDER_API sunder_status sunder_body_islands(const sunder_body* body, sunder_island* out, uint32_t capacity,
                                             uint32_t* count);
SUNDER_API sunder_status sunder_body_fragments(const sunder_body* body, sunder_island_id island,
                                               sunder_fragment_id* out, uint32_t capacity, uint32_t* count);
SUNDER_API sunder_status sunder_body_batches(const sunder_body* body, sunder_batch_id* out, uint32_t capacity,
                                             uint32_t* count);
SUNDER_API sunder_status sunder_body_island_batches(const sunder_body* body, sunder_island_id island,
                                                    sunder_batch_id* out, uint32_t capacity, uint32_t* count);
/// All of them, broken or not.
SUNDER_API sunder_status sunder_body_bonds(const sunder_body* body, sunder_bond* out, uint32_t capacity,
                                           uint32_t* count);
SUNDER_API sunder_status sunder_body_fragment_bonds(const sunder_body* body, sunder_fragment_id fragment,
                                                    sunder_bond* out, uint32_t capacity, uint32_t* count);

SUNDER_API sunder_status sunder_body_island(const sunder_body* body, sunder_island_id island, sunder_island* out);
SUNDER_API sunder_status sunder_body_fragment(const sunder_body* body, sunder_fragment_id fragment,
                                              sunder_fragment* out);
SUNDER_API sunder_status sunder_body_material(const sunder_body* body, sunder_fragment_id fragment,
                                              sunder_material* out);
SUNDER_API sunder_status sunder_body_bond(const sunder_body* body, sunder_bond_id bond, sunder_bond* out);

// A fragment's geometry, as an asset gives it. It never changes, but its form may.

SUNDER_API sunder_status sunder_body_fragment_mesh(const sunder_body* body, sunder_fragment_id fragment,
                                                   const sunder_mesh_options* options, sunder_mesh* out);
/// That mesh's key without the cost of building it, to look for buffers that another body has uploaded.
SUNDER_API sunder_status sunder_body_fragment_mesh_key(const sunder_body* body, sunder_fragment_id fragment,
                                                       const sunder_mesh_options* options, uint64_t* out);
SUNDER_API sunder_status sunder_body_collider(const sunder_body* body, sunder_fragment_id fragment, sunder_hulls* out);
SUNDER_API sunder_status sunder_body_cell(const sunder_body* body, sunder_fragment_id fragment, sunder_hulls* out);
/// One of its island's hulls: fitted anew if the island has a pose, and otherwise its collider. Its origin is where
/// that pose puts the fragment's centre of mass, and `joints` and `weights`, which may be null, are of that centre.
/// To follow later poses cheaply, move the hull rigidly with their `sunder_skinning`.
SUNDER_API sunder_status sunder_body_posed_collider(const sunder_body* body, sunder_fragment_id fragment,
                                                    sunder_hulls* out, sunder_joints* joints, sunder_vec4* weights);

// A batch's geometry, which is what a game draws. `sunder_outcome_batches` says when to ask again.

/// Its fragments, less the parts of cut faces that the island hides. It is always at rest and still skinned, and may
/// have no triangles. Every batch of an asset, or of one module of an assembly, has the same origin, which never moves.
SUNDER_API sunder_status sunder_body_batch_mesh(const sunder_body* body, const sunder_batch_id* batch,
                                                const sunder_mesh_options* options, sunder_mesh* out);
/// The key of that mesh. Intact bodies of one asset have the same keys, and only the first pays to find them.
SUNDER_API sunder_status sunder_body_batch_mesh_key(const sunder_body* body, const sunder_batch_id* batch,
                                                    const sunder_mesh_options* options, uint64_t* out);
/// The origin of that mesh, at which to draw buffers that were found by their key.
SUNDER_API sunder_status sunder_body_batch_mesh_origin(const sunder_body* body, const sunder_batch_id* batch,
                                                       sunder_vec3* out);

// An island's geometry, about its centre of mass.

/// All its batches as one mesh. In a pose it has no joints or weights, unless it is asked for at rest.
SUNDER_API sunder_status sunder_body_mesh(const sunder_body* body, sunder_island_id island,
                                          const sunder_mesh_options* options, sunder_mesh* out);
/// Its fragments' colliders.
SUNDER_API sunder_status sunder_body_hulls(const sunder_body* body, sunder_island_id island, sunder_hulls* out);
SUNDER_API sunder_status sunder_body_mass(const sunder_body* body, sunder_island_id island, sunder_mass* out);

// The whole state.

/// The body and its asset, for a player's save. It opens as the same body in every later release.
SUNDER_API sunder_status sunder_body_save(const sunder_body* body, sunder_bytes* out);
/// The body without its asset, for a peer that has that, or for many bodies whose asset is stored once beside them.
SUNDER_API sunder_status sunder_body_snapshot(const sunder_body* body, sunder_bytes* out);
/// Equal for bodies with the same fragments, bonds, health, islands and anchors. It looks at all of them.
SUNDER_API sunder_status sunder_body_digest(const sunder_body* body, uint64_t* out);

SUNDER_END_C

#endif
