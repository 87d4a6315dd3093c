import type { Level } from '../blood.js';
import { checkFunction, checkKeys, checkPresent } from '../checks.js';
import { put } from './arguments.js';
import * as layouts from './layouts.js';
import { invoke, rayCasters } from './runtime.js';
import { vec3 } from './types.js';

let lastContext = 0;

/** Lets the module call a level's `castRay`. What that throws must not unwind the core, so it is kept until later. */
export class LentLevel {
  readonly #level: Level;
  readonly #context: number = ++lastContext;
  #failure: { error: unknown } | null = null;

  constructor(level: Level) {
    checkKeys(level, 'level', ['floor', 'castRay']);
    if (level.floor !== undefined) checkPresent(level.floor, 'level.floor', ['point']);
    if (level.castRay !== undefined) checkFunction(level.castRay, 'level.castRay');
    this.#level = level;
  }

  /** Gives a `sunder_level`. */
  put(): number {
    const { floor, castRay } = this.#level;
    const fields = {
      hasFloor: floor !== undefined,
      floorPoint: floor?.point,
      floorNormal: floor?.normal,
      castRay: castRay ? invoke('host_ray_caster') : 0,
      context: this.#context,
    };
    return put(layouts.level, fields, 'level');
  }

  /** Runs work that may cast rays. After one throws the rest miss, and the error is thrown at the end. */
  during(work: () => void): void {
    rayCasters.set(this.#context, (from, to, at, normal) => this.#cast(from, to, at, normal));
    try {
      work();
      if (this.#failure) throw this.#failure.error;
    } finally {
      rayCasters.delete(this.#context);
      this.#failure = null;
    }
  }

  #cast(from: number, to: number, at: number, normal: number): boolean {
    if (this.#failure) return false;
    try {
      const met = this.#level.castRay?.(vec3.read(from), vec3.read(to));
      if (!met) return false;
      vec3.write(at, met.point, 'level.castRay().point');
      vec3.write(normal, met.normal ?? [0, 0, 0], 'level.castRay().normal');
      return true;
    } catch (error) {
      this.#failure = { error };
      return false;
    }
  }
}
