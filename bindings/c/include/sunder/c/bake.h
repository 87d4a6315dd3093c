// From meshes to fragments, colliders and bonds.
#ifndef SUNDER_C_BAKE_H
#define SUNDER_C_BAKE_H

#include <sunder/c/asset.h>
#include <sunder/c/base.h>
#include <sunder/c/cut.h>
#include <sunder/c/fragment.h>
#include <sunder/c/material.h>
#include <sunder/c/services.h>

SUNDER_BEGIN_C

typedef uint32_t sunder_role;
enum {
    SUNDER_ROLE_AUTOMATIC = 0,  ///< Each shell is a solid, unless it is shallow, a sleeve, or plainly open.
    SUNDER_ROLE_SOLID = 1,      ///< Holes are patched and cuts are capped, whatever the shape.
    SUNDER_ROLE_SHEET = 2,      ///< A surface with no inside, such as a cape or a pane: no patches and no caps.
    SUNDER_ROLE_KEPT = 3        ///< Never cut. It is one fragment, or part of one: see `keep_group`.
};

/// One triangle mesh of a subject. It may be open, unjoined, wound either way, and may cross itself and the others.
/// Only `vertex_count` and `positions` are required: leave the rest zero.
typedef struct sunder_part {
    uint32_t size;
    uint32_t vertex_count;
    sunder_view positions;  ///< Three floats each.
    sunder_index_view indices;
    sunder_view normals;            ///< Three floats. Without them, they are made: smooth, but sharp across creases.
    sunder_view tangents;           ///< Four floats, the last being the handedness, as in glTF.
    sunder_view joints;             ///< Four of uint16_t.
    sunder_view weights;            ///< Four floats.
    const sunder_view* uv_sets;     ///< Two floats.
    const sunder_view* color_sets;  ///< Four floats.
    uint32_t uv_set_count;
    uint32_t color_set_count;

    const sunder_matrix* transform;   ///< From the part's space to model space. It may mirror.
    const sunder_material* material;  ///< If null, that of the options. See `sunder_material_of`.
    const char* name;                 ///< For error messages.
    uint32_t slot;                    ///< Your number for what the skin is drawn with.
    uint32_t interior_slot;           ///< The same, for cut faces and patches.
    sunder_role role;
    uint32_t keep_group;  ///< Kept parts of one group make one fragment. With 0, each is its own.
    uint64_t tag;         ///< Your own, which changes no result, and comes back with fragments.
} sunder_part;

/// The convex hull of `points`, in model space. A bake refuses, by name, one that is flat or concave.
typedef struct sunder_cell {
    uint32_t size;
    uint32_t point_count;
    const sunder_vec3* points;
    sunder_index_view indices;  ///< Optional triangles. If there are any, they must lie on the hull.
    const char* name;           ///< For error messages.
} sunder_cell;

/// Those of its fields that `sunder_material` has too apply to each part whose material has no style of its own.
typedef struct sunder_bake_options {
    uint32_t size;
    uint32_t pieces;  ///< How many fragments to make; up to a quarter more come where a cut frees several parts.
    uint32_t seed;
    sunder_pattern pattern;
    float plane_jitter;        ///< 0 to 1. How far from a cell's centre its plane may pass.
    float size_spread;         ///< 0 to 1. How unequal the fragments' sizes are.
    float weak_axis;           ///< 0 to 1. How strongly a cut seeks the cell's narrowest section.
    float sharpness;           ///< 0 to 1. The share of cuts that run into a corner, leaving pointed shards.
    float min_fraction;        ///< 0 to 1. A cell under this fraction, cubed, of the roots' volume is not cut.
    uint32_t max_depth;        ///< A fragment this many cuts from its root is not cut.
    float concavity;           ///< 0 or more. Cuts go to concave places while the cells exceed the solid by this share.
    uint32_t collider_points;  ///< 8 to 255. The most points in a collider.
    float thickness;           ///< A sheet's nominal thickness in model units. 0 means 0.4% of its diagonal.
    float relief;              ///< 0 to 1. How crumpled cut faces are. It changes drawn meshes only.
    float soften;              ///< 0 to 1. How rounded fragments are. It changes drawn meshes only.
    float ejecta_soften;       ///< 0 to 1. The same for the plugs that bores throw out.

    const sunder_material* material;  ///< The defaults point it at the preset's, which lives forever.
    const sunder_cell* cells;         ///< The roots. With none, the bake finds its own.
    const sunder_vec3* sites;         ///< For Voronoi cells, in model space. With none, `pieces` sites are seeded.
    const sunder_cut* bores;          ///< Applied to the roots in order. Each must be a bore.
    const sunder_anchor* anchors;     ///< Every body of the asset starts anchored by these.
    /// For a character that will be posed: each joint's parent, or `SUNDER_NO_JOINT`. A fragment then keeps to a limb.
    const uint16_t* joint_parents;
    uint32_t cell_count;
    uint32_t site_count;
    uint32_t bore_count;
    uint32_t anchor_count;
    uint32_t joint_count;

    uint32_t padding;  ///< Never read.
    /// If above 0, `pieces` is not used: it makes as many fragments as gives them about this width, in model units.
    float piece_size;

    uint32_t padding2;  ///< Never read.
    /// 0, or 1 to 1000. Art stands as it was made: any bond of the whole, anchored subject that needs it is made this
    /// many times as strong as its load at rest. With 0, every bond has only its material's strength.
    float rest_margin;
    sunder_vec3 gravity;  ///< In model space: what the subject rests under, and what it settles under by default.

    /// 0 to 1. How far open cracks wander from their flat cuts. With a grain, they splinter. Both sides of a crack fit
    /// each other. It changes drawn meshes only.
    float roughness;
    /// If above 0, a solid is only walls of this thickness, in model units, around an empty inside. A sheet or an open
    /// vessel gets this thickness. Whatever is thinner stays solid.
    float hollow;
    sunder_vec3 brick_size;    ///< For the brick pattern: a brick's length, height and depth, each with one joint.
    sunder_vec3 brick_origin;  ///< In model space: a lower corner of a brick.
} sunder_bake_options;

SUNDER_API sunder_status sunder_bake_options_defaults(sunder_preset preset, sunder_bake_options* out);
/// Their material, with the style that they give it, for one part of several.
SUNDER_API sunder_status sunder_material_of(const sunder_bake_options* options, sunder_material* out);

/// Repairs the parts, which together are one subject, and breaks them into fragments. `services` may be null.
/// No mesh is refused for its topology. It fails on numbers that are not finite, an index out of range, a subject with
/// no area, a flat or concave cell, an option out of range, a limit, or when cancelled.
SUNDER_API sunder_status sunder_bake(const sunder_part* parts, uint32_t part_count, const sunder_bake_options* options,
                                     const sunder_services* services, sunder_asset** out);

typedef struct sunder_mode_options {
    uint32_t size;
    uint32_t count;     ///< 1 to 256.
    uint32_t frontier;  ///< The modes are those of the frontier of this many pieces, and break a body no finer.
} sunder_mode_options;

SUNDER_API sunder_status sunder_mode_options_defaults(sunder_mode_options* out);

/// Makes a second asset, which shares the first's geometry and digest, and has fracture modes.
SUNDER_API sunder_status sunder_bake_modes(const sunder_asset* asset, const sunder_mode_options* options,
                                           const sunder_services* services, sunder_asset** out);

SUNDER_END_C

#endif
