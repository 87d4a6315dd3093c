// Fracture modes: the few ways in which a graph of cells wants to come apart.
#ifndef SUNDER_C_MODES_H
#define SUNDER_C_MODES_H

#include <sunder/c/base.h>
#include <sunder/c/services.h>

SUNDER_BEGIN_C

/// Where two cells meet. Faces between the same two count as one, of their summed area.
typedef struct sunder_cell_face {
    uint32_t size;
    uint32_t a;
    uint32_t b;
    float area;  ///< Above 0.
} sunder_cell_face;

/// Its pointers live as long as the modes do.
typedef struct sunder_mode {
    uint32_t size;
    float energy;  ///< The lower, the weaker the fault.
    uint32_t cell_count;
    const float* values;  ///< One for each cell, and equal over whole regions.
    const float* drive;   ///< How strongly an impact on each cell drives the mode.
} sunder_mode;

typedef struct sunder_graph_mode_options {
    uint32_t size;
    uint32_t count;  ///< 1 to 256.
    float blur;      ///< Above 0, in mass per area: how far an impact spreads from its cell.
} sunder_graph_mode_options;

SUNDER_API sunder_status sunder_graph_mode_options_defaults(sunder_graph_mode_options* out);

typedef struct sunder_modes sunder_modes;

/// The weakest modes of any graph of up to 100,000 cells. For an asset, use `sunder_bake_modes`.
SUNDER_API sunder_status sunder_find_modes(const float* masses, uint32_t cell_count, const sunder_cell_face* faces,
                                           uint32_t face_count, const sunder_graph_mode_options* options,
                                           const sunder_services* services, sunder_modes** out);
SUNDER_API sunder_status sunder_modes_destroy(sunder_modes* modes);

/// By ascending energy.
SUNDER_API sunder_status sunder_modes_read(const sunder_modes* modes, sunder_mode* out, uint32_t capacity,
                                           uint32_t* count);
SUNDER_API sunder_status sunder_modes_faces(const sunder_modes* modes, sunder_cell_face* out, uint32_t capacity,
                                            uint32_t* count);

/// How far an impact on `cell` moves each cell.
SUNDER_API sunder_status sunder_modes_respond(const sunder_modes* modes, uint32_t cell, float impulse, float* out,
                                              uint32_t capacity, uint32_t* count);
/// The group that it leaves each cell in. Groups are numbered from 0, by their lowest cell.
SUNDER_API sunder_status sunder_modes_partition(const sunder_modes* modes, uint32_t cell, float impulse, uint32_t* out,
                                                uint32_t capacity, uint32_t* count);
/// The least impulse that leaves at least so many groups. Fails if none does, and says how many there can be.
SUNDER_API sunder_status sunder_modes_least_impulse(const sunder_modes* modes, uint32_t cell, uint32_t pieces,
                                                    float* out);

SUNDER_END_C

#endif
