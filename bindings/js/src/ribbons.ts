import { checkNumber, checkWhole } from './checks.js';
import { Resource } from './resource.js';
import type { BloodOptions } from './spatter.js';
import type { Vec3Like } from './vector.js';
import { put } from './wasm/arguments.js';
import { none } from './wasm/calls.js';
import { putBloodOptions } from './wasm/effects.js';
import { Handle } from './wasm/handle.js';
import * as layouts from './wasm/layouts.js';
import { ask, askView, copyFloats } from './wasm/results.js';
import { call, scoped } from './wasm/runtime.js';
import { idOrNull, pointer, u32, vec3 } from './wasm/types.js';

/** No id is used twice. Calls do nothing with null, or with a ribbon that has stopped. */
export type RibbonId = number & { readonly idOf?: 'ribbon' };

function ribbonId(ribbon: RibbonId | null): number {
  return ribbon === null ? none : checkWhole(ribbon, 'ribbon');
}

/** The strands that flying pieces leave behind them: a point for each tick, which thins to nothing in 0.9 s. */
export class Ribbons extends Resource {
  readonly #handle: Handle;

  constructor(options: BloodOptions = {}) {
    super();
    this.#handle = new Handle('ribbons', scoped(() => ask(pointer, 'sunder_ribbons_create', putBloodOptions(options))));
  }

  dispose(): void {
    this.#handle.destroy();
  }

  /** How many have started and not stopped. */
  get running(): number {
    return ask(u32, 'sunder_ribbons_running', this.#handle.token);
  }

  /** The default width suits a limb, in metres. Gives null at `maxRibbons`, or with the fluid off. */
  start(at: Vec3Like, width = 0.03): RibbonId | null {
    return scoped(() =>
      ask(idOrNull, 'sunder_ribbons_start', this.#handle.token, put(vec3, at, 'at'), checkNumber(width, 'width')));
  }

  /** Says where the piece is now. */
  move(ribbon: RibbonId | null, to: Vec3Like): void {
    scoped(() => call('sunder_ribbons_move', this.#handle.token, ribbonId(ribbon), put(vec3, to, 'to')));
  }

  /** Call it when the piece lands. Its slot is free at once, and what it has left thins away. */
  stop(ribbon: RibbonId | null): void {
    call('sunder_ribbons_stop', this.#handle.token, ribbonId(ribbon));
  }

  /** One tick: points age, and each running ribbon leaves a new one. */
  step(): void {
    call('sunder_ribbons_step', this.#handle.token);
  }

  clear(): void {
    call('sunder_ribbons_clear', this.#handle.token);
  }

  /** Every ribbon as one list of triangles that face `eye`, with nine numbers a vertex: position, normal, colour. */
  vertices(eye: Vec3Like): Float32Array {
    const [first, count] = scoped(() => askView('sunder_ribbons_vertices', this.#handle.token, put(vec3, eye, 'eye')));
    return copyFloats(first, (count * layouts.ribbonVertex.size) / 4);
  }
}
