// Where a pose shows a point, and how fast a piece leaves.
import { checkNumber, checkObject } from './checks.js';
import type { Pose, Vec3, Vec3Like } from './vector.js';
import { put, putOver, putPose } from './wasm/arguments.js';
import * as layouts from './wasm/layouts.js';
import { ask } from './wasm/results.js';
import { scoped } from './wasm/runtime.js';
import { array, f32, matrix, u16, vec3 } from './wasm/types.js';

/** The 16 numbers of the transform of a point with these four joints and weights, such as a `Hit` or a `Wound` has. */
export function skinning(joints: ArrayLike<number>, weights: ArrayLike<number>, pose: Pose): number[] {
  return scoped(() => {
    const point = [put(array(u16, 4), joints, 'joints'), put(array(f32, 4), weights, 'weights')] as const;
    return ask(matrix, 'sunder_skinning', ...point, ...putPose(pose, 'pose'));
  });
}

/** All in one frame of your choosing, usually the world's. The vectors are by default zero. */
export interface Launch {
  /** The parent's centre of mass, just before the blow. */
  center?: Vec3Like;
  /** Of that centre. */
  velocity?: Vec3Like;
  /** In radians per unit of time. Give each piece the same. */
  angularVelocity?: Vec3Like;
  /** What the blow adds to a piece of `referenceMass`. */
  throwVelocity?: Vec3Like;
  /** If given, lighter pieces get up to 2.2 times the throw, and heavier ones down to 0.45 times. */
  referenceMass?: number;
}

/** For a piece with its centre of mass at `center`: the parent's velocity there, plus its share of the throw. */
export function launchVelocity(launch: Launch, center: Vec3Like, mass: number): Vec3 {
  return scoped(() => {
    const parent = putOver(layouts.launch, checkObject(launch, 'launch'), 'launch', 'sunder_launch_defaults');
    return ask(vec3, 'sunder_launch_velocity', parent, put(vec3, center, 'center'), checkNumber(mass, 'mass'));
  });
}
