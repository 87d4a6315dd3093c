// What a change to a body did: all that a renderer and a physics engine need to follow along.
#ifndef SUNDER_C_OUTCOME_H
#define SUNDER_C_OUTCOME_H

#include <sunder/c/base.h>
#include <sunder/c/batch.h>
#include <sunder/c/fragment.h>
#include <sunder/c/material.h>
#include <sunder/c/mesh.h>
#include <sunder/c/stress.h>

SUNDER_BEGIN_C

/// Each change fills it anew and reuses its memory. After a change that the body refused, it is empty.
typedef struct sunder_outcome sunder_outcome;

SUNDER_API sunder_status sunder_outcome_create(sunder_outcome** out);
SUNDER_API sunder_status sunder_outcome_destroy(sunder_outcome* outcome);

typedef struct sunder_outcome_data {
    uint32_t size;
    uint32_t reached;   ///< Bonds that felt it at all.
    uint32_t gave_way;  ///< Those of them that could not bear it, even any that were broken before.
    float wall_area;    ///< Of the inside of the first bore's channel.
    uint32_t detached_count;
    uint32_t edit_size;  ///< In bytes.
    /// The islands that came loose and have no anchor: the ones to set flying. They live until the next change.
    const sunder_island_id* detached;
    /// The bytes of what was applied, for `sunder_body_apply` on every peer. They live as long.
    const uint8_t* edit;
    uint32_t channel_count;  ///< One for each bore, or each hole that a bullet made.

    uint32_t padding;  ///< Always 0.
    /// By a bullet, in matter; by other harm, on new cracks and on what is thrown. A peer that applies the edit gets
    /// only the second.
    float energy_spent;
    float energy_left;  ///< The rest, which a bullet has for whatever is behind. A peer does not get it.
    float depth;        ///< The length of matter that a bullet went through. Likewise.

    uint32_t padding2;  ///< Always 0.
    /// After `sunder_body_settle`, nothing more gives way. If not, the work ran out: call it again. A peer that applies
    /// the edit gets neither this nor the next two.
    sunder_bool is_settled;
    uint32_t solves;  ///< How many that call finished.
    uint64_t work;    ///< How much it did.
} sunder_outcome_data;

SUNDER_API sunder_status sunder_outcome_read(const sunder_outcome* outcome, sunder_outcome_data* out);

/// No id is in two of these lists, and each is by ascending id.
typedef uint32_t sunder_change;
enum { SUNDER_CHANGE_CREATED = 0, SUNDER_CHANGE_CHANGED = 1, SUNDER_CHANGE_RETIRED = 2 };

/// For a retired fragment, what it was last.
typedef struct sunder_fragment_change {
    uint32_t size;
    sunder_fragment_id id;
    sunder_fragment_id parent;
    sunder_island_id island;
    sunder_form form;
    sunder_fragment_id collider_of;  ///< As in `sunder_fragment`.
} sunder_fragment_change;

/// A changed fragment is in another island than before, or has another form.
SUNDER_API sunder_status sunder_outcome_fragments(const sunder_outcome* outcome, sunder_change change,
                                                  sunder_fragment_change* out, uint32_t capacity, uint32_t* count);
/// A changed bond has lost health, and may be broken.
SUNDER_API sunder_status sunder_outcome_bonds(const sunder_outcome* outcome, sunder_change change, sunder_bond_id* out,
                                              uint32_t capacity, uint32_t* count);
/// A changed island has other fragments than before, has gained or lost its anchor, or was torn from one.
SUNDER_API sunder_status sunder_outcome_islands(const sunder_outcome* outcome, sunder_change change, sunder_island* out,
                                                uint32_t capacity, uint32_t* count);
/// A created or changed batch needs its mesh made anew. One near the change may turn out to have its old key.
SUNDER_API sunder_status sunder_outcome_batches(const sunder_outcome* outcome, sunder_change change,
                                                sunder_batch_id* out, uint32_t capacity, uint32_t* count);
/// The bonds that broke just now. Those across a slice are made and broken at once.
SUNDER_API sunder_status sunder_outcome_broken(const sunder_outcome* outcome, sunder_bond* out, uint32_t capacity,
                                               uint32_t* count);

/// Where the bore at an index first goes in, where it last comes out, and the area of its inside. A pit has no exit,
/// and a miss has no area. Each of the three may be null.
SUNDER_API sunder_status sunder_outcome_channel(const sunder_outcome* outcome, uint32_t index, sunder_hit* entry,
                                                sunder_hit* exit, float* wall_area);
/// For short, the entry and exit of the first bore, if there is one.
SUNDER_API sunder_status sunder_outcome_openings(const sunder_outcome* outcome, sunder_hit* entry, sunder_hit* exit);

/// One stretch of one material that a bullet went through. Where materials overlap, it is the inner or smaller one.
typedef struct sunder_passage {
    uint32_t size;
    float depth;        ///< Its length.
    float energy_left;  ///< At its end.
} sunder_passage;

/// A bullet's, in their order. A peer that applies its edit gets none.
SUNDER_API sunder_status sunder_outcome_passages(const sunder_outcome* outcome, sunder_passage* out, uint32_t capacity,
                                                 uint32_t* count);
/// The rest of the passage at an index of that list. Its fragments are those before the change. A bullet that starts in
/// matter enters at its start, and one that stops inside has no exit. Each of the three may be null.
SUNDER_API sunder_status sunder_outcome_passage(const sunder_outcome* outcome, uint32_t index, sunder_hit* entry,
                                                sunder_hit* exit, sunder_material* material);

/// An island that an explosion or a collision has set flying.
typedef struct sunder_thrown {
    uint32_t size;
    sunder_island_id island;
    sunder_vec3 velocity;  ///< To add to what it had, in the frame that the harm was given in.
} sunder_thrown;

/// By ascending id: each detached island, and the harmed one if it is loose and was blown apart.
SUNDER_API sunder_status sunder_outcome_thrown(const sunder_outcome* outcome, sunder_thrown* out, uint32_t capacity,
                                               uint32_t* count);

/// After `sunder_body_settle`, the bonds that hold but are near their limit, for creaks and dust: those of the islands
/// that it has just settled. After `sunder_body_stress`, all that bear load. Those of one island are together, by
/// ascending id, with its anchors last. A peer that applies the edit gets none.
SUNDER_API sunder_status sunder_outcome_strained(const sunder_outcome* outcome, sunder_bond_stress* out,
                                                 uint32_t capacity, uint32_t* count);

/// A piece of what a bore took out. It is never a fragment, and is yours to throw or drop.
typedef struct sunder_plug {
    uint32_t size;
    sunder_fragment_id parent;  ///< The fragment that it came out of; `SUNDER_NONE` for a bore of the bake.
    sunder_island_id island;    ///< The one that was bored, in whose frame it is. Likewise.
    sunder_vec3 direction;      ///< A unit vector: along the bore, and a little outward.
    float volume;
    uint64_t tag;
    sunder_mass mass;
} sunder_plug;

/// One for all that each bore took out of each fragment, and one for each part that crumbled, before any shatters.
/// That is enough for dust, sound and bookkeeping, and makes no plugs.
SUNDER_API sunder_status sunder_outcome_plug_summaries(const sunder_outcome* outcome, sunder_plug* out,
                                                       uint32_t capacity, uint32_t* count);
/// Of the summary at an index of that list.
SUNDER_API sunder_status sunder_outcome_summary_material(const sunder_outcome* outcome, uint32_t index,
                                                         sunder_material* out);
/// Empties `out`, and gives it the outcome's ejecta, to read later or on another thread. It makes no plugs.
SUNDER_API sunder_status sunder_outcome_share_ejecta(const sunder_outcome* outcome, sunder_outcome* out);

/// The plugs, by ascending parent. The first of these two calls makes them, even if it only counts. It needs no body.
SUNDER_API sunder_status sunder_outcome_ejecta(const sunder_outcome* outcome, sunder_plug* out, uint32_t capacity,
                                               uint32_t* count);
/// The rest of the plug at an index of that list. Each of the three may be null.
SUNDER_API sunder_status sunder_outcome_plug(const sunder_outcome* outcome, uint32_t index, sunder_mesh* mesh,
                                             sunder_hulls* cell, sunder_material* material);

/// It seeds a wound's blood, with the position, and changes nothing else.
typedef uint32_t sunder_wound_kind;
enum {
    SUNDER_WOUND_SEVERANCE = 0,  ///< One side of a broken bond or of a slice.
    SUNDER_WOUND_CHANNEL = 1     ///< The entry or the exit of a bore.
};

/// Where a hit has opened a body. One whose area or severity is not above 0 does not bleed.
typedef struct sunder_wound {
    uint32_t size;
    sunder_vec3 at;
    sunder_vec3 normal;  ///< Out of the solid, of any length. Zero means up.
    float area;          ///< In square metres.
    float severity;      ///< 1 for a fresh wound of a body; 0 or more.
    sunder_wound_kind kind;
    sunder_fragment_id fragment;  ///< The one that it is on, or `SUNDER_NONE`.
    sunder_island_id island;      ///< That fragment's, or `SUNDER_NONE`.
    sunder_joints joints;         ///< What moves it. A body gives its wounds at rest whatever its pose.
    sunder_vec4 weights;
} sunder_wound;

SUNDER_API sunder_status sunder_wound_defaults(sunder_wound* out);

/// On fragments whose material bleeds: each side of each broken bond but a tie, and a bore's entry and exit.
SUNDER_API sunder_status sunder_outcome_wounds(const sunder_outcome* outcome, sunder_wound* out, uint32_t capacity,
                                               uint32_t* count);

/// Keeps a thing stuck to a body. Give it a point of the rest frame and what held that before the change, and it
/// leaves what holds it now. Both are `SUNDER_NONE` if the fragment has gone and left no part.
SUNDER_API sunder_status sunder_outcome_follow(const sunder_outcome* outcome, const sunder_vec3* point,
                                               sunder_fragment_id* fragment, sunder_island_id* island);

SUNDER_END_C

#endif
