// Batches: the meshes that a game draws an island with, so that a shot makes and uploads only what it changed.
import type { IslandId } from './fragment.js';

/**
 * Neighbouring fragments of one island, drawn as one mesh of a few thousand triangles. Together, an island's batches
 * are its visible surface, with no cracks between them. Bodies in the same state have the same batches. An id that was
 * retired may come back. In an assembly, a batch has fragments of one module only.
 */
export interface BatchId {
  island: IslandId;
  /** Tells the island's batches apart. */
  region: number;
}
