// Blows: ways to reach bonds, each giving every bond a severity from 0 to 1. They change no geometry.
import type { BondId, FragmentId } from './fragment.js';
import type { Vec3Like } from './vector.js';

interface Falloff {
  /** Severity is 1 up to this distance, which is by default 0. */
  inner?: number;
  /** It falls evenly to 0 at this one. */
  outer: number;
}

/** Spreads along bonds from the fragment nearest `at`, so it does not jump a gap. */
export interface Projectile extends Falloff {
  kind: 'projectile';
  at: Vec3Like;
}

/** Reaches the bonds near a segment. */
export interface Slash extends Falloff {
  kind: 'slash';
  from: Vec3Like;
  to: Vec3Like;
}

/** A swept triangle, which severs each bond whose two fragments have their centres on either side. */
export interface Blade {
  kind: 'blade';
  a: Vec3Like;
  b: Vec3Like;
  c: Vec3Like;
}

/** Reaches the bonds near a point. */
export interface Blast extends Falloff {
  kind: 'blast';
  at: Vec3Like;
}

/** A blast that a bond feels only as far as its normal lies along `direction`. */
export interface Pull extends Falloff {
  kind: 'pull';
  at: Vec3Like;
  /** Of any length but zero. */
  direction: Vec3Like;
}

/** Breaks the island along the fracture modes that `bakeModes` found. Give `impulse` or `pieces`. */
export interface Impact {
  kind: 'impact';
  at: Vec3Like;
  /** 0 or more, in the modes' own measure. */
  impulse?: number;
  /** The impulse is instead the least that leaves so many pieces, or as many as the modes can. */
  pieces?: number;
}

/** Later releases may add kinds. */
export type Blow = Projectile | Slash | Blade | Blast | Pull | Impact;

/** The unbroken bonds of the island that is struck; or every bond of the body, as if nothing had come loose. */
export type Scope = 'island' | 'graph';

export interface DamageOptions {
  /** The part with this fragment keeps the island's id, unless only others are anchored. By default the heaviest. */
  keeper?: FragmentId | null;
}

export interface StrikeOptions extends DamageOptions {
  /** By default, `island`. */
  scope?: Scope;
  /** 0 to 1, by default 0.5. A reached bond at or over this severity gives way, whatever its health. */
  threshold?: number;
  /** If given there is no threshold: each bond loses its severity times this from its health. */
  amount?: number;
}

export interface Reached {
  bond: BondId;
  /** Above 0, and at most 1. */
  severity: number;
}

export interface BondDamage {
  bond: BondId;
  /** Taken from its health. 0 or more; the default breaks any. */
  amount?: number;
}
