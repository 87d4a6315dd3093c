// The result of a bake: a hierarchy of fragments, which never changes.
#ifndef SUNDER_C_ASSET_H
#define SUNDER_C_ASSET_H

#include <sunder/c/base.h>
#include <sunder/c/fragment.h>
#include <sunder/c/material.h>
#include <sunder/c/mesh.h>
#include <sunder/c/modes.h>
#include <sunder/c/outcome.h>
#include <sunder/c/services.h>

SUNDER_BEGIN_C

typedef struct sunder_asset sunder_asset;

/// From the bytes of a `.sunder` file. Fails if they are corrupt, cut short or from a later release.
/// `allocator` may be null.
SUNDER_API sunder_status sunder_asset_load(const void* data, uint32_t count, const sunder_allocator* allocator,
                                           sunder_asset** out);
/// Its bodies live on.
SUNDER_API sunder_status sunder_asset_destroy(sunder_asset* asset);

/// The bytes of a `.sunder` file, which are the same on every platform. The attachment is your own, and may be empty.
SUNDER_API sunder_status sunder_asset_save(const sunder_asset* asset, const void* attachment, uint32_t count,
                                           sunder_bytes* out);
/// What was attached to the file that it was loaded from. The data lives as long as the asset.
SUNDER_API sunder_status sunder_asset_attachment(const sunder_asset* asset, const uint8_t** data, uint32_t* count);
/// Equal on every platform and thread count for the same input, options and cut version.
SUNDER_API sunder_status sunder_asset_digest(const sunder_asset* asset, uint64_t* out);

/// Every fragment, parents included: the one with id i is at index i.
SUNDER_API sunder_status sunder_asset_fragments(const sunder_asset* asset, sunder_fragment* out, uint32_t capacity,
                                                uint32_t* count);
SUNDER_API sunder_status sunder_asset_material(const sunder_asset* asset, sunder_fragment_id fragment,
                                               sunder_material* out);

/// The fragments that were live when there first were at least `pieces`, or `SUNDER_FINEST`, by ascending id. Together
/// they fill the subject exactly once.
SUNDER_API sunder_status sunder_asset_frontier(const sunder_asset* asset, uint32_t pieces, sunder_fragment_id* out,
                                               uint32_t capacity, uint32_t* count);
/// The bonds between those, by ascending `a`, then `b`.
SUNDER_API sunder_status sunder_asset_bonds(const sunder_asset* asset, uint32_t pieces, sunder_bond* out,
                                            uint32_t capacity, uint32_t* count);

SUNDER_API sunder_status sunder_asset_mesh(const sunder_asset* asset, sunder_fragment_id fragment,
                                           const sunder_mesh_options* options, sunder_mesh* out);
/// One convex shape that holds the fragment, to 1% of its shell's diagonal, and is never flat.
SUNDER_API sunder_status sunder_asset_collider(const sunder_asset* asset, sunder_fragment_id fragment,
                                               sunder_hulls* out);
/// The colliders of the fragment's leaves, about its own origin: a tighter fit for a coarse fragment.
SUNDER_API sunder_status sunder_asset_compound(const sunder_asset* asset, sunder_fragment_id fragment,
                                               sunder_hulls* out);
/// The one convex cell that the cut policy measured.
SUNDER_API sunder_status sunder_asset_cell(const sunder_asset* asset, sunder_fragment_id fragment, sunder_hulls* out);
/// Empties the outcome, and gives it the ejecta of the bake's bores.
SUNDER_API sunder_status sunder_asset_ejecta(const sunder_asset* asset, sunder_outcome* out);

/// A copy of its modes, or null if it has none. Their faces are their frontier's bonds, in order.
SUNDER_API sunder_status sunder_asset_modes(const sunder_asset* asset, sunder_modes** out);
/// The fragment that each of the modes' cells is.
SUNDER_API sunder_status sunder_asset_mode_cells(const sunder_asset* asset, sunder_fragment_id* out, uint32_t capacity,
                                                 uint32_t* count);

/// Why there are fewer fragments than were asked for.
typedef uint32_t sunder_shortfall;
enum {
    SUNDER_SHORTFALL_NONE = 0,
    SUNDER_SHORTFALL_MIN_FRACTION = 1,  ///< That option stopped the cuts.
    SUNDER_SHORTFALL_MAX_DEPTH = 2,     ///< Likewise.
    SUNDER_SHORTFALL_KEPT = 3,          ///< All that is left is kept whole.
    SUNDER_SHORTFALL_MISSED = 4         ///< Planes missed what is left, or Voronoi cells held nothing.
};

/// What the bake found in its input.
typedef struct sunder_bake_report {
    uint32_t size;
    uint32_t triangles;
    uint32_t shells;  ///< Sheets and cavities included.
    uint32_t sheets;
    sunder_vec3 bounds_min;  ///< In model space.
    sunder_vec3 bounds_max;
    sunder_shortfall shortfall;
} sunder_bake_report;

/// Each says what a repair's `count` counts.
typedef uint32_t sunder_repair_kind;
enum {
    SUNDER_REPAIR_JOINED = 0,          ///< Vertices joined to another at the same position.
    SUNDER_REPAIR_COLLAPSED = 1,       ///< Triangles left out because two of their corners are one point.
    SUNDER_REPAIR_REWOUND = 2,         ///< Triangles turned to agree with the rest of their shell.
    SUNDER_REPAIR_TURNED_OUTWARD = 3,  ///< Triangles of a shell that was inside out.
    SUNDER_REPAIR_CAVITY = 4,          ///< Triangles of an inward shell that lies inside another, and stays hollow.
    SUNDER_REPAIR_PATCHED = 5,         ///< Edges of a hole that was closed.
    SUNDER_REPAIR_SHEET = 6,           ///< Triangles of a shell that is treated as a sheet.
    SUNDER_REPAIR_MADE_NORMALS = 7,    ///< Triangles that had no usable normals.
    SUNDER_REPAIR_EMPTY_CELL = 8,      ///< Supplied cells left out because nothing of the subject is in them.
    SUNDER_REPAIR_STITCHED = 9,        ///< Vertices welded across a hairline gap, or joined to an edge.
    SUNDER_REPAIR_NO_MATTER = 10       ///< Triangles that are drawn but weigh nothing, such as copies and outlines.
};

typedef struct sunder_repair {
    uint32_t size;
    sunder_repair_kind kind;
    uint32_t part;  ///< An index into the parts that were baked; for an empty cell, into the cells.
    uint32_t count;
    sunder_vec3 at;  ///< A point at or near it, in model space.
} sunder_repair;

SUNDER_API sunder_status sunder_asset_report(const sunder_asset* asset, sunder_bake_report* out);
SUNDER_API sunder_status sunder_asset_repairs(const sunder_asset* asset, sunder_repair* out, uint32_t capacity,
                                              uint32_t* count);

SUNDER_END_C

#endif
