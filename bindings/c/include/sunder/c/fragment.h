// What assets and bodies are made of: fragments, bonds and islands. Positions are in model space.
#ifndef SUNDER_C_FRAGMENT_H
#define SUNDER_C_FRAGMENT_H

#include <sunder/c/base.h>
#include <sunder/c/material.h>
#include <sunder/c/mesh.h>

SUNDER_BEGIN_C

typedef struct sunder_mass {
    float mass;  ///< Always above 0.
    sunder_vec3 center;
    float inertia[9];  ///< The symmetric tensor about `center`, along the model's axes.
} sunder_mass;

typedef struct sunder_fragment {
    uint32_t size;
    sunder_fragment_id id;
    sunder_fragment_id parent;       ///< `SUNDER_NONE` for a root.
    sunder_fragment_id first_child;  ///< Children have consecutive ids. `SUNDER_NONE` for a leaf.
    uint32_t child_count;
    uint32_t depth;           ///< Steps from its root.
    float volume;             ///< What its solid shells enclose; sheets add nothing.
    float cell_volume;        ///< The volume of its convex cell.
    sunder_vec3 cell_center;  ///< The mean of its cell's corners.
    sunder_mass mass;
    uint64_t tag;      ///< The tag of the part that most of it comes from.
    sunder_bool kept;  ///< It is made of kept parts.

    sunder_island_id island;  ///< `SUNDER_NONE` when an asset gives it.
    sunder_form form;         ///< How to draw it in a body: seated while it has an unbroken bond.
    sunder_bool anchored;     ///< In a body.
    /// In a body, the first fragment that had its collider: itself, unless it has only gained holes since an ancestor.
    /// Fragments with the same one have the same collider in model space, though about other origins.
    sunder_fragment_id collider_of;

    uint32_t padding;   ///< Always 0.
    uint32_t instance;  ///< In an assembly, the index of its module. See `sunder_asset_modules`.
} sunder_fragment;

typedef uint32_t sunder_bond_kind;
enum {
    SUNDER_BOND_SURFACE = 0,  ///< The two share a flat face, or the edge of a sheet.
    SUNDER_BOND_CONTACT = 1,  ///< Their shells cross or nearly touch. The area is an estimate.
    SUNDER_BOND_TIE = 2       ///< A part that touches nothing, held weakly to its nearest neighbour.
};

typedef struct sunder_bond {
    uint32_t size;
    sunder_fragment_id a;  ///< The lower id.
    sunder_fragment_id b;
    float area;
    sunder_vec3 centroid;
    sunder_vec3 normal;  ///< A unit vector from `a` to `b`.
    sunder_bond_kind kind;

    sunder_bond_id id;  ///< `SUNDER_NONE` when an asset gives it.
    /// In a body, it starts as the area times the lesser toughness of the two, and is 0 once the bond is broken.
    float health;
} sunder_bond;

/// Fragments that unbroken bonds hold together: one rigid body. A body starts as island 0.
typedef struct sunder_island {
    uint32_t size;
    sunder_island_id id;
    sunder_island_id parent;  ///< The island that it came off; `SUNDER_NONE` for the first.
    uint32_t fragment_count;
    sunder_bool anchored;  ///< One of its fragments is.
} sunder_island;

/// A box that is fixed to the world. It holds the fragments that reach into it or touch it.
typedef struct sunder_anchor {
    uint32_t size;
    sunder_vec3 bounds_min;
    sunder_vec3 bounds_max;
} sunder_anchor;

/// A point on an island's surface, in its rest frame or, if it has a pose, where that shows it.
typedef struct sunder_hit {
    uint32_t size;
    sunder_fragment_id fragment;  ///< `SUNDER_NONE` if nothing was hit.
    sunder_vec3 point;
    sunder_vec3 normal;    ///< A unit vector out of the solid. On a sheet, toward the side from which it was met.
    sunder_joints joints;  ///< What moves it, on a skinned subject.
    sunder_vec4 weights;

    uint32_t part;            ///< The one that it is on or, on a cut face, in: an index into the parts that were baked.
    uint32_t triangle;        ///< Within that part; `SUNDER_NONE` on cut faces and patches.
    sunder_vec3 barycentric;  ///< For that triangle's corners, in the source's order.
    sunder_vec2 uv;           ///< Of the part's first set. Zero on a cut face, or if it has none.
} sunder_hit;

/// Numbers the groups that `bonds` hold together from 0, by their lowest id, and gives each of `fragments` its group
/// in `groups`, which is as long. Fails if a bond names a fragment that is not in the list.
SUNDER_API sunder_status sunder_find_islands(const sunder_fragment_id* fragments, uint32_t fragment_count,
                                             const sunder_bond* bonds, uint32_t bond_count, uint32_t* groups);

SUNDER_END_C

#endif
