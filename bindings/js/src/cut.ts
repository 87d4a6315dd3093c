// Live cuts, which change geometry. They replace only the fragments that they cross, and never a kept one.
import type { FragmentId } from './fragment.js';
import type { Vec3Like } from './vector.js';

/**
 * What a bore leaves of the fragments that it crosses. With `never`, each is replaced by one with a hole in it, which
 * has the same collider; one with many holes is halved, and one that has lost a quarter of its matter crumbles into
 * ejecta. With `always`, each becomes a ring of convex shards that stay bonded, and whose colliders leave the channel
 * open. `automatic` splits them if the bore is over a third as wide as the baked fragments that it crosses.
 */
export type Split = 'automatic' | 'always' | 'never';

/**
 * A bullet's channel, which leaves a pit if it ends inside. What was in it comes back as ejecta. In a pose, it goes
 * through the first limb that it meets, and no other.
 */
export interface Bore {
  kind: 'bore';
  from: Vec3Like;
  to: Vec3Like;
  /** At `from`. At least 1e-5 of the subject's diagonal. */
  radius: number;
  /** 3 to 24, by default 8. */
  sides?: number;
  /** 0 to 1, by default 0.35. How far each side may move in toward the axis. */
  jaggedness?: number;
  /** 0 to 100, by default 0.25. The channel is this share wider at `to`. */
  flare?: number;
  /** 1 to 12, by default 4. How many pieces each fragment's plug breaks into. */
  shatter?: number;
  /** By default, `automatic`. The bores of a bake always split. */
  split?: Split;
}

/** A plane that severs what it crosses. In a pose, it cuts only the limb that `at` is on. */
export interface Slice {
  kind: 'slice';
  at: Vec3Like;
  /** Of any length but zero. */
  normal: Vec3Like;
  /** Above 0. If given, only a disc cuts: it severs a section that it half covers, and wears one that it nicks. */
  radius?: number;
}

/** Cuts a spider's web around a point, and frees the inner part. */
export interface Burst {
  kind: 'burst';
  at: Vec3Like;
  radius: number;
  /** 1 to 4,096, by default 24: about how many cells the web has within `radius`. */
  pieces?: number;
  /** The web lies across it. By default, it lies along the nearest surface. */
  direction?: Vec3Like;
}

/** Later releases may add kinds. */
export type Cut = Bore | Slice | Burst;

export interface CutOptions {
  /** As for a strike. If the cut replaces it, its heaviest part stands in for it. */
  keeper?: FragmentId | null;
}
