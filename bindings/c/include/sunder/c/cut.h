// Live cuts, which change geometry. They replace only the fragments that they cross, and never a kept one.
#ifndef SUNDER_C_CUT_H
#define SUNDER_C_CUT_H

#include <sunder/c/base.h>

SUNDER_BEGIN_C

/// Each names the fields that it reads.
typedef uint32_t sunder_cut_kind;
enum {
    /// `from`, `to`, `radius`, `sides`, `jaggedness`, `flare`, `shatter`, `split`. A bullet's channel, which leaves a
    /// pit if it ends inside. What was in it comes back as ejecta.
    /// In a pose, it goes through the first limb that it meets, and stops short of any other.
    SUNDER_CUT_BORE = 1,
    /// `at`, `normal`, `radius`. A plane that severs what it crosses. Unless the radius is `SUNDER_WHOLE_PLANE`, only a
    /// disc cuts: it severs a section that it covers by half or more, and wears one that it only nicks.
    /// In a pose, it cuts only the limb that `at` is on or nearest.
    SUNDER_CUT_SLICE = 2,
    /// `at`, `radius`, `pieces`, `direction`. Cuts a spider's web around a point, and frees the inner part.
    SUNDER_CUT_BURST = 3
};

/// What a bore leaves of the fragments that it crosses.
typedef uint32_t sunder_split;
enum {
    /// It splits them if it is over a third as wide as the baked fragments that it crosses.
    SUNDER_SPLIT_AUTOMATIC = 0,
    /// Each becomes a ring of convex shards that stay bonded. Their colliders leave the channel open.
    SUNDER_SPLIT_ALWAYS = 1,
    /// Each is replaced by one with a hole in it, which has the same collider. Rays pass through the hole. One with
    /// many holes is halved, and one that has lost a quarter of its matter crumbles into ejecta.
    SUNDER_SPLIT_NEVER = 2
};

/// The most bores that one call takes.
#define SUNDER_MAX_BORES 256U

/// As a slice's radius, and its default: no limit.
#define SUNDER_WHOLE_PLANE 1e30F

/// Positions are in the island's rest frame or, if it has a pose, in posed space.
typedef struct sunder_cut {
    uint32_t size;
    sunder_cut_kind kind;
    sunder_vec3 at;
    sunder_vec3 from;
    sunder_vec3 to;
    sunder_vec3 normal;     ///< Of any length but zero.
    sunder_vec3 direction;  ///< The web lies across it. Zero means square to the nearest surface.
    float radius;           ///< Above 0. A bore's is at `from`, and is at least 1e-5 of the subject's diagonal.
    uint32_t sides;         ///< 3 to 24.
    float jaggedness;       ///< 0 to 1. How far each side may move in toward the axis.
    float flare;            ///< 0 to 100. The channel is this share wider at `to`.
    uint32_t shatter;       ///< 1 to 12. How many pieces each fragment's plug breaks into.
    uint32_t pieces;        ///< 1 to 4,096: about how many cells the web has within `radius`.
    sunder_split split;     ///< The bores of a bake always split.
} sunder_cut;

SUNDER_API sunder_status sunder_cut_defaults(sunder_cut_kind kind, sunder_cut* out);

typedef struct sunder_cut_options {
    uint32_t size;
    sunder_fragment_id keeper;  ///< As for a strike. If the cut replaces it, its heaviest part stands in for it.
} sunder_cut_options;

SUNDER_API sunder_status sunder_cut_options_defaults(sunder_cut_options* out);

SUNDER_END_C

#endif
