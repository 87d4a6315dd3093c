// What a change to a body did: all that a renderer and a physics engine need to follow along.
import type { BatchId } from './batch.js';
import { checkKeys } from './checks.js';
import type { BondId, FragmentId, Hit, Island, IslandId, LiveBond, MassProperties, Material } from './fragment.js';
import type { Form, Hull, Mesh } from './mesh.js';
import type { Vec3, Vec3Like } from './vector.js';
import { put } from './wasm/arguments.js';
import { OutcomeBuffer } from './wasm/outcomes.js';
import { call, scoped } from './wasm/runtime.js';
import { idOrNull, vec3 } from './wasm/types.js';

/** Each list is by ascending id, and no id is in two of them. */
export interface Changes<T> {
  created: T[];
  changed: T[];
  retired: T[];
}

/** For a retired fragment, what it was last. */
export interface FragmentChange {
  id: FragmentId;
  parent: FragmentId | null;
  island: IslandId;
  form: Form;
  /** As in `LiveFragment`. */
  colliderOf: FragmentId;
}

/** Where one bore went. */
export interface Channel {
  /** Where it first goes in. */
  entry: Hit | null;
  /** Where it last comes out. A pit has none. */
  exit: Hit | null;
  /** Of its inside. It is 0 for a miss. */
  wallArea: number;
}

/** Matter that a bore threw out, without its shape. That is enough for dust, sound and bookkeeping. */
export interface PlugSummary {
  /** The fragment that it came out of; null for a bore of the bake. */
  parent: FragmentId | null;
  /** The one that was bored, in whose frame it is. Likewise. */
  island: IslandId | null;
  /** A unit vector: along the bore, and a little outward. */
  direction: Vec3;
  volume: number;
  tag: number;
  mass: MassProperties;
  material: Material;
}

/** A piece of what a bore took out. It is never a fragment, and is yours to throw or drop. */
export interface Plug extends PlugSummary {
  mesh: Mesh;
  cell: Hull;
}

/** Where a hit has opened a body. A body gives it at rest, whatever its pose. */
export interface Wound {
  at: Vec3;
  /** Out of the solid, of any length. Zero means up. */
  normal: Vec3;
  /** In square metres. */
  area: number;
  /** 1 for a fresh wound of a body. One whose area or severity is not above 0 does not bleed. */
  severity: number;
  /** One side of a broken bond or of a slice; or the entry or the exit of a bore. */
  kind: 'severance' | 'channel';
  fragment: FragmentId | null;
  island: IslandId | null;
  /** The four joints that move it, on a skinned subject. */
  joints: number[];
  weights: number[];
}

/**
 * Plain data, which is yours to keep. But `follow`, `Blood.follow` and `Decals.follow` take it only until the next
 * change to its body is tried, or that is disposed of.
 */
export interface Outcome {
  /** Bonds that felt it at all. */
  reached: number;
  /** Those of them that could not bear it, even any that were broken before. */
  gaveWay: number;
  /** The bonds that broke just now. Those across a slice are made and broken at once. */
  broken: LiveBond[];
  /** A changed fragment is in another island than before, or has another form. */
  fragments: Changes<FragmentChange>;
  /** A changed bond has lost health, and may be broken. */
  bonds: Changes<BondId>;
  /** A changed island has other fragments than before, or has gained or lost its anchor. */
  islands: Changes<Island>;
  /** A created or changed batch needs its mesh made anew. One near the change may turn out to have its old key. */
  batches: Changes<BatchId>;
  /** The islands that came loose and have no anchor: the ones to set flying. */
  detached: IslandId[];
  /**
   * What bores took out. The plugs are made when this is first read, which may be at any time, even after the body has
   * been disposed of. Until then their matter and their asset stay in the WebAssembly heap: for as long as the outcome
   * lasts, or until you assign `[]` to this.
   */
  ejecta: Plug[];
  /** One for all that each bore took out of each fragment, and one for each part that crumbled. It makes no plugs. */
  plugSummaries: PlugSummary[];
  /** One for each bore, in their order. */
  channels: Channel[];
  /** Where the first bore goes in. */
  entry: Hit | null;
  /** Where it last comes out. A pit has none. */
  exit: Hit | null;
  /** Of the inside of its channel. */
  wallArea: number;
  /** On fragments whose material bleeds: each side of each broken bond but a tie, and a bore's entry and exit. */
  wounds: Wound[];
  /** What was applied, for `Body.apply` on every peer, native ones too. */
  edit: Uint8Array<ArrayBuffer>;
}

/** What a thing that is stuck to a body is on. With no fragment, it stays with its island. */
export interface Holder {
  fragment: FragmentId | null;
  island: IslandId;
}

/** What holds a point of the rest frame after an outcome, given what held it before. Null if that has left no part. */
export function follow(outcome: Outcome, holder: Holder, point: Vec3Like): Holder | null {
  checkKeys(holder, 'holder', ['fragment', 'island']);
  return scoped(() => {
    const fragment = put(idOrNull, holder.fragment, 'holder.fragment');
    const island = put(idOrNull, holder.island, 'holder.island');
    call('sunder_outcome_follow', OutcomeBuffer.handleOf(outcome), put(vec3, point, 'point'), fragment, island);

    const now = idOrNull.read(island);
    return now === null ? null : { fragment: idOrNull.read(fragment), island: now };
  });
}
