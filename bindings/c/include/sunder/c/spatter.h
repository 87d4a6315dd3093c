// From a wound to its drops, stains and feel. These are pure functions. Time is whole ticks, and lengths are metres.
#ifndef SUNDER_C_SPATTER_H
#define SUNDER_C_SPATTER_H

#include <sunder/c/base.h>
#include <sunder/c/outcome.h>
#include <sunder/c/services.h>

SUNDER_BEGIN_C

/// An option outside its range counts as the nearest end of it, and one that is not a number as its default.
typedef struct sunder_blood_options {
    uint32_t size;
    uint32_t tick_rate;    ///< 1 to 1,000. Ticks in a second.
    float speed_scale;     ///< 0.001 to 100. At 1, drops leave at 8 to 40 m/s.
    float gravity;         ///< 0 to 1,000, in m/s^2.
    sunder_vec3 up;        ///< Against gravity, of any length. Zero means +y.
    float longest_flight;  ///< 0 to 60 seconds. A drop that has not landed by then is dropped.
    float amount;          ///< 0 to 100. Multiplies the count of a wound's drops.
    float stain_scale;     ///< 0.001 to 100. Multiplies the radius of a drop's stain.
    float bpm;             ///< 1 to 600. Heartbeats in a minute.
    sunder_vec3 color;     ///< Linear RGB, for whoever draws the fluid.
    sunder_bool fluid;     ///< If 0, wounds still open and clot, but make no drops.

    // Each is from 1 to a million.
    uint32_t max_wounds;   ///< Past it, the oldest wound stops bleeding.
    uint32_t max_stains;   ///< Past it, the oldest stain is overwritten. Its blood stays in its pool.
    uint32_t max_pools;    ///< Past it, new blood goes to the nearest pool.
    uint32_t max_ribbons;  ///< Past it, a new piece gets no ribbon.

    const sunder_allocator* allocator;  ///< It may be null.
} sunder_blood_options;

SUNDER_API sunder_status sunder_blood_options_defaults(sunder_blood_options* out);
/// The speeds that were measured for gunshots, with full-sized stains. Its fastest drops carry over 150 m.
SUNDER_API sunder_status sunder_blood_options_measured(sunder_blood_options* out);

/// The drops that leave a wound at one beat. With the options it is all that a shader needs to fly them.
typedef struct sunder_spray {
    uint32_t size;
    sunder_vec3 at;
    sunder_vec3 normal;  ///< A unit vector. Drops leave within 32 degrees of it.
    uint32_t seed;
    uint32_t count;  ///< At most 512.
    uint32_t tick;   ///< When they leave.
    uint32_t pulse;  ///< 0 as the wound opens, and one more at each beat.
    sunder_wound_kind kind;
} sunder_spray;

/// As it leaves the spray. The small ones are the fast ones.
typedef struct sunder_drop {
    uint32_t size;
    sunder_vec3 velocity;
    float diameter;
} sunder_drop;

/// An ellipse with the area of a circle of `radius`.
typedef struct sunder_stain {
    uint32_t size;
    sunder_vec3 at;
    sunder_vec3 normal;  ///< A unit vector out of the surface.
    sunder_vec3 along;   ///< A unit vector in the surface: the way that the drop was going.
    float radius;
    float aspect;   ///< Width over length, from 0.02 to 1.
    uint32_t tick;  ///< When it lands, and so appears.
    uint32_t seed;  ///< For `sunder_splat_image`.
} sunder_stain;

/// What drops can land on. A drop that meets neither leaves no stain. Normals are out of the surface; zero means up.
typedef struct sunder_level {
    uint32_t size;
    sunder_bool has_floor;  ///< An endless plane, solved for many drops at a time.
    sunder_vec3 floor_point;
    sunder_vec3 floor_normal;
    /// Optional, so that drops land on walls and tables: whether a segment meets your level, and where it first does.
    sunder_bool (*cast_ray)(void* context, const sunder_vec3* from, const sunder_vec3* to, sunder_vec3* at,
                            sunder_vec3* normal);
    void* context;
} sunder_level;

SUNDER_API sunder_status sunder_spray_from(const sunder_wound* wound, uint32_t tick, uint32_t pulse,
                                           const sunder_blood_options* options, sunder_spray* out);
/// Its drops, in order.
SUNDER_API sunder_status sunder_spray_drops(const sunder_spray* spray, const sunder_blood_options* options,
                                            sunder_drop* out, uint32_t capacity, uint32_t* count);
/// A stain for each drop that lands, in the drops' order.
SUNDER_API sunder_status sunder_spray_land(const sunder_spray* spray, const sunder_level* level,
                                           const sunder_blood_options* options, sunder_stain* out, uint32_t capacity,
                                           uint32_t* count);
/// What a plug becomes where it lands: a round stain of 1.9 times the cube root of its volume in radius.
SUNDER_API sunder_status sunder_plug_stain(float volume, const sunder_vec3* at, const sunder_vec3* normal,
                                           uint32_t tick, const sunder_blood_options* options, sunder_stain* out);
/// `side` rows of `side` bytes, `side` being at most 4,096: how thick a splat lies, with 0 for dry. The image spans
/// twice a stain's length and width, and its rows run `along` the stain.
SUNDER_API sunder_status sunder_splat_image(uint32_t seed, uint32_t side, uint8_t* out, uint32_t capacity,
                                            uint32_t* count);

typedef struct sunder_bleeding {
    uint32_t size;
    float flow;      ///< 1 for 3.5 seconds. It then falls evenly, to exactly 0 at 6 seconds.
    uint32_t pulse;  ///< On the tick of a beat, its number: spray the wound. Otherwise `SUNDER_NONE`.
} sunder_bleeding;

/// `age` is the ticks since the wound opened.
SUNDER_API sunder_status sunder_bleeding_at(uint32_t age, const sunder_blood_options* options, sunder_bleeding* out);

/// Numbers that make a hit felt, for you to apply.
typedef struct sunder_feel {
    uint32_t size;
    float trauma;       ///< 0 to 1.
    uint32_t hit_stop;  ///< Ticks for which to hold the action still.
    sunder_vec3 shake;  ///< Add it to the camera's position. From an age of 11 on, it is zero.
} sunder_feel;

SUNDER_API sunder_status sunder_feel_of(const sunder_wound* wound, uint32_t age, const sunder_blood_options* options,
                                        sunder_feel* out);

SUNDER_END_C

#endif
