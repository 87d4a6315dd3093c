// Bullet marks, in a ring that takes its memory when it is made.
#ifndef SUNDER_C_DECALS_H
#define SUNDER_C_DECALS_H

#include <sunder/c/base.h>
#include <sunder/c/fragment.h>
#include <sunder/c/outcome.h>
#include <sunder/c/services.h>

SUNDER_BEGIN_C

// Qt defines `slots` as a macro.
#pragma push_macro("slots")
#undef slots

/// An option outside its range counts as the nearest end of it, and one that is not a number as its default.
typedef struct sunder_decal_options {
    uint32_t size;
    uint32_t slots;           ///< 1 to 65,536. When all are taken, a new mark overwrites the oldest.
    uint32_t mark_triangles;  ///< 6 to 1,024. A clipped mark that would need more is made smaller until it fits.
    float fade;               ///< 0.001 to a million. The seconds in which a mark's centre turns white.
    float lift;               ///< 0 to 1. How far a mark stands off its surface, so that it cannot z-fight.
    sunder_vec3 color;        ///< 0 to 1. Linear RGB of a fresh mark's centre.
    const sunder_allocator* allocator;  ///< It may be null.
} sunder_decal_options;

#pragma pop_macro("slots")

SUNDER_API sunder_status sunder_decal_options_defaults(sunder_decal_options* out);

/// A bullet meeting one thing. Positions are in the world or, on a body, in the island's rest frame.
typedef struct sunder_shot {
    uint32_t size;
    float radius;  ///< Above 0.
    /// Unless it is null, the shot is taken once, however often it is added. Your own, ascending from one shot to the
    /// next, though they may come up to 1,024 out of order.
    const uint64_t* number;
    const sunder_hit* entry;  ///< A face gets no mark if it is null, or if its normal is zero.
    const sunder_hit* exit;   ///< Where a bullet that went through came out.
    const double* time;       ///< When it hit, by your clock. If null, the time of the frame.

    // If there are triangles here, marks are clipped to them, and hang over no edge.
    sunder_view positions;  ///< Three floats each, relative to `origin`.
    sunder_index_view indices;
    uint32_t vertex_count;
    sunder_vec3 origin;

    // These are for a shot on a body, whose marks follow their fragments.
    uint64_t body;                       ///< Your own number for it.
    const sunder_matrix* rest_to_world;  ///< Where the island is now. Null means at rest.
    /// If the island has a pose, its matrices. The hits and the triangles are then in posed space.
    const sunder_matrix* pose;
    uint32_t joint_count;
    sunder_island_id island;
} sunder_shot;

SUNDER_API sunder_status sunder_shot_defaults(sunder_shot* out);

typedef struct sunder_decal_vertex {
    sunder_vec3 position;  ///< In the world.
    sunder_vec3 color;     ///< Multiply it into what is behind: blend with DST_COLOR and ZERO.
} sunder_decal_vertex;

typedef struct sunder_decals sunder_decals;

SUNDER_API sunder_status sunder_decals_create(const sunder_decal_options* options, sunder_decals** out);
SUNDER_API sunder_status sunder_decals_destroy(sunder_decals* decals);

/// Starts a frame, at your clock in seconds. The ring empties if the round is another, or the clock has run backwards.
SUNDER_API sunder_status sunder_decals_set_clock(sunder_decals* decals, double time, uint32_t round);
/// It makes no marks for a number that it has seen, or a shot from an earlier round. `marks` may be null.
SUNDER_API sunder_status sunder_decals_add(sunder_decals* decals, const sunder_shot* shot, uint32_t* marks);

// These keep marks on bodies, as the calls of `sunder_blood` do for wounds.
SUNDER_API sunder_status sunder_decals_follow(sunder_decals* decals, uint64_t body, const sunder_outcome* outcome);
SUNDER_API sunder_status sunder_decals_place(sunder_decals* decals, uint64_t body, sunder_island_id island,
                                             const sunder_matrix* rest_to_world);
SUNDER_API sunder_status sunder_decals_pose(sunder_decals* decals, uint64_t body, sunder_island_id island,
                                            const sunder_matrix* joints, uint32_t count);
SUNDER_API sunder_status sunder_decals_forget(sunder_decals* decals, uint64_t body);

/// Every mark that still shows, as one list of triangles, counter-clockwise from outside. It lives until the next call
/// of this.
SUNDER_API sunder_status sunder_decals_vertices(sunder_decals* decals, const sunder_decal_vertex** vertices,
                                                uint32_t* count);
/// How many marks that is.
SUNDER_API sunder_status sunder_decals_count(const sunder_decals* decals, uint32_t* out);

SUNDER_END_C

#endif
