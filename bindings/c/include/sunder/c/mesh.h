// Drawn meshes and convex hulls: buffers that assets and bodies fill. Filling one again reuses its memory.
#ifndef SUNDER_C_MESH_H
#define SUNDER_C_MESH_H

#include <sunder/c/base.h>

SUNDER_BEGIN_C

/// Skin, cut and patch together are closed.
typedef uint32_t sunder_surface;
enum {
    SUNDER_SURFACE_SKIN = 0,   ///< The source's surface.
    SUNDER_SURFACE_CUT = 1,    ///< An inside face, made by a cut.
    SUNDER_SURFACE_PATCH = 2,  ///< Closes a hole in the source.
    SUNDER_SURFACE_SHEET = 3   ///< Source surface that encloses nothing.
};

/// They differ only when the bake's `soften` is above 0.
typedef uint32_t sunder_form;
enum {
    SUNDER_FORM_AUTOMATIC = 0,  ///< Only as an option: from a body, the form that it has now; from an asset, loose.
    SUNDER_FORM_LOOSE = 1,      ///< Fully softened: for a fragment on its own.
    SUNDER_FORM_SEATED = 2      ///< Skin and rims stay where they were, so that bonded fragments show no cracks.
};

/// Every default is zero.
typedef struct sunder_mesh_options {
    uint32_t size;
    sunder_form form;
    sunder_bool sources;  ///< Keep what `sunder_mesh_sources` gives.
    sunder_bool at_rest;  ///< Give a posed island as it was baked, still skinned. A fragment always comes so.
} sunder_mesh_options;

SUNDER_API sunder_status sunder_mesh_options_defaults(sunder_mesh_options* out);

/// Its pointers live until the mesh is next filled. Each channel has `vertex_count` elements.
typedef struct sunder_mesh_data {
    uint32_t size;
    sunder_vec3 origin;  ///< In model space. A fragment's or an island's is its centre of mass; a batch's is fixed.
    /// Equal for equal meshes, from any body or bake, so that GPU buffers can be shared. In an assembly, meshes with
    /// equal keys may have different origins.
    uint64_t key;
    uint32_t vertex_count;
    uint32_t index_count;
    uint32_t uv_set_count;         ///< As many as any part has, and at least one.
    uint32_t color_set_count;      ///< As many as any part has.
    const sunder_vec3* positions;  ///< Relative to `origin`.
    const sunder_vec3* normals;
    const sunder_vec4* tangents;
    const sunder_vec2* const* uv_sets;
    const sunder_vec4* const* color_sets;
    const sunder_joints* joints;  ///< Null unless some part has joints.
    const sunder_vec4* weights;   ///< Likewise.
    const uint32_t* indices;      ///< Three to a triangle, counter-clockwise from outside.
} sunder_mesh_data;

/// One draw. Its indices stay within its own run of vertices, but count from the mesh's first vertex.
typedef struct sunder_primitive {
    uint32_t size;
    sunder_surface surface;
    uint32_t slot;  ///< The part's `slot` for skin and sheet, its `interior_slot` for cut and patch.
    uint32_t first_index;
    uint32_t index_count;
    uint32_t first_vertex;
    uint32_t vertex_count;
    /// The channels that mean something here. The others hold filler: some tangent, zero UVs, white.
    sunder_bool has_tangents;
    uint32_t uv_set_count;
    uint32_t color_set_count;
} sunder_primitive;

/// Where a drawn vertex lies in the source, for carrying channels that Sunder does not know.
typedef struct sunder_vertex_source {
    uint32_t size;
    uint32_t part;        ///< An index into the parts that were baked.
    uint32_t triangle;    ///< Within that part; `SUNDER_NONE` on cut faces and patches.
    sunder_vec3 weights;  ///< Of the triangle's three corners, in the source's order.
    uint64_t tag;         ///< That part's tag.
} sunder_vertex_source;

typedef struct sunder_mesh_audit {
    uint32_t size;
    sunder_bool closed;        ///< Skin, cut and patch together are watertight.
    uint32_t open_skin_edges;  ///< Edges that the skin alone leaves open.
    float volume;              ///< What skin, cut and patch enclose.
    float area;                ///< Of all that is drawn.
} sunder_mesh_audit;

typedef struct sunder_mesh sunder_mesh;

SUNDER_API sunder_status sunder_mesh_create(sunder_mesh** out);
SUNDER_API sunder_status sunder_mesh_destroy(sunder_mesh* mesh);
SUNDER_API sunder_status sunder_mesh_read(const sunder_mesh* mesh, sunder_mesh_data* out);
SUNDER_API sunder_status sunder_mesh_primitives(const sunder_mesh* mesh, sunder_primitive* out, uint32_t capacity,
                                                uint32_t* count);
/// One for each vertex, if the options asked for them.
SUNDER_API sunder_status sunder_mesh_sources(const sunder_mesh* mesh, sunder_vertex_source* out, uint32_t capacity,
                                             uint32_t* count);
SUNDER_API sunder_status sunder_audit_mesh(const sunder_mesh* mesh, sunder_mesh_audit* out);

/// A closed, convex, outward triangle mesh. Its pointers live until the hulls are next filled.
typedef struct sunder_hull {
    uint32_t size;
    sunder_vec3 origin;  ///< In model space: the centre of mass. An island's moves when it changes.
    uint32_t point_count;
    uint32_t index_count;
    const sunder_vec3* points;  ///< Relative to `origin`.
    const uint32_t* indices;
} sunder_hull;

typedef struct sunder_hull_audit {
    uint32_t size;
    sunder_bool watertight;  ///< Every edge is walked equally often in both directions.
    sunder_bool manifold;    ///< No edge is walked twice the same way, and one fan surrounds each vertex.
    sunder_bool sphere;      ///< It is in one piece, and V - E + F = 2.
    float volume;
} sunder_hull_audit;

typedef struct sunder_hulls sunder_hulls;

SUNDER_API sunder_status sunder_hulls_create(sunder_hulls** out);
SUNDER_API sunder_status sunder_hulls_destroy(sunder_hulls* hulls);
SUNDER_API sunder_status sunder_hulls_read(const sunder_hulls* hulls, sunder_hull* out, uint32_t capacity,
                                           uint32_t* count);
SUNDER_API sunder_status sunder_audit_hulls(const sunder_hulls* hulls, sunder_hull_audit* out, uint32_t capacity,
                                            uint32_t* count);

SUNDER_END_C

#endif
