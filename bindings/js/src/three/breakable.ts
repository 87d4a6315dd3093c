import { Matrix3, type Matrix4, type Mesh, type Object3D, type Ray, Vector3 } from 'three';
import { Asset } from '../asset.js';
import type { Blow, StrikeOptions } from '../blow.js';
import { Body, type BodyOptions } from '../body.js';
import { checkKeys, checkList, checkNumber, checkObject, refuse, refuseAs } from '../checks.js';
import type { Bore, Cut, CutOptions } from '../cut.js';
import { SunderError } from '../error.js';
import type { FragmentId, Island, IslandId } from '../fragment.js';
import { withLazy } from '../lazy.js';
import type { FragmentChange, Outcome, Plug } from '../outcome.js';
import { Resource } from '../resource.js';
import type { Bytes } from '../vector.js';
import { checkRay, stretchThrough, toRestFrame } from './aim.js';
import { type Look, lookOf } from './drawing.js';
import { IslandPiece } from './island_piece.js';
import type { LeftOut } from './meshes.js';
import type { SubjectOptions } from './options.js';
import { finalPiece, type Piece, type PlugPiece } from './piece.js';
import { Subject } from './subject.js';

export interface BreakableOptions extends SubjectOptions, BodyOptions {
  /**
   * Instead of baking: what `bakeObject` made of a copy of this source, at the same scale and with the same `part`.
   * It stays yours, and the bake's options must be left out.
   */
  asset?: Asset;
  /** Start from what `body.snapshot` gave. Its loose pieces are in `pieces()`, where they were before they came off. */
  snapshot?: Bytes;
}

/** What a change did to the pieces. The meshes of `detached` and `ejecta` are in the world, for you to add and move. */
export interface Breakage {
  /** In the frames of the body's islands. */
  outcome: Outcome;
  /** New, loose and rigid. */
  detached: Piece[];
  /** New, and held by an anchor. Their meshes are children of the source. */
  anchored: Piece[];
  /** What bores took out. They are made when this is first read, where they were at the time of the change. */
  ejecta: PlugPiece[];
  /** They have new geometry and mass. */
  changed: Piece[];
  /** Those of `changed` that have other colliders too. A hole alone changes none. */
  reshaped: Piece[];
  /** Gone: their meshes have been removed and freed. A standing piece that comes loose is retired for a new one. */
  retired: Piece[];
}

/** In the world. */
export interface PieceHit {
  piece: Piece;
  fragment: FragmentId;
  point: Vector3;
  /** A unit vector out of the solid. */
  normal: Vector3;
  /** From the ray's origin. */
  distance: number;
}

export interface ShootOptions extends Partial<Omit<Bore, 'kind' | 'from' | 'to'>>, CutOptions {
  /** In world units. By default, 1.5% of the subject's diagonal. */
  radius?: number;
  /** How far past the surface it stops, leaving a pit. By default it goes right through the piece. */
  depth?: number;
}

/** The meshes that a breakable has hidden or made. */
const taken = new WeakSet<Mesh>();

/** Whether a changed island has lost fragments to another, or has fragments that do more than inherit a collider. */
function isReshaped(id: IslandId, { islands, fragments }: Outcome): boolean {
  const collidersOf = (list: FragmentChange[]): string =>
    String(list.filter(({ island }) => island === id).map(({ colliderOf }) => colliderOf).sort());
  if (islands.created.some(({ parent }) => parent === id)) return true;
  return collidersOf(fragments.created) !== collidersOf(fragments.retired);
}

/**
 * Makes a Mesh, a SkinnedMesh or a whole model breakable where it stands. The source's meshes are hidden, by their
 * layers, and what stands is drawn by a new child of the source: so go on moving and animating the source as before.
 * A skinned source is hit in its current pose, and what comes off it is rigid. Everything here is in world space.
 */
export class Breakable extends Resource {
  /** Unless it was given, it is disposed of with this. */
  readonly asset: Asset;
  /** For questions, snapshots and other changes. Give each outcome of your own to `follow`. */
  readonly body: Body;
  /** The source's meshes that a game would not draw, and which are no part of the body. */
  readonly leftOut: readonly LeftOut[];
  readonly #subject: Subject;
  readonly #look: Look;
  readonly #ownsAsset: boolean;
  readonly #diagonal: number;
  readonly #hiddenLayers = new Map<Mesh, number>();
  readonly #pieces = new Map<IslandId, IslandPiece>();
  readonly #plugs = new Set<Piece>();
  readonly #followed = new WeakSet<Outcome>();
  #disposed = false;

  constructor(source: Object3D, options: BreakableOptions = {}) {
    super();
    const { asset, snapshot, frontier, budget, ...baking } = checkObject(options, 'options') as BreakableOptions;
    this.#subject = new Subject(source, baking);
    const { drawn, leftOut } = this.#subject.meshes;
    this.leftOut = leftOut;
    const unseen = leftOut.filter(({ reason }) => reason === 'layer').map(({ mesh }) => mesh);
    if ([...drawn, ...unseen].some((mesh) => taken.has(mesh))) {
      refuse('the source', 'is already part of a Breakable: dispose of that first, or clone the source beforehand');
    }
    if (snapshot !== undefined && (frontier ?? budget) !== undefined) {
      refuse('options.snapshot', 'brings its own frontier and budget');
    }
    if (asset !== undefined) {
      checkKeys(baking, 'options', ['asset', 'snapshot', 'frontier', 'budget', 'interior', 'part', 'include']);
      if (!(asset instanceof Asset)) refuseAs('options.asset', 'an Asset', asset);
      this.#subject.adopt(asset, baking);
    }
    this.#ownsAsset = asset === undefined;
    this.asset = asset ?? this.#subject.bake(baking);
    this.#look = lookOf(this.#subject);
    const { boundsMin, boundsMax } = this.asset.report();
    this.#diagonal = new Vector3().copy(boundsMin).distanceTo(boundsMax);

    try {
      this.body = snapshot ? Body.restore(this.asset, snapshot) : new Body(this.asset, { frontier, budget });
      this.#replaceSource();
    } catch (error) {
      this.dispose();
      throw error;
    }
  }

  /** Removes and frees every piece, and shows the source's own meshes again. Its materials are left alone. */
  dispose(): void {
    this.#disposed = true;
    for (const piece of this.#pieces.values()) piece.dispose();
    for (const plug of this.#plugs) this.#dropPlug(plug);
    for (const [mesh, layers] of this.#hiddenLayers) {
      mesh.layers.mask = layers;
      taken.delete(mesh);
    }
    this.#pieces.clear();
    this.#hiddenLayers.clear();
    this.#subject.palette.dispose();
    // The constructor may have failed to make it.
    (this.body as Body | undefined)?.dispose();
    if (this.#ownsAsset) this.asset.dispose();
  }

  /** The piece that has stood through every blow; null once that is gone. A figure's mesh is a `SkinnedMesh`. */
  get standing(): Piece | null {
    this.#checkAlive();
    return this.#pieces.get(this.body.standing) ?? null;
  }

  /** One for each island, standing or loose. */
  pieces(): Piece[] {
    this.#checkAlive();
    return [...this.#pieces.values()];
  }

  /** The first piece that the ray meets, wherever each now is. Plugs are passed through. */
  castRay(ray: Ray): PieceHit | null {
    this.#checkAlive();
    const unit = checkRay(ray);
    let nearest: PieceHit | null = null;
    for (const piece of this.#pieces.values()) {
      const hit = this.#castAt(piece, unit);
      if (hit && (!nearest || hit.distance < nearest.distance)) nearest = hit;
    }
    return nearest;
  }

  /** Bores a bullet hole through the first piece that the ray meets. Null if it meets none. */
  shoot(ray: Ray, options: ShootOptions = {}): Breakage | null {
    checkKeys(options, 'options', ['radius', 'depth', 'sides', 'jaggedness', 'flare', 'shatter', 'split', 'keeper']);
    const { radius, depth, keeper, ...settings } = options;
    if (depth !== undefined && checkNumber(depth, 'options.depth') <= 0) refuse('options.depth', 'must be above 0');
    const hit = this.castRay(ray);
    if (!hit) return null;

    const piece = this.#own(hit.piece);
    const restToWorld = piece.restToWorld();
    const width = radius ?? 0.015 * this.#diagonal * restToWorld.getMaxScaleOnAxis();
    const unit = checkRay(ray);
    const bounds = piece.bounds().applyMatrix4(restToWorld);
    const through = unit.origin.distanceTo(bounds.center) + bounds.radius - hit.distance;
    // It starts far enough back to clear a surface that it meets at a slant.
    const from = unit.at(Math.max(hit.distance - 4 * checkNumber(width, 'options.radius'), 0), new Vector3());
    const to = unit.at(hit.distance + (depth ?? through + width), new Vector3());
    return this.cut(piece, { ...settings, kind: 'bore', from, to, radius: width }, { keeper });
  }

  /** As `Body.strike`. */
  strike(piece: Piece, blow: Blow, options: StrikeOptions = {}): Breakage {
    const own = this.#own(piece);
    own.pose();
    return this.follow(this.body.strike(own.island, toRestFrame(blow, own.restToWorld(), 'blow'), options));
  }

  /** As `Body.cut`. */
  cut(piece: Piece, cut: Cut, options: CutOptions = {}): Breakage {
    const own = this.#own(piece);
    own.pose();
    return this.follow(this.body.cut(own.island, toRestFrame(cut, own.restToWorld(), 'cut'), options));
  }

  /** As `Body.cutBores`. */
  cutBores(piece: Piece, bores: readonly Bore[], options: CutOptions = {}): Breakage {
    const own = this.#own(piece);
    own.pose();
    const restToWorld = own.restToWorld();
    const atRest = checkList(bores, 'bores').map((bore, i) => toRestFrame(bore, restToWorld, `bores[${i}]`));
    return this.follow(this.body.cutBores(own.island, atRest, options));
  }

  /** As `Body.apply`, for a peer's `outcome.edit`. */
  apply(edit: Bytes): Breakage {
    this.#checkAlive();
    this.#pieces.get(this.body.standing)?.pose();
    return this.follow(this.body.apply(edit));
  }

  /** Removes and frees a piece or a plug that is no longer wanted. A plug is no part of the body, and gives null. */
  release(piece: Piece): Breakage | null {
    if (!this.#plugs.has(piece)) return this.follow(this.body.release(this.#own(piece).island));
    this.#dropPlug(piece);
    return null;
  }

  /** Brings the pieces in step with a change that you have just made to `body`. */
  follow(outcome: Outcome): Breakage {
    this.#checkAlive();
    if (!Body.justGave(this.body, outcome)) refuse('outcome', "must be the latest of this Breakable's body");
    if (this.#followed.has(outcome)) refuse('outcome', 'has been followed already');
    this.#followed.add(outcome);

    const { created, changed, retired } = outcome.islands;
    const lists = { detached: [], anchored: [], changed: [], reshaped: [], retired: [] };
    const breakage: Breakage = withLazy({ outcome, ...lists }, 'ejecta', this.#plugsOf(outcome));
    for (const island of created) {
      const piece = this.#addPiece(island, this.#pieceOf(island.parent));
      (island.anchored ? breakage.anchored : breakage.detached).push(piece);
    }
    for (const island of changed) {
      const piece = this.#pieceOf(island.id);
      if (outcome.detached.includes(island.id)) {
        breakage.detached.push(this.#addPiece(island, piece));
        breakage.retired.push(piece);
      } else {
        breakage.changed.push(piece);
        if (isReshaped(island.id, outcome)) breakage.reshaped.push(piece);
      }
    }
    for (const island of retired) {
      breakage.retired.push(this.#pieceOf(island.id));
      this.#pieces.delete(island.id);
    }
    for (const piece of breakage.retired) (piece as IslandPiece).dispose();
    this.#redraw(outcome);
    return breakage;
  }

  /** From the frame that `body` knows the piece in to the world, as `Blood.place` and `Decals.place` take it. */
  restToWorld(piece: Piece): Matrix4 {
    return this.#own(piece).restToWorld();
  }

  /** As the source's bones stand now, as `Blood.pose` and `Decals.pose` take it. It is empty unless that is skinned. */
  currentPose(): Float32Array {
    this.#checkAlive();
    return this.#subject.pose();
  }

  #checkAlive(): void {
    if (this.#disposed) throw new SunderError('disposed', 'this Breakable has been disposed of');
  }

  #own(piece: Piece): IslandPiece {
    this.#checkAlive();
    if (!(piece instanceof IslandPiece)) refuseAs('piece', 'one of `pieces()`, and not a plug or a mesh', piece);
    if (this.#pieces.get(piece.island) === piece) return piece;
    throw new SunderError('retired_id', 'the piece has been retired, or is of another Breakable');
  }

  #pieceOf(island: IslandId | null): IslandPiece {
    const piece = island === null ? undefined : this.#pieces.get(island);
    if (piece) return piece;
    throw new SunderError('mismatch', 'an earlier change to the body was not given to `follow`');
  }

  #replaceSource(): void {
    // Coarser levels and outlines would go on showing the whole shape.
    const standIns = this.leftOut.filter(({ reason }) => reason === 'coarser_level' || reason === 'outline');
    for (const mesh of [...this.#subject.meshes.drawn, ...standIns.map((standIn) => standIn.mesh)]) {
      this.#hiddenLayers.set(mesh, mesh.layers.mask);
      mesh.layers.disableAll();
      taken.add(mesh);
    }
    for (const { id, anchored } of this.body.islands()) {
      this.#keep(id, anchored || id === this.body.standing ? null : this.#subject.modelToWorld());
    }
  }

  #keep(island: IslandId, restToWorld: Matrix4 | null): IslandPiece {
    const piece = new IslandPiece(this.body, island, this.#subject, this.#look, restToWorld);
    this.#pieces.set(island, piece);
    taken.add(piece.mesh);
    return piece;
  }

  /** It starts where, and in the pose that, the piece that it came from is. */
  #addPiece(island: Island, from: IslandPiece): IslandPiece {
    if (from.animated) this.body.pose(island.id, this.#subject.pose());
    const piece = this.#keep(island.id, island.anchored && from.stands ? null : from.restToWorld());
    if (island.anchored && !from.stands) this.#subject.source.attach(piece.mesh);
    return piece;
  }

  /** A broken bond can change a batch and not its island. New pieces are in step already. */
  #redraw({ batches, islands, detached }: Outcome): void {
    const touched = new Set([...batches.created, ...batches.changed, ...batches.retired].map(({ island }) => island));
    for (const { id } of [...islands.created, ...islands.retired]) touched.delete(id);
    for (const id of detached) touched.delete(id);
    for (const id of touched) this.#pieceOf(id).redraw(batches);
  }

  /** It notes where the bored pieces are now, since they may have moved or gone by the time of `make`. */
  #plugsOf(outcome: Outcome): { make(): PlugPiece[] } {
    const places = new Map(outcome.plugSummaries.map(({ island }) => [island, this.#pieceOf(island).restToWorld()]));
    return { make: () => outcome.ejecta.map((plug) => this.#addPlug(plug, places.get(plug.island) as Matrix4)) };
  }

  #addPlug(plug: Plug, restToWorld: Matrix4): PlugPiece {
    const piece = {
      ...finalPiece({ drawn: plug.mesh, hulls: [plug.cell], mass: plug.mass }, restToWorld, this.#subject, this.#look),
      direction: new Vector3().copy(plug.direction).transformDirection(restToWorld),
    };
    this.#plugs.add(piece);
    return piece;
  }

  #dropPlug(plug: Piece): void {
    this.#plugs.delete(plug);
    plug.mesh.removeFromParent();
    plug.mesh.geometry.dispose();
  }

  #castAt(piece: IslandPiece, ray: Ray): PieceHit | null {
    const restToWorld = piece.restToWorld();
    if (restToWorld.determinant() === 0) return null;
    piece.pose();
    const stretch = stretchThrough(ray.clone().applyMatrix4(restToWorld.clone().invert()), piece.bounds());
    const hit = stretch && this.body.castRay(piece.island, ...stretch);
    if (!hit) return null;

    const point = new Vector3().copy(hit.point).applyMatrix4(restToWorld);
    const normal = new Vector3().copy(hit.normal).applyNormalMatrix(new Matrix3().getNormalMatrix(restToWorld));
    return { piece, fragment: hit.fragment, point, normal, distance: point.distanceTo(ray.origin) };
  }
}
