import { checkKeys, checkNumber, checkObject, checkPresent, checkWhole } from './checks.js';
import type { Hit, IslandId } from './fragment.js';
import type { Outcome } from './outcome.js';
import { Resource } from './resource.js';
import type { Color, MatrixLike, Pose, Vec3Like } from './vector.js';
import { countOf, put, putFiniteFloats, putIndices, putOptional, putOver, putPose } from './wasm/arguments.js';
import { Handle } from './wasm/handle.js';
import * as layouts from './wasm/layouts.js';
import { OutcomeBuffer } from './wasm/outcomes.js';
import { ask, askView, copyFloats } from './wasm/results.js';
import { call, scoped } from './wasm/runtime.js';
import { f64, matrix, pointer, toU64, u32, u64 } from './wasm/types.js';

/** An option outside its range counts as the nearest end of it. */
export interface DecalOptions {
  /** 1 to 65,536, by default 64. When all are taken, a new mark overwrites the oldest. */
  slots?: number;
  /** 6 to 1,024, by default 48. A clipped mark that would need more is made smaller until it fits. */
  markTriangles?: number;
  /** By default 25. The seconds in which a mark's centre turns white. */
  fade?: number;
  /** 0 to 1. How far a mark stands off its surface, so that it cannot z-fight. */
  lift?: number;
  /** Of a fresh mark's centre. */
  color?: Color;
}

/** A `Hit`, or a point and a normal of your own. Other fields are ignored. */
export type HitLike = { point: Vec3Like; normal: Vec3Like } & Partial<Pick<Hit, 'fragment' | 'joints' | 'weights'>>;

/** Triangles for marks to lie on. A `Mesh` is one. Each is looked at, so give only those near the shot. */
export interface Receiver {
  /** Three numbers a vertex, relative to `origin`. */
  positions: ArrayLike<number>;
  indices?: ArrayLike<number>;
  origin?: Vec3Like;
}

/** A bullet meeting one thing. Positions are in the world or, on a body, in the island's rest frame. */
export interface Shot {
  /**
   * If given, the shot is taken once, however often it is added. Your own, ascending from one shot to the next, though
   * they may come up to 1,024 out of order.
   */
  number?: number;
  entry?: HitLike | null;
  /** Where a bullet that went through came out. */
  exit?: HitLike | null;
  /** Above 0, by default 0.05. */
  radius?: number;
  /** When it hit, by your clock. By default, the time of the frame. */
  time?: number;
  /** If given, marks are clipped to it, and hang over no edge. */
  receiver?: Receiver;
  /** For a shot on a body, whose marks follow their fragments: your own number for it. */
  body?: number;
  island?: IslandId | null;
  /** Where that island is now. */
  restToWorld?: MatrixLike;
  /** If the island has one. The hits and the receiver are then in posed space. */
  pose?: Pose;
}

const shotKeys: readonly (keyof Shot)[] = [
  'number', 'entry', 'exit', 'radius', 'time', 'receiver', 'body', 'island', 'restToWorld', 'pose',
];

function putHit(hit: HitLike | null | undefined, name: string): number {
  if (hit === undefined || hit === null) return 0;
  checkPresent(hit, name, ['point', 'normal']);
  const { point, normal, fragment = null, joints, weights } = hit;
  return put(layouts.hit, { point, normal, fragment, joints, weights }, name);
}

function receiverFields(receiver: Receiver | undefined): object {
  if (receiver === undefined) return {};
  checkObject(receiver, 'shot.receiver');
  return {
    vertexCount: countOf(receiver.positions, 3, 'shot.receiver.positions'),
    positions: { first: putFiniteFloats(receiver.positions, 'shot.receiver.positions') },
    indices: putIndices(receiver.indices, 'shot.receiver.indices'),
    origin: receiver.origin,
  };
}

function putShot(shot: Shot): number {
  checkKeys(shot, 'shot', shotKeys);
  const { receiver, ...rest } = shot;
  const [pose, jointCount] = putPose(shot.pose ?? [], 'shot.pose');
  const fields = {
    ...rest,
    ...receiverFields(receiver),
    number: putOptional(u64, shot.number, 'shot.number'),
    entry: putHit(shot.entry, 'shot.entry'),
    exit: putHit(shot.exit, 'shot.exit'),
    time: putOptional(f64, shot.time, 'shot.time'),
    restToWorld: putOptional(matrix, shot.restToWorld, 'shot.restToWorld'),
    pose,
    jointCount,
  };
  return putOver(layouts.shot, fields, 'shot', 'sunder_shot_defaults');
}

/** A ring of bullet marks. `follow`, `place`, `pose` and `forget` keep them on bodies, as `Blood`'s do for wounds. */
export class Decals extends Resource {
  readonly #handle: Handle;

  constructor(options: DecalOptions = {}) {
    super();
    this.#handle = scoped(() => {
      const settings = putOver(layouts.decalOptions, options, 'options', 'sunder_decal_options_defaults');
      return new Handle('decals', ask(pointer, 'sunder_decals_create', settings));
    });
  }

  dispose(): void {
    this.#handle.destroy();
  }

  /** How many marks still show. */
  get count(): number {
    return ask(u32, 'sunder_decals_count', this.#handle.token);
  }

  /** Starts a frame, at your clock in seconds. The ring empties if the round is another, or time has run backwards. */
  setClock(time: number, round = 0): void {
    call('sunder_decals_set_clock', this.#handle.token, checkNumber(time, 'time'), checkWhole(round, 'round'));
  }

  /** Gives how many marks it made: none for a number that it has seen before, or a shot from an earlier round. */
  add(shot: Shot): number {
    return scoped(() => ask(u32, 'sunder_decals_add', this.#handle.token, putShot(shot)));
  }

  follow(body: number, outcome: Outcome): void {
    call('sunder_decals_follow', this.#handle.token, toU64(body, 'body'), OutcomeBuffer.handleOf(outcome));
  }

  place(body: number, island: IslandId, restToWorld: MatrixLike): void {
    const target = [this.#handle.token, toU64(body, 'body'), checkWhole(island, 'island')] as const;
    scoped(() => call('sunder_decals_place', ...target, put(matrix, restToWorld, 'restToWorld')));
  }

  pose(body: number, island: IslandId, pose: Pose): void {
    const target = [this.#handle.token, toU64(body, 'body'), checkWhole(island, 'island')] as const;
    scoped(() => call('sunder_decals_pose', ...target, ...putPose(pose, 'pose')));
  }

  forget(body: number): void {
    call('sunder_decals_forget', this.#handle.token, toU64(body, 'body'));
  }

  /**
   * Every mark as one list of triangles, with six numbers a vertex: its position in the world, and its colour.
   * Multiply them into what is behind: blend with DST_COLOR and ZERO.
   */
  vertices(): Float32Array {
    const [first, count] = askView('sunder_decals_vertices', this.#handle.token);
    return copyFloats(first, (count * layouts.decalVertex.size) / 4);
  }
}
