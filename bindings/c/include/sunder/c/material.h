// What a part is made of, and presets for nine materials. Quantities are in metres, kilograms, joules and pascals.
#ifndef SUNDER_C_MATERIAL_H
#define SUNDER_C_MATERIAL_H

#include <sunder/c/base.h>

SUNDER_BEGIN_C

typedef uint32_t sunder_preset;
enum {
    SUNDER_PRESET_NONE = 0,
    SUNDER_PRESET_STONE = 1,    ///< Blocky chunks with rough faces.
    SUNDER_PRESET_WOOD = 2,     ///< Long splinters along the grain.
    SUNDER_PRESET_GLASS = 3,    ///< Pointed shards of very unequal size, with clean faces.
    SUNDER_PRESET_FLESH = 4,    ///< Rounded, torn lumps that bleed.
    SUNDER_PRESET_BRICK = 5,    ///< Masonry, which is as weak as its joints.
    SUNDER_PRESET_PLASTER = 6,  ///< Soft, light and crumbling.
    SUNDER_PRESET_CLAY = 7,     ///< Fired pottery, which breaks into pointed shards.
    SUNDER_PRESET_METAL = 8,    ///< Mild steel.
    SUNDER_PRESET_BONE = 9      ///< Strong, with a grain along its length.
};

typedef uint32_t sunder_pattern;
enum {
    SUNDER_PATTERN_PLANES = 0,   ///< One plane after another, so that every coarser frontier exists too.
    SUNDER_PATTERN_VORONOI = 1,  ///< The cells of `pieces` sites, in one step.
    SUNDER_PATTERN_BRICK = 2     ///< Along the joints of courses of `brick_size`.
};

/// The texture of cut faces. See interior.h.
typedef uint32_t sunder_interior;
enum {
    SUNDER_INTERIOR_STONE = 0,
    SUNDER_INTERIOR_WOOD = 1,
    SUNDER_INTERIOR_GLASS = 2,
    SUNDER_INTERIOR_FLESH = 3,
    SUNDER_INTERIOR_BRICK = 4,
    SUNDER_INTERIOR_PLASTER = 5,
    SUNDER_INTERIOR_CLAY = 6,
    SUNDER_INTERIOR_METAL = 7,
    SUNDER_INTERIOR_BONE = 8
};

/// What a bullet leaves.
typedef uint32_t sunder_bullet_hole;
enum {
    SUNDER_BULLET_HOLE_CRATER = 0,     ///< A chipped crater, and a wider one where it comes out.
    SUNDER_BULLET_HOLE_SPLINTERS = 1,  ///< A narrow hole, with splinters torn out along the grain.
    SUNDER_BULLET_HOLE_CRACKS = 2,     ///< A hole with radial cracks. What later cracks cut off falls out.
    SUNDER_BULLET_HOLE_CLEAN = 3,      ///< A round hole as wide as the bullet.
    SUNDER_BULLET_HOLE_TORN = 4        ///< A small entry and a wide, ragged exit.
};

/// No fragment holds two materials, unless it is kept whole. If every field from `stiffness` to `bullet_hole` is 0, or
/// the struct is too old to have them, they are those of the preset with this density and toughness, or else stone's.
typedef struct sunder_material {
    uint32_t size;
    float density;               ///< Mass per unit of volume: kg/m^3 for a model in metres. Above 0.
    float toughness;             ///< A bond's health per unit of its area. Above 0.
    float grain;                 ///< 0 to 1. How strongly fragments run along the grain, as splinters do.
    sunder_vec3 grain_axis;      ///< Zero means along the length of each shell.
    sunder_vec3 interior_color;  ///< Linear RGB of cut faces, for whoever draws them.
    sunder_bool bleeds;

    float stiffness;               ///< 1 to 1e15. Young's modulus.
    float tension;                 ///< 1 to 1e15. The stress that pulls it apart; with a grain, along that.
    float compression;             ///< 1 to 1e15. The stress that crushes it.
    float shear;                   ///< 1 to 1e15, or 0 for 1.5 times `tension`.
    float hardness;                ///< 1 to 1e15. The joules that a bullet spends on each cubic metre in its way.
    float fracture_energy;         ///< 1e-3 to 1e12. The joules that a square metre of new crack takes.
    float tension_across;          ///< To pull the fibres of a grain apart. With 0, or no grain, it is `tension`.
    float fracture_energy_across;  ///< Likewise.
    sunder_bullet_hole bullet_hole;

    /// If set, the fields below say how it is broken up and drawn, in place of those of `sunder_bake_options` that have
    /// the same names. It is always set in a material that an asset, a body or an outcome gives.
    sunder_bool has_style;
    sunder_pattern pattern;
    uint32_t pieces;  ///< Of this material. With 0, and no `piece_size`, it shares the options' `pieces`.
    float piece_size;
    float plane_jitter;
    float size_spread;
    float weak_axis;
    float sharpness;
    float thickness;
    float relief;
    float soften;
    float ejecta_soften;
    float roughness;
    float hollow;
    sunder_vec3 brick_size;
    sunder_vec3 brick_origin;

    /// It counts whether or not there is a style. In a struct too old to have it, it is that of the preset that it is
    /// most like.
    sunder_interior interior;
} sunder_material;

/// It has no style. `sunder_material_of` gives one that has.
SUNDER_API sunder_status sunder_material_defaults(sunder_preset preset, sunder_material* out);

SUNDER_END_C

#endif
