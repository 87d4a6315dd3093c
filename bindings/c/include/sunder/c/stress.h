// Structural stress: what weight and other loads do to the bonds of a body's anchored islands.
// Quantities are in metres, newtons and pascals, and positions are in model space.
#ifndef SUNDER_C_STRESS_H
#define SUNDER_C_STRESS_H

#include <sunder/c/base.h>

SUNDER_BEGIN_C

/// A force of your own, such as the weight of what lies on a floor. It acts on the fragment that is nearest to `at`,
/// if that is within a metre and in an anchored island.
typedef struct sunder_load {
    uint32_t size;
    sunder_vec3 at;
    sunder_vec3 force;
} sunder_load;

typedef struct sunder_stress_options {
    uint32_t size;
    sunder_bool has_gravity;  ///< If not, the gravity is the asset's.
    sunder_vec3 gravity;
    uint32_t load_count;
    const sunder_load* loads;
} sunder_stress_options;

SUNDER_API sunder_status sunder_stress_options_defaults(sunder_stress_options* out);

/// As an amount of work, all that it takes.
#define SUNDER_UNLIMITED_WORK 0xFFFFFFFFFFFFFFFFU

typedef struct sunder_settle_options {
    uint32_t size;
    sunder_bool has_gravity;  ///< If not, the gravity is the asset's.
    sunder_vec3 gravity;
    uint32_t load_count;
    const sunder_load* loads;
    /// The call returns once it has done this much work, which is above 0, and the next one goes on from there. A unit
    /// takes about a microsecond on a desktop CPU. It is counted and not timed, so it is the same on every platform.
    uint64_t work;
    float strained_use;  ///< 0 or more. `sunder_outcome_strained` lists the bonds with at least this use.
} sunder_settle_options;

SUNDER_API sunder_status sunder_settle_options_defaults(sunder_settle_options* out);

/// The worst stresses anywhere on one bond, or on the face by which an anchor holds a fragment. None is negative.
typedef struct sunder_bond_stress {
    uint32_t size;
    sunder_bond_id bond;  ///< `SUNDER_NONE` for an anchor.
    sunder_fragment_id a;
    sunder_fragment_id b;  ///< `SUNDER_NONE` for an anchor.
    sunder_vec3 at;        ///< Its centroid.
    float tension;
    float compression;
    float shear;
    float use;  ///< The fraction of its strength that they take. It gives way from 1.
    /// How many times stronger than its material the rest margin has made it: 1 or more. `use` times this is the
    /// fraction of its strength as authored.
    float strengthening;
} sunder_bond_stress;

SUNDER_END_C

#endif
