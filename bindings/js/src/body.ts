import { Asset } from './asset.js';
import type { BatchId } from './batch.js';
import type { Blow, BondDamage, DamageOptions, Reached, Scope, StrikeOptions } from './blow.js';
import { checkPresent, checkWhole, isList } from './checks.js';
import type { Bore, Cut, CutOptions } from './cut.js';
import type {
  Anchor, BondId, FragmentId, Hit, Island, IslandId, LiveBond, LiveFragment, MassProperties, Material,
} from './fragment.js';
import type { Hull, Mesh, MeshOptions, PosedCollider } from './mesh.js';
import type { Outcome } from './outcome.js';
import { Resource } from './resource.js';
import type { Bytes, Pose, Vec3Like } from './vector.js';
import { blank, put, putAll, putBytes, putOver, putPose } from './wasm/arguments.js';
import { none } from './wasm/calls.js';
import { askHulls, askMesh, readHulls } from './wasm/geometry.js';
import { Handle } from './wasm/handle.js';
import { isCut, putBlow, putBores, putCut, putCutOptions, putStrikeOptions, writeAnchor } from './wasm/harm.js';
import * as layouts from './wasm/layouts.js';
import { plainMaterial } from './wasm/material.js';
import { hitOrNull, OutcomeBuffer } from './wasm/outcomes.js';
import { ask, askBytes, askList, withBuffer } from './wasm/results.js';
import { type Before, type Call, call, callWith, scoped } from './wasm/runtime.js';
import { array, f32, hash, matrix, pointer, u16, u32, vec3 } from './wasm/types.js';

export interface BodyOptions {
  /** It starts as the asset's frontier of this many pieces. By default, the finest. */
  frontier?: number;
  /** A cut or refinement that would raise the count of fragments past this fails with `over_budget`. */
  budget?: number;
}

type AfterFirst<List> = List extends [unknown, ...infer Rest extends number[]] ? Rest : never;

const largestFloat = 3.4028234663852886e38;

function writeBondDamage(address: number, damage: BondDamage, name: string): void {
  checkPresent(damage, name, ['bond']);
  layouts.bondDamage.write(address, { ...damage, amount: damage.amount ?? largestFloat }, name);
}

function islandId(island: IslandId): number {
  return checkWhole(island, 'island', none - 1);
}

function fragmentId(fragment: FragmentId): number {
  return checkWhole(fragment, 'fragment', none - 1);
}

function putBatchId(batch: BatchId): number {
  checkPresent(batch, 'batch', ['island', 'region']);
  return put(layouts.batchId, batch, 'batch');
}

/**
 * One instance of an asset, which takes damage. It shares the asset's geometry until it is cut.
 *
 * Positions are in an island's rest frame, which is model space: to strike rubble, take the blow back through the
 * transform that you have given that island. While an island has a pose, they are in posed space instead.
 * Lists are by ascending id.
 */
export class Body extends Resource {
  readonly #handle: Handle;
  readonly #outcomes = new OutcomeBuffer();

  constructor(asset: Asset, options: BodyOptions = {}) {
    super();
    // `#adopt` gives a handle in place of the asset.
    this.#handle = asset instanceof Handle ? asset : scoped(() => {
      const settings = putOver(layouts.bodyOptions, options, 'options', 'sunder_body_options_defaults');
      return new Handle('body', ask(pointer, 'sunder_body_create', Asset.tokenOf(asset), settings));
    });
  }

  /** From the bytes of `save`, which hold the asset too, so nothing is baked. Dispose of both in the end. */
  static load(save: Bytes): { body: Body; asset: Asset } {
    const token = scoped(() => ask(pointer, 'sunder_body_load', ...putBytes(save, 'save'), 0));
    return { body: Body.#adopt(token), asset: Asset.adopt(ask(pointer, 'sunder_body_asset', token)) };
  }

  /** From the bytes of `snapshot`. Fails with `mismatch` unless the asset's digest is what the body's was. */
  static restore(asset: Asset, snapshot: Bytes): Body {
    return Body.#adopt(scoped(() =>
      ask(pointer, 'sunder_body_restore', Asset.tokenOf(asset), ...putBytes(snapshot, 'snapshot'), 0)));
  }

  static #adopt(token: number): Body {
    return new Body(new Handle('body', token) as unknown as Asset);
  }

  /** @internal */
  static justGave(body: Body, outcome: Outcome): boolean {
    return body.#outcomes.isLatest(outcome);
  }

  /**
   * A body in the same state, with the same poses, that goes its own way from here. It costs only a copy of the tables.
   * To predict a shot, cut a clone, and keep whichever turns out right. Dispose of both in the end.
   */
  clone(): Body {
    return Body.#adopt(ask(pointer, 'sunder_body_clone', this.#handle.token));
  }

  dispose(): void {
    this.#handle.destroy();
    this.#outcomes.dispose();
  }

  /** The island that it started as: the part that has stood through every blow. It may have been retired. */
  get standing(): IslandId {
    return ask(layouts.bodyData, 'sunder_body_read', this.#handle.token).standing;
  }

  get islandCount(): number {
    return ask(layouts.bodyData, 'sunder_body_read', this.#handle.token).islandCount;
  }

  get fragmentCount(): number {
    return ask(layouts.bodyData, 'sunder_body_read', this.#handle.token).fragmentCount;
  }

  /** Breaks or wears the bonds that the blow reaches. */
  strike(island: IslandId, blow: Blow, options: StrikeOptions = {}): Outcome {
    return this.#change('sunder_body_strike', () => [islandId(island), putBlow(blow), putStrikeOptions(options)]);
  }

  /** One that misses succeeds, and changes nothing. */
  cut(island: IslandId, cut: Cut, options: CutOptions = {}): Outcome {
    return this.#change('sunder_body_cut', () => [islandId(island), putCut(cut), putCutOptions(options)]);
  }

  /** The same for 1 to 256 bores at once, as for a shotgun. They make one outcome and one edit. */
  cutBores(island: IslandId, bores: readonly Bore[], options: CutOptions = {}): Outcome {
    return this.#change('sunder_body_cut_bores', () => [islandId(island), ...putBores(bores), putCutOptions(options)]);
  }

  /** Wears or breaks bonds of your own choice, in any islands. */
  damage(list: readonly BondDamage[], options: DamageOptions = {}): Outcome {
    return this.#change('sunder_body_damage', () => [
      putAll(layouts.bondDamage, list, 'list', writeBondDamage),
      list.length,
      putOver(layouts.damageOptions, options, 'options', 'sunder_damage_options_defaults'),
    ]);
  }

  /** Replaces a fragment of the asset with its children there, which inherit its damage. A leaf stays as it is. */
  refine(fragment: FragmentId): Outcome {
    return this.#change('sunder_body_refine', () => [fragmentId(fragment)]);
  }

  /** Anchors the island's fragments that the box holds. */
  anchor(island: IslandId, anchor: Anchor): Outcome {
    return this.#change('sunder_body_anchor', () => [
      islandId(island),
      putAll(layouts.anchor, [anchor], 'anchor', (address) => writeAnchor(address, anchor, 'anchor')),
    ]);
  }

  /** Anchors the fragment, and so all that it is later cut into. */
  anchorFragment(fragment: FragmentId): Outcome {
    return this.#change('sunder_body_anchor_fragment', () => [fragmentId(fragment)]);
  }

  unanchor(island: IslandId): Outcome {
    return this.#change('sunder_body_unanchor', () => [islandId(island)]);
  }

  /** Retires the island, which frees its geometry and its share of the budget. */
  release(island: IslandId): Outcome {
    return this.#change('sunder_body_release', () => [islandId(island)]);
  }

  /**
   * Takes an edit from this body or a twin, which has had the same edits. Out of turn, it fails with `mismatch`. But
   * bores from `resolve` apply in any order.
   */
  apply(edit: Bytes): Outcome {
    return this.#change('sunder_body_apply', () => putBytes(edit, 'edit'));
  }

  /** The edit that a blow, a cut or several bores would make, without applying it. */
  resolve(island: IslandId, blow: Blow, options?: StrikeOptions): Uint8Array<ArrayBuffer>;
  resolve(island: IslandId, cut: Cut, options?: CutOptions): Uint8Array<ArrayBuffer>;
  resolve(island: IslandId, bores: readonly Bore[], options?: CutOptions): Uint8Array<ArrayBuffer>;
  resolve(island: IslandId, harm: Blow | Cut | readonly Bore[], options: StrikeOptions = {}): Uint8Array<ArrayBuffer> {
    const target = [this.#handle.token, islandId(island)] as const;
    return scoped(() => {
      if (isList(harm)) {
        return askBytes('sunder_body_resolve_bores', ...target, ...putBores(harm), putCutOptions(options));
      }
      if (isCut(harm)) return askBytes('sunder_body_resolve_cut', ...target, putCut(harm), putCutOptions(options));
      return askBytes('sunder_body_resolve_blow', ...target, putBlow(harm), putStrikeOptions(options));
    });
  }

  /**
   * Copies the pose; with an empty one, the island is at rest again. An island that comes off keeps its parent's.
   * Poses are in no edit and no digest. Fails if a joint with any weight has no matrix.
   */
  pose(island: IslandId, pose: Pose): void {
    scoped(() => call('sunder_body_pose', this.#handle.token, islandId(island), ...putPose(pose, 'pose')));
  }

  /** As far as the last joint that has weight; empty at rest. */
  poseOf(island: IslandId): Float32Array {
    return new Float32Array(askList(matrix, 'sunder_body_pose_of', this.#handle.token, islandId(island)).flat());
  }

  /** Each bond that the blow would reach. */
  reach(island: IslandId, blow: Blow, scope: Scope = 'island'): Reached[] {
    const target = [this.#handle.token, islandId(island)] as const;
    return scoped(() =>
      askList(layouts.reached, 'sunder_body_reach', ...target, putBlow(blow), layouts.scope.numberOf(scope, 'scope')));
  }

  /** The first place where a segment meets the island's skin or an open cut face. */
  castRay(island: IslandId, from: Vec3Like, to: Vec3Like): Hit | null {
    return scoped(() => {
      const ends = [put(vec3, from, 'from'), put(vec3, to, 'to')] as const;
      return hitOrNull(ask(layouts.hit, 'sunder_body_cast_ray', this.#handle.token, islandId(island), ...ends));
    });
  }

  islands(): Island[] {
    return askList(layouts.island, 'sunder_body_islands', this.#handle.token);
  }

  fragments(island: IslandId): FragmentId[] {
    return askList(u32, 'sunder_body_fragments', this.#handle.token, islandId(island));
  }

  /** Of one island, or else of all. */
  batches(island?: IslandId): BatchId[] {
    if (island === undefined) return askList(layouts.batchId, 'sunder_body_batches', this.#handle.token);
    return askList(layouts.batchId, 'sunder_body_island_batches', this.#handle.token, islandId(island));
  }

  /** All of them, broken or not. */
  bonds(): LiveBond[] {
    return askList(layouts.bond, 'sunder_body_bonds', this.#handle.token);
  }

  fragmentBonds(fragment: FragmentId): LiveBond[] {
    return askList(layouts.bond, 'sunder_body_fragment_bonds', this.#handle.token, fragmentId(fragment));
  }

  island(island: IslandId): Island {
    return ask(layouts.island, 'sunder_body_island', this.#handle.token, islandId(island));
  }

  fragment(fragment: FragmentId): LiveFragment {
    const { padding, instance, ...live } =
      ask(layouts.fragment, 'sunder_body_fragment', this.#handle.token, fragmentId(fragment));
    return live;
  }

  bond(bond: BondId): LiveBond {
    return ask(layouts.bond, 'sunder_body_bond', this.#handle.token, checkWhole(bond, 'bond'));
  }

  material(fragment: FragmentId): Material {
    return ask(plainMaterial, 'sunder_body_material', this.#handle.token, fragmentId(fragment));
  }

  /**
   * What a game draws: the batch's fragments, less the parts of cut faces that the island hides. `Outcome.batches` says
   * when to ask again. It is always at rest and still skinned, and may have no triangles. Every batch of an asset, or
   * of one module of an assembly, has the same origin, which never moves.
   */
  batchMesh(batch: BatchId, options: MeshOptions = {}): Mesh {
    return scoped(() => askMesh('sunder_body_batch_mesh', this.#handle.token, putBatchId(batch), options));
  }

  /** The key of that mesh. Intact bodies of one asset have the same keys, and only the first pays to find them. */
  batchMeshKey(batch: BatchId, options: MeshOptions = {}): string {
    const token = this.#handle.token;
    return scoped(() =>
      ask(hash, 'sunder_body_batch_mesh_key', token, putBatchId(batch), put(layouts.meshOptions, options, 'options')));
  }

  /**
   * All the island's batches as one mesh, which is built anew on each call. In a pose it has no joints or weights,
   * unless it is asked for at rest.
   */
  mesh(island: IslandId, options: MeshOptions = {}): Mesh {
    return askMesh('sunder_body_mesh', this.#handle.token, islandId(island), options);
  }

  /** Its fragments' colliders, about its centre of mass. */
  hulls(island: IslandId): Hull[] {
    return askHulls('sunder_body_hulls', this.#handle.token, islandId(island));
  }

  mass(island: IslandId): MassProperties {
    return ask(layouts.mass, 'sunder_body_mass', this.#handle.token, islandId(island));
  }

  /** One fragment, closed and at rest. It never changes. */
  fragmentMesh(fragment: FragmentId, options: MeshOptions = {}): Mesh {
    return askMesh('sunder_body_fragment_mesh', this.#handle.token, fragmentId(fragment), options);
  }

  /** That mesh's key without the cost of building it, to look for buffers that another body has uploaded. */
  fragmentMeshKey(fragment: FragmentId, options: MeshOptions = {}): string {
    const target = [this.#handle.token, fragmentId(fragment)] as const;
    return scoped(() =>
      ask(hash, 'sunder_body_fragment_mesh_key', ...target, put(layouts.meshOptions, options, 'options')));
  }

  /** One fragment's, at rest. */
  collider(fragment: FragmentId): Hull {
    return askHulls('sunder_body_collider', this.#handle.token, fragmentId(fragment))[0];
  }

  /** One of its island's `hulls`: fitted anew if the island has a pose, and otherwise its `collider`. */
  posedCollider(fragment: FragmentId): PosedCollider {
    const target = [this.#handle.token, fragmentId(fragment)] as const;
    return withBuffer('hulls', (hulls) => scoped(() => {
      const joints = blank(array(u16, 4));
      const weights = ask(array(f32, 4), 'sunder_body_posed_collider', ...target, hulls, joints);
      return { ...readHulls(hulls)[0], joints: array(u16, 4).read(joints), weights };
    }));
  }

  /** The body and its asset, for a player's save. It opens as the same body in every later release. */
  save(): Uint8Array<ArrayBuffer> {
    return askBytes('sunder_body_save', this.#handle.token);
  }

  /** The body without its asset, for a peer that has that, or for many bodies whose asset is stored beside them. */
  snapshot(): Uint8Array<ArrayBuffer> {
    return askBytes('sunder_body_snapshot', this.#handle.token);
  }

  /** 16 hex digits, equal for bodies with the same fragments, bonds, health, islands and anchors. */
  digest(): string {
    return ask(hash, 'sunder_body_digest', this.#handle.token);
  }

  /** Makes a call that takes the body, what `putArguments` gives, and an outcome. */
  #change<Name extends Call>(name: Name, putArguments: () => [...AfterFirst<Before<Name, [number]>>]): Outcome {
    const token = this.#handle.token;
    return this.#outcomes.fill((outcome) => scoped(() => callWith(name, [token, ...putArguments(), outcome])));
  }
}
