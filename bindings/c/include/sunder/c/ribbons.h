// The strands that flying pieces leave behind them: a point for each tick, which thins to nothing in 0.9 s.
#ifndef SUNDER_C_RIBBONS_H
#define SUNDER_C_RIBBONS_H

#include <sunder/c/base.h>
#include <sunder/c/spatter.h>

SUNDER_BEGIN_C

/// No id is used twice. Calls do nothing with `SUNDER_NONE`, or with a ribbon that has stopped.
typedef uint32_t sunder_ribbon_id;

typedef struct sunder_ribbon_vertex {
    sunder_vec3 position;
    sunder_vec3 normal;  ///< A unit vector, which leans outward so that a flat strand is lit as a round one.
    sunder_vec3 color;
} sunder_ribbon_vertex;

typedef struct sunder_ribbons sunder_ribbons;

SUNDER_API sunder_status sunder_ribbons_create(const sunder_blood_options* options, sunder_ribbons** out);
SUNDER_API sunder_status sunder_ribbons_destroy(sunder_ribbons* ribbons);

/// A width of 0.03 suits a limb. The id is `SUNDER_NONE` at the cap, or with the fluid off.
SUNDER_API sunder_status sunder_ribbons_start(sunder_ribbons* ribbons, const sunder_vec3* at, float width,
                                              sunder_ribbon_id* out);
/// Says where the piece is now.
SUNDER_API sunder_status sunder_ribbons_move(sunder_ribbons* ribbons, sunder_ribbon_id ribbon, const sunder_vec3* to);
/// Call it when the piece lands. Its slot is free at once, and what it has left thins away.
SUNDER_API sunder_status sunder_ribbons_stop(sunder_ribbons* ribbons, sunder_ribbon_id ribbon);
/// One tick: points age, and each running ribbon leaves a new one.
SUNDER_API sunder_status sunder_ribbons_step(sunder_ribbons* ribbons);
SUNDER_API sunder_status sunder_ribbons_clear(sunder_ribbons* ribbons);

SUNDER_API sunder_status sunder_ribbons_running(const sunder_ribbons* ribbons, uint32_t* out);
/// Every ribbon, as one list of triangles that face `eye`. It lives until the next call of this.
SUNDER_API sunder_status sunder_ribbons_vertices(sunder_ribbons* ribbons, const sunder_vec3* eye,
                                                 const sunder_ribbon_vertex** vertices, uint32_t* count);

SUNDER_END_C

#endif
