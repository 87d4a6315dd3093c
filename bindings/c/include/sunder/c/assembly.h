// Assemblies: one asset made of baked modules, such as a house of walls, floors and columns.
#ifndef SUNDER_C_ASSEMBLY_H
#define SUNDER_C_ASSEMBLY_H

#include <sunder/c/asset.h>
#include <sunder/c/base.h>
#include <sunder/c/fragment.h>
#include <sunder/c/services.h>

SUNDER_BEGIN_C

/// In an assembly.
#define SUNDER_MAX_MODULES 16384U

/// A baked asset, and where it stands. One asset may be placed any number of times.
typedef struct sunder_module {
    uint32_t size;
    uint32_t slot_offset;  ///< Added to each slot, for modules whose materials were numbered apart from each other.
    sunder_asset* asset;
    /// From the asset's model space to the assembly's. It may turn and move, but not scale or mirror.
    sunder_matrix transform;
} sunder_module;

/// A turn by `yaw` degrees about +Y, counter-clockwise from above, and then a move to `at`. Right angles are exact.
SUNDER_API sunder_status sunder_placement(const sunder_vec3* at, float yaw, sunder_matrix* out);

typedef struct sunder_assembly_options {
    uint32_t size;
    uint32_t anchor_count;
    /// Every body of the assembly starts anchored by these. The modules' own anchors do not count.
    const sunder_anchor* anchors;
    float gap;            ///< 0 to 1000. Modules that miss each other by no more than this are still bonded.
    float rest_margin;    ///< As in `sunder_bake_options`.
    sunder_vec3 gravity;  ///< Likewise.
} sunder_assembly_options;

SUNDER_API sunder_status sunder_assembly_options_defaults(sunder_assembly_options* out);

/// One asset, in which modules that touch or overlap are bonded over the area that they share. One that touches nothing
/// is tied to its nearest neighbour. Its fragments are the finest of each module in turn, and are all roots. A module
/// that is itself an assembly stands for its own modules. Attachments and modes are not carried over.
///
/// You may then destroy the modules' handles, but the assembly counts as made with their allocators too. `services` may
/// be null. It fails on no modules, a skinned one, a transform that is not rigid, an option out of range, a limit, or
/// when cancelled.
SUNDER_API sunder_status sunder_assemble(const sunder_module* modules, uint32_t module_count,
                                         const sunder_assembly_options* options, const sunder_services* services,
                                         sunder_asset** out);

/// What an assembly is made of, in the order of its fragments' `instance`. Any other asset has none. Each item that is
/// filled gets a new handle, which you destroy, and which counts as made with the assembly's allocators.
SUNDER_API sunder_status sunder_asset_modules(const sunder_asset* asset, sunder_module* out, uint32_t capacity,
                                              uint32_t* count);

SUNDER_END_C

#endif
