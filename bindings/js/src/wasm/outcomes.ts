// Copies outcomes out of the C API, and remembers which copy each of its buffers still stands for.
import { isObject, refuseAs } from '../checks.js';
import { SunderError } from '../error.js';
import type { Hit } from '../fragment.js';
import { withLazy } from '../lazy.js';
import type { Changes, Channel, Outcome } from '../outcome.js';
import { blank } from './arguments.js';
import { readPlugSummaries, UnreadEjecta } from './ejecta.js';
import * as layouts from './layouts.js';
import { ask, askList, copyBytes, readAll } from './results.js';
import { call, scoped } from './runtime.js';
import { f32, pointer, type Type, u32 } from './types.js';

export function hitOrNull(hit: ReturnType<typeof layouts.hit.read>): Hit | null {
  const { fragment, point, normal, joints, weights } = hit;
  return fragment === null ? null : { fragment, point, normal, joints, weights };
}

type ChangesCall = `sunder_outcome_${'fragments' | 'bonds' | 'islands' | 'batches'}`;

function readChanges<T>(type: Type<T>, name: ChangesCall, handle: number): Changes<T> {
  const [created, changed, retired] = layouts.change.names.map((_, change) => askList(type, name, handle, change));
  return { created, changed, retired };
}

function readChannel(handle: number, index: number): Channel {
  return scoped(() => {
    const entry = blank(layouts.hit);
    const exit = blank(layouts.hit);
    const wallArea = ask(f32, 'sunder_outcome_channel', handle, index, entry, exit);
    return { entry: hitOrNull(layouts.hit.read(entry)), exit: hitOrNull(layouts.hit.read(exit)), wallArea };
  });
}

function readOutcome(handle: number): Outcome {
  const data = ask(layouts.outcomeData, 'sunder_outcome_read', handle);
  const channels = Array.from({ length: data.channelCount }, (_, index) => readChannel(handle, index));
  const outcome = {
    reached: data.reached,
    gaveWay: data.gaveWay,
    broken: askList(layouts.bond, 'sunder_outcome_broken', handle),
    fragments: readChanges(layouts.fragmentChange, 'sunder_outcome_fragments', handle),
    bonds: readChanges(u32, 'sunder_outcome_bonds', handle),
    islands: readChanges(layouts.island, 'sunder_outcome_islands', handle),
    batches: readChanges(layouts.batchId, 'sunder_outcome_batches', handle),
    detached: readAll(u32, data.detached, data.detachedCount),
    plugSummaries: readPlugSummaries(handle),
    channels,
    ...(channels.at(0) ?? { entry: null, exit: null, wallArea: 0 }),
    wounds: askList(layouts.wound, 'sunder_outcome_wounds', handle),
    edit: copyBytes(data.edit, data.editSize),
  };
  if (outcome.plugSummaries.length === 0) return { ...outcome, ejecta: [] };
  return withLazy(outcome, 'ejecta', new UnreadEjecta(handle));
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
