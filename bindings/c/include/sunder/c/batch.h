// Batches: the meshes that a game draws an island with, so that a shot makes and uploads only what it changed.
#ifndef SUNDER_C_BATCH_H
#define SUNDER_C_BATCH_H

#include <sunder/c/base.h>

SUNDER_BEGIN_C

/// Neighbouring fragments of one island, drawn as one mesh. Together, an island's batches are its visible surface, with
/// no cracks between them. Bodies in the same state have the same batches. An id that was retired may come back.
/// In an assembly, a batch has fragments of one module only.
typedef struct sunder_batch_id {
    sunder_island_id island;
    uint32_t region;  ///< Tells the island's batches apart.
} sunder_batch_id;

/// A batch is one fragment, or has no more triangles than this. Open cut faces that are not flat add to that.
#define SUNDER_MAX_BATCH_TRIANGLES 4096U

SUNDER_END_C

#endif
