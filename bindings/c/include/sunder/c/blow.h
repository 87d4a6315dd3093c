// Blows: ways to reach bonds, each giving every bond a severity from 0 to 1. They change no geometry.
#ifndef SUNDER_C_BLOW_H
#define SUNDER_C_BLOW_H

#include <sunder/c/base.h>

SUNDER_BEGIN_C

/// Each names the fields that it reads.
typedef uint32_t sunder_blow_kind;
enum {
    /// `at`, `inner`, `outer`. Spreads along bonds from the nearest fragment, so it does not jump a gap.
    SUNDER_BLOW_PROJECTILE = 1,
    /// `from`, `to`, `inner`, `outer`. Reaches the bonds near a segment.
    SUNDER_BLOW_SLASH = 2,
    /// `a`, `b`, `c`. A swept triangle, which severs each bond whose two cells have their centres on either side.
    SUNDER_BLOW_BLADE = 3,
    /// `at`, `inner`, `outer`. Reaches the bonds near a point.
    SUNDER_BLOW_BLAST = 4,
    /// `at`, `direction`, `inner`, `outer`. A blast that a bond feels as far as its normal lies along the direction.
    SUNDER_BLOW_PULL = 5,
    /// `at`, `impulse`, `pieces`. Breaks the island along the modes that `sunder_bake_modes` found.
    SUNDER_BLOW_IMPACT = 6
};

/// Positions are in the island's rest frame or, if it has a pose, in posed space.
typedef struct sunder_blow {
    uint32_t size;
    sunder_blow_kind kind;
    sunder_vec3 at;
    sunder_vec3 from;
    sunder_vec3 to;
    sunder_vec3 direction;  ///< Of any length but zero.
    sunder_vec3 a;
    sunder_vec3 b;
    sunder_vec3 c;
    float inner;      ///< Severity is 1 up to this distance,
    float outer;      ///< and falls evenly to 0 at this one.
    float impulse;    ///< 0 or more, in the modes' own measure.
    uint32_t pieces;  ///< If above 0, the impulse is instead the least that leaves so many, or as many as it can.
} sunder_blow;

typedef uint32_t sunder_scope;
enum {
    SUNDER_SCOPE_ISLAND = 0,  ///< The unbroken bonds of the island that is struck.
    SUNDER_SCOPE_GRAPH = 1    ///< Every bond of the body, broken or not, as if nothing had come loose.
};

typedef struct sunder_strike_options {
    uint32_t size;
    sunder_scope scope;
    float threshold;  ///< 0 to 1. A reached bond at or over this severity gives way, whatever its health.
    /// If set there is no threshold: each bond loses its severity times `amount` from its health.
    sunder_bool has_amount;
    float amount;
    /// The part with this fragment keeps the island's id, unless only others are anchored. With `SUNDER_NONE`, the
    /// heaviest does.
    sunder_fragment_id keeper;
} sunder_strike_options;

SUNDER_API sunder_status sunder_strike_options_defaults(sunder_strike_options* out);

typedef struct sunder_reached {
    uint32_t size;
    sunder_bond_id bond;
    float severity;  ///< Above 0, and at most 1.
} sunder_reached;

/// One entry of a game's own list of what gives way.
typedef struct sunder_bond_damage {
    uint32_t size;
    sunder_bond_id bond;
    float amount;  ///< Taken from its health. 0 or more; FLT_MAX breaks any.
} sunder_bond_damage;

typedef struct sunder_damage_options {
    uint32_t size;
    sunder_fragment_id keeper;  ///< As for a strike.
} sunder_damage_options;

SUNDER_API sunder_status sunder_damage_options_defaults(sunder_damage_options* out);

SUNDER_END_C

#endif
