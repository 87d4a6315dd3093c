import { checkNumber, checkWhole } from './checks.js';
import type { IslandId } from './fragment.js';
import type { Outcome, Wound } from './outcome.js';
import { Resource } from './resource.js';
import type { BloodOptions, Spray, Stain, WoundLike } from './spatter.js';
import type { MatrixLike, Pose, Vec3, Vec3Like } from './vector.js';
import { put, putOptional, putPose } from './wasm/arguments.js';
import { putBloodOptions, putStain, putWound } from './wasm/effects.js';
import { Handle } from './wasm/handle.js';
import * as layouts from './wasm/layouts.js';
import { LentLevel } from './wasm/level.js';
import { OutcomeBuffer } from './wasm/outcomes.js';
import { ask, askList } from './wasm/results.js';
import { call, scoped } from './wasm/runtime.js';
import { hash, matrix, pointer, toU64, vec3 } from './wasm/types.js';

/** A `Hit` is one. */
export interface SurfacePoint {
  point: Vec3Like;
  /** Out of the surface. By default, up. */
  normal?: Vec3Like;
}

/** What drops can land on. A drop that meets neither leaves no stain. */
export interface Level {
  /** An endless plane, which is solved for many drops at a time. */
  floor?: SurfacePoint;
  /**
   * Where a segment first meets your walls and tables. `step` calls it about 16 times for each second of a drop's
   * flight. If it throws, the rest of that step's rays miss, and `step` then throws the same.
   */
  castRay?: (from: Vec3, to: Vec3) => SurfacePoint | null | undefined;
}

/** One that has not clotted yet. */
export interface OpenWound {
  body: number;
  /** In the world, where its island now is. */
  wound: Wound;
  /** The tick. */
  opened: number;
  /** 1 for 3.5 seconds. It then falls evenly, to 0 at 6 seconds. */
  flow: number;
}

/** Stains on level ground run together. */
export interface Pool {
  /** Its centre, which never moves. */
  at: Vec3;
  normal: Vec3;
  /** It never shrinks, and grows toward 1.35 times that of a circle of `area`. */
  radius: number;
  /** The sum of its stains'. */
  area: number;
  /** Its first stain's. */
  seed: number;
}

/** Since the start, or the last `clear`. */
export interface BloodTotals {
  wounds: number;
  drops: number;
  /** Those that have landed. */
  stains: number;
}

/**
 * Wounds, bleeding, stains and pools, in metres and whole ticks. Each tick, feed it the outcomes, place the islands,
 * and step it. One serves any number of bodies: `body` is your own whole number for each.
 */
export class Blood extends Resource {
  readonly #handle: Handle;
  readonly #level: LentLevel;

  constructor(level: Level = {}, options: BloodOptions = {}) {
    super();
    this.#level = new LentLevel(level);
    const token = scoped(() => ask(pointer, 'sunder_blood_create', this.#level.put(), putBloodOptions(options)));
    this.#handle = new Handle('blood', token);
  }

  dispose(): void {
    this.#handle.destroy();
  }

  /**
   * Takes every outcome of the body, as each is made. Its wounds open at the next step, and earlier ones go with their
   * fragments. A new island lies where its parent does until it is placed.
   */
  follow(body: number, outcome: Outcome): void {
    call('sunder_blood_follow', this.#handle.token, toU64(body, 'body'), OutcomeBuffer.handleOf(outcome));
  }

  /** Says where an island is; a scale changes its wounds' areas too. */
  place(body: number, island: IslandId, restToWorld: MatrixLike): void {
    const target = [this.#handle.token, toU64(body, 'body'), checkWhole(island, 'island')] as const;
    scoped(() => call('sunder_blood_place', ...target, put(matrix, restToWorld, 'restToWorld')));
  }

  /** Gives an island the matrices of `Body.pose`, which move its wounds before its place does. */
  pose(body: number, island: IslandId, pose: Pose): void {
    const target = [this.#handle.token, toU64(body, 'body'), checkWhole(island, 'island')] as const;
    scoped(() => call('sunder_blood_pose', ...target, ...putPose(pose, 'pose')));
  }

  /** Call it when a body is gone: its wounds close, and the blood that it has lost stays. */
  forget(body: number): void {
    call('sunder_blood_forget', this.#handle.token, toU64(body, 'body'));
  }

  /** A wound of your own, in its island's rest frame, or in the world if it has no island. */
  addWound(body: number, wound: WoundLike): void {
    scoped(() => call('sunder_blood_add_wound', this.#handle.token, toU64(body, 'body'), putWound(wound)));
  }

  /** A stain of your own, such as a plug's. It appears at its tick, but no sooner than the next step. */
  addStain(stain: Stain): void {
    scoped(() => call('sunder_blood_add_stain', this.#handle.token, putStain(stain)));
  }

  /** Runs each tick up to and including this one; it does nothing for a tick that it has already run. */
  step(tick: number): void {
    checkWhole(tick, 'tick');
    this.#handle.exclusively((token) => this.#level.during(() => call('sunder_blood_step', token, tick)));
  }

  /** As new, with the same level and options, so the next tick may be any. */
  clear(): void {
    call('sunder_blood_clear', this.#handle.token);
  }

  /** Those that have opened and not clotted, oldest first. */
  wounds(): OpenWound[] {
    const states = askList(layouts.woundState, 'sunder_blood_wound_states', this.#handle.token);
    const wounds = askList(layouts.wound, 'sunder_blood_wounds', this.#handle.token);
    return wounds.map((wound, i) => ({ wound, ...states[i] }));
  }

  /** Those with a drop still in the air, oldest first. */
  sprays(): Spray[] {
    return askList(layouts.spray, 'sunder_blood_sprays', this.#handle.token);
  }

  /** The latest that have landed, in a ring. Each call copies them all, so ask when `totals().stains` has risen. */
  stains(): Stain[] {
    return askList(layouts.stain, 'sunder_blood_stains', this.#handle.token);
  }

  /** Oldest first: all of them, or those that come within `distance` of a point. */
  pools(near?: Vec3Like, distance = 0): Pool[] {
    return scoped(() => {
      const where = [putOptional(vec3, near, 'near'), checkNumber(distance, 'distance')] as const;
      return askList(layouts.pool, 'sunder_blood_pools', this.#handle.token, ...where);
    });
  }

  totals(): BloodTotals {
    return ask(layouts.bloodTotals, 'sunder_blood_read', this.#handle.token);
  }

  /** 16 hex digits, which cover the totals, the open wounds, the stains, landed or not, and the pools. */
  digest(): string {
    return ask(hash, 'sunder_blood_digest', this.#handle.token);
  }
}
