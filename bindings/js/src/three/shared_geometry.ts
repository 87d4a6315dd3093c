// The geometries that pieces share until they are damaged, so that copies of a model are built and uploaded once.
import type { BatchGeometry } from './batch_geometry.js';

const byKey = new Map<string, BatchGeometry>();
const uses = new Map<BatchGeometry, { key: string; count: number }>();

/** The one that is in use under this key, or else what `make` gives. Release it in the end. */
export function shareGeometry(key: string, make: () => BatchGeometry): BatchGeometry {
  const shared = byKey.get(key) ?? make();
  byKey.set(key, shared);
  uses.set(shared, { key, count: (uses.get(shared)?.count ?? 0) + 1 });
  return shared;
}

/** Frees a geometry, unless it is shared and another piece still uses it. */
export function releaseGeometry(released: BatchGeometry): void {
  const use = uses.get(released);
  if (use && --use.count > 0) return;
  if (use) byKey.delete(use.key);
  uses.delete(released);
  released.geometry.dispose();
}
