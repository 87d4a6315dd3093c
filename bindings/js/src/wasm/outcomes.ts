// Copies outcomes out of the C API, and remembers which copy each of its buffers still stands for.
import { isObject, refuseAs } from '../checks.js';
import { SunderError } from '../error.js';
import type { Hit } from '../fragment.js';
import type { Changes, Outcome, Plug } from '../outcome.js';
import { blank } from './arguments.js';
import { readHulls, readMesh } from './geometry.js';
import * as layouts from './layouts.js';
import { ask, askList, copyBytes, readAll, withBuffer } from './results.js';
import { call, scoped } from './runtime.js';
import { pointer, type Type, u32 } from './types.js';

export function hitOrNull(hit: ReturnType<typeof layouts.hit.read>): Hit | null {
  return hit.fragment === null ? null : { ...hit, fragment: hit.fragment };
}

type ChangesCall = 'sunder_outcome_fragments' | 'sunder_outcome_bonds' | 'sunder_outcome_islands';

function readChanges<T>(type: Type<T>, name: ChangesCall, handle: number): Changes<T> {
  const [created, changed, retired] = layouts.change.names.map((_, change) => askList(type, name, handle, change));
  return { created, changed, retired };
}

export function readEjecta(handle: number): Plug[] {
  return askList(layouts.plug, 'sunder_outcome_ejecta', handle).map((plug, index) =>
    withBuffer('mesh', (mesh) =>
      withBuffer('hulls', (hulls) => {
        const material = ask(layouts.material, 'sunder_outcome_plug', handle, index, mesh, hulls);
        return { ...plug, material, mesh: readMesh(mesh), cell: readHulls(hulls)[0] };
      }),
    ),
  );
}

function readOpenings(handle: number): Pick<Outcome, 'entry' | 'exit'> {
  return scoped(() => {
    const entry = blank(layouts.hit);
    const exit = blank(layouts.hit);
    call('sunder_outcome_openings', handle, entry, exit);
    return { entry: hitOrNull(layouts.hit.read(entry)), exit: hitOrNull(layouts.hit.read(exit)) };
  });
}

function readOutcome(handle: number): Outcome {
  const data = ask(layouts.outcomeData, 'sunder_outcome_read', handle);
  return {
    reached: data.reached,
    gaveWay: data.gaveWay,
    broken: askList(layouts.bond, 'sunder_outcome_broken', handle),
    fragments: readChanges(layouts.fragmentChange, 'sunder_outcome_fragments', handle),
    bonds: readChanges(u32, 'sunder_outcome_bonds', handle),
    islands: readChanges(layouts.island, 'sunder_outcome_islands', handle),
    detached: readAll(u32, data.detached, data.detachedCount),
    ejecta: readEjecta(handle),
    ...readOpenings(handle),
    wallArea: data.wallArea,
    wounds: askList(layouts.wound, 'sunder_outcome_wounds', handle),
    edit: copyBytes(data.edit, data.editSize),
  };
}

const buffers = new WeakMap<object, OutcomeBuffer>();

/** A body's one `sunder_outcome`. Callers get copies, and so have nothing to free. */
export class OutcomeBuffer {
  #handle = 0;
  #latest: Outcome | null = null;

  /** `change` makes the call that fills the handle. */
  fill(change: (handle: number) => void): Outcome {
    if (this.#handle === 0) this.#handle = ask(pointer, 'sunder_outcome_create');
    this.#latest = null;
    change(this.#handle);
    this.#latest = readOutcome(this.#handle);
    buffers.set(this.#latest, this);
    return this.#latest;
  }

  isLatest(outcome: Outcome): boolean {
    return this.#latest !== null && this.#latest === outcome;
  }

  dispose(): void {
    call('sunder_outcome_destroy', this.#handle);
    this.#handle = 0;
    this.#latest = null;
  }

  /** For the calls that take an outcome. */
  static handleOf(outcome: Outcome): number {
    const buffer = isObject(outcome) ? buffers.get(outcome) : undefined;
    if (!buffer) refuseAs('outcome', 'one that a body gave', outcome);
    if (buffer.#latest !== outcome) {
      throw new SunderError('disposed', 'the outcome is too old: follow each before the next change to its body');
    }
    return buffer.#handle;
  }
}
