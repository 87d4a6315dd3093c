// Drops, stains and the feel of a hit, as pure functions. Time is whole ticks, and lengths are metres.
import { checkNumber, checkPresent, checkWhole } from './checks.js';
import type { Wound } from './outcome.js';
import type { Color, Vec3, Vec3Like } from './vector.js';
import { blank, put } from './wasm/arguments.js';
import { putBloodOptions, putWound } from './wasm/effects.js';
import * as layouts from './wasm/layouts.js';
import { ask, askList, copyBytes } from './wasm/results.js';
import { allocate, call, scoped } from './wasm/runtime.js';
import { u32, vec3 } from './wasm/types.js';

/** An option outside its range counts as the nearest end of it. */
export interface BloodOptions {
  /** 1 to 1,000, by default 60. Ticks in a second. */
  tickRate?: number;
  /** 0.001 to 100. At 1, drops leave at 8 to 40 m/s. The default, 0.18, carries about 6 m. */
  speedScale?: number;
  /** 0 to 1,000, in m/s^2. By default 9.81. */
  gravity?: number;
  /** Against gravity, of any length. By default +y. */
  up?: Vec3Like;
  /** 0 to 60 seconds, by default 10. A drop that has not landed by then is dropped. */
  longestFlight?: number;
  /** 0 to 100. Multiplies the count of a wound's drops. */
  amount?: number;
  /** 0.001 to 100, by default 0.3. Multiplies the radius of a drop's stain. */
  stainScale?: number;
  /** 1 to 600, by default 96. Heartbeats in a minute. */
  bpm?: number;
  /** Of the vertices of ribbons. */
  color?: Color;
  /** If false, wounds still open and clot, but there are no drops, stains, pools or ribbons. */
  fluid?: boolean;
  /** By default 1,024. Past it, the oldest wound stops bleeding. */
  maxWounds?: number;
  /** By default 8,192. Past it, the oldest stain is overwritten. Its blood stays in its pool. */
  maxStains?: number;
  /** By default 256. Past it, new blood goes to the nearest pool. */
  maxPools?: number;
  /** By default 24. Past it, a new piece gets no ribbon. */
  maxRibbons?: number;
}

/** The speeds that were measured for gunshots, with full-sized stains. Its fastest drops carry over 150 m. */
export const measuredBlood: Readonly<BloodOptions> = Object.freeze({ speedScale: 1, stainScale: 1 });

/** A wound of an outcome, or one of your own, which needs only a place and an area. */
export type WoundLike = Pick<Wound, 'at' | 'area'> & Partial<Wound>;

/** The drops that leave a wound at one beat. */
export interface Spray {
  at: Vec3;
  /** A unit vector. Drops leave within 32 degrees of it. */
  normal: Vec3;
  seed: number;
  /** At most 512. */
  count: number;
  /** When they leave. */
  tick: number;
  /** 0 as the wound opens, and one more at each beat. */
  pulse: number;
  kind: Wound['kind'];
}

/** As it leaves its spray. The small ones are the fast ones. */
export interface Drop {
  velocity: Vec3;
  diameter: number;
}

/** An ellipse with the area of a circle of `radius`. */
export interface Stain {
  at: Vec3;
  /** A unit vector out of the surface. */
  normal: Vec3;
  /** A unit vector in the surface: the way that the drop was going. */
  along: Vec3;
  radius: number;
  /** Width over length, from 0.02 to 1. */
  aspect: number;
  /** When it lands, and so appears. */
  tick: number;
  /** For `splatImage`. */
  seed: number;
}

/** Numbers that make a hit felt, for you to apply. */
export interface Feel {
  /** 0 to 1. */
  trauma: number;
  /** Ticks for which to hold the action still. */
  hitStop: number;
  /** Add it to the camera's position. From an age of 11 on, it is zero. */
  shake: Vec3;
}

/** The spray's drops, in order. Give it the options of the `Blood` that it came from. */
export function dropsOf(spray: Spray, options: BloodOptions = {}): Drop[] {
  checkPresent(spray, 'spray', ['at', 'normal', 'seed', 'count']);
  return scoped(() =>
    askList(layouts.drop, 'sunder_spray_drops', put(layouts.spray, spray, 'spray'), putBloodOptions(options)));
}

/** What a plug of this volume becomes where it lands, for `Blood.addStain`. */
export function plugStain(volume: number, at: Vec3Like, normal: Vec3Like, tick: number, options: BloodOptions = {}):
  Stain {
  return scoped(() => {
    const landing = [put(vec3, at, 'at'), put(vec3, normal, 'normal'), checkWhole(tick, 'tick')] as const;
    return ask(layouts.stain, 'sunder_plug_stain', checkNumber(volume, 'volume'), ...landing, putBloodOptions(options));
  });
}

/**
 * `side` rows of `side` bytes, `side` being at most 4,096: how thick a splat lies, with 0 for dry. The image spans
 * twice a stain's length and width, and its rows run `along` the stain.
 */
export function splatImage(seed: number, side: number): Uint8Array<ArrayBuffer> {
  const size = checkWhole(side, 'side', 4096) ** 2;
  return scoped(() => {
    const pixels = allocate(size);
    call('sunder_splat_image', checkWhole(seed, 'seed'), side, pixels, size, blank(u32));
    return copyBytes(pixels, size);
  });
}

/** `age` is the ticks since the wound opened. */
export function feelOf(wound: WoundLike, age: number, options: BloodOptions = {}): Feel {
  return scoped(() =>
    ask(layouts.feel, 'sunder_feel_of', putWound(wound), checkWhole(age, 'age'), putBloodOptions(options)));
}
