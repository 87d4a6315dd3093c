// Copies ejecta out of the C API, and holds them there until somebody wants their plugs.
import type { Plug, PlugSummary } from '../outcome.js';
import { readHulls, readMesh } from './geometry.js';
import * as layouts from './layouts.js';
import { plainMaterial } from './material.js';
import { ask, askList, withBuffer } from './results.js';
import { call } from './runtime.js';
import { pointer } from './types.js';

export function readPlugSummaries(outcome: number): PlugSummary[] {
  return askList(layouts.plug, 'sunder_outcome_plug_summaries', outcome).map((summary, index) => ({
    ...summary,
    material: ask(plainMaterial, 'sunder_outcome_summary_material', outcome, index),
  }));
}

export function readPlugs(outcome: number): Plug[] {
  return askList(layouts.plug, 'sunder_outcome_ejecta', outcome).map((plug, index) =>
    withBuffer('mesh', (mesh) =>
      withBuffer('hulls', (hulls) => {
        const material = ask(plainMaterial, 'sunder_outcome_plug', outcome, index, mesh, hulls);
        return { ...plug, material, mesh: readMesh(mesh), cell: readHulls(hulls)[0] };
      }),
    ),
  );
}

/**
 * An outcome's ejecta, in a handle of their own. A caller may keep an outcome for ever and need not dispose of it, so
 * the garbage collector frees the handle if nothing else has.
 */
export class UnreadEjecta {
  static #count = 0;
  static readonly #registry = new FinalizationRegistry((handle: number) => UnreadEjecta.#destroy(handle));
  readonly #handle = ask(pointer, 'sunder_outcome_create');

  constructor(outcome: number) {
    UnreadEjecta.#count++;
    UnreadEjecta.#registry.register(this, this.#handle, this);
    call('sunder_outcome_share_ejecta', outcome, this.#handle);
  }

  /** How many have their handles still. */
  static get count(): number {
    return UnreadEjecta.#count;
  }

  static #destroy(handle: number): void {
    UnreadEjecta.#count--;
    call('sunder_outcome_destroy', handle);
  }

  /** Makes the plugs, and frees the handle. */
  make(): Plug[] {
    const plugs = readPlugs(this.#handle);
    this.discard();
    return plugs;
  }

  discard(): void {
    if (UnreadEjecta.#registry.unregister(this)) UnreadEjecta.#destroy(this.#handle);
  }
}
