// Reads an Object3D as the parts of a bake.
import { Box3, Color, type InstancedMesh, type Material, Matrix4, type Mesh, type Object3D, Vector3 } from 'three';
import type { Asset } from '../asset.js';
import { bake, type Part } from '../bake.js';
import { checkFunction, checkKeys, checkObject } from '../checks.js';
import { SunderError } from '../error.js';
import { type Channels, deriveTangents, readDraws } from './attributes.js';
import { is, isSkinned, matrixUpTo, worldScaleOf } from './graph.js';
import { findMeshes, type Meshes } from './meshes.js';
import type { PartOptions, SubjectOptions } from './options.js';
import { Palette } from './palette.js';
import { Rig } from './rig.js';

type ReadPart = Part & { indices: Uint32Array; positions: Float32Array; transform: Matrix4 };

interface Draw {
  mesh: Mesh;
  material: Material;
  channels: Channels;
}

interface Instance {
  matrix: Matrix4;
  color: Color | null;
}

/** A plain mesh is one instance. Those that are scaled to nothing, which is how instances are hidden, are left out. */
function instancesOf(mesh: Mesh): Instance[] {
  if (!is(mesh, 'isInstancedMesh')) return [{ matrix: new Matrix4(), color: null }];
  const { count, instanceMatrix, instanceColor } = mesh as InstancedMesh;
  return Array.from({ length: count }, (_, i) => ({
    matrix: new Matrix4().fromArray(instanceMatrix.array, 16 * i),
    color: instanceColor && new Color().fromBufferAttribute(instanceColor, i),
  }));
}

function tint({ material, channels }: Draw, color: Color): Float32Array {
  const factors = [color.r, color.g, color.b, 1];
  const own = material.vertexColors ? channels.colorSets.at(0) : undefined;
  return Float32Array.from({ length: (channels.positions.length / 3) * 4 }, (_, i) => (own?.[i] ?? 1) * factors[i % 4]);
}

/** A piece has one geometry, so if any of it has tangents, three.js uses them on all of it. */
function evenOutTangents(draws: readonly Draw[]): void {
  if (!draws.some((draw) => draw.channels.tangents)) return;
  for (const { channels } of draws) channels.tangents ??= deriveTangents(channels);
}

function boundsOf(parts: readonly ReadPart[]): Box3 {
  const bounds = new Box3();
  const point = new Vector3();
  for (const { positions, transform } of parts) {
    for (let i = 0; i < positions.length; i += 3) {
      bounds.expandByPoint(point.fromArray(positions, i).applyMatrix4(transform));
    }
  }
  return bounds;
}

/** What is kept of a source once it has been read: all that is needed to draw its pieces. */
export class Subject {
  readonly source: Object3D;
  readonly meshes: Meshes;
  /** From the source's frame to model space. */
  readonly scale: Vector3;
  /** Null unless some mesh is skinned. */
  readonly rig: Rig | null;
  readonly hasTangents: boolean;
  readonly palette = new Palette();
  /** Of the asset that it has baked or adopted. */
  digest = '';

  constructor(source: Object3D, options: Pick<SubjectOptions, 'include'>) {
    this.source = source;
    this.meshes = findMeshes(source, (checkObject(options, 'options') as SubjectOptions).include);
    this.hasTangents = this.meshes.drawn.some((mesh) => mesh.geometry.hasAttribute('tangent'));
    this.scale = worldScaleOf(source);
    this.rig = this.meshes.drawn.some(isSkinned) ? new Rig(source, this.#sourceToModel(), this.meshes.drawn) : null;
  }

  /** The asset is the caller's. */
  bake(options: SubjectOptions): Asset {
    const { interior, part, ...settings } = options;
    delete settings.include;
    const asset = bake(this.#readParts({ interior, part }), { ...settings, jointParents: this.rig?.parents() });
    this.#complete(asset);
    return asset;
  }

  /** Takes an asset that was baked from a copy of the source. */
  adopt(asset: Asset, options: Pick<SubjectOptions, 'interior' | 'part'>): void {
    const { triangles, boundsMin, boundsMax } = asset.report();
    const parts = this.#readParts(options);
    const ours = parts.reduce((sum, part) => sum + part.indices.length / 3, 0);
    if (ours !== triangles) {
      throw new SunderError('mismatch', `the asset was baked from ${triangles} triangles, but the source has ${ours}`);
    }
    const bakedSize = new Vector3().copy(boundsMax).sub(boundsMin);
    if (boundsOf(parts).getSize(new Vector3()).distanceTo(bakedSize) > 0.02 * bakedSize.length()) {
      throw new SunderError('mismatch', 'the source is of another size than the asset: scale it afterwards');
    }
    this.#complete(asset);
  }

  /** As the source stands now. */
  modelToWorld(): Matrix4 {
    this.source.updateWorldMatrix(true, false);
    return this.#sourceToModel().invert().premultiply(this.source.matrixWorld);
  }

  /** As the bones stand now; empty with no rig. */
  pose(): Float32Array {
    return this.rig?.pose(this.modelToWorld().invert()) ?? new Float32Array();
  }

  #complete(asset: Asset): void {
    this.palette.complete(asset, this.hasTangents);
    this.digest = asset.digest();
  }

  #sourceToModel(): Matrix4 {
    return new Matrix4().scale(this.scale);
  }

  #readParts({ interior, part }: Pick<SubjectOptions, 'interior' | 'part'>): ReadPart[] {
    if (part !== undefined) checkFunction(part, 'options.part');
    const draws = this.meshes.drawn.flatMap((mesh) =>
      readDraws(mesh, isSkinned(mesh)).map(([material, channels]): Draw => ({ mesh, material, channels })));
    evenOutTangents(draws);

    const settings = new Map(this.meshes.drawn.map((mesh) => {
      const own = part?.(mesh) ?? {};
      checkKeys(own, 'options.part()', ['role', 'keepGroup', 'material', 'interior']);
      return [mesh, { ...own, interior: own.interior ?? interior }];
    }));
    const parts = draws.flatMap((draw) => this.#partsOf(draw, settings.get(draw.mesh) ?? {}));
    if (parts.length === 0) {
      const found = 'lines, points, sprites and what is hidden or on no layer cannot be broken';
      throw new SunderError('invalid_input', `the source draws no triangles: ${found}`);
    }
    return parts;
  }

  #partsOf(draw: Draw, settings: PartOptions): ReadPart[] {
    const { mesh, material, channels } = draw;
    const rest = this.rig?.restOf(mesh) ?? matrixUpTo(mesh, this.source).premultiply(this.#sourceToModel());
    const interiorSlot = this.palette.interiorSlotFor(settings);
    const shared = {
      ...channels,
      ...this.rig?.skin(mesh, channels),
      name: mesh.name,
      role: settings.role,
      material: settings.material,
      interiorSlot,
      tag: interiorSlot,
    };
    return instancesOf(mesh).flatMap(({ matrix, color }, instance) => {
      const transform = matrix.premultiply(rest);
      if (transform.getMaxScaleOnAxis() === 0) return [];
      return {
        ...shared,
        transform,
        keepGroup: settings.keepGroup ?? this.#ownKeepGroup(mesh, instance),
        slot: this.palette.slotFor(color ? this.palette.tinted(material) : material),
        colorSets: color ? [tint(draw, color)] : channels.colorSets,
      };
    });
  }

  /** A kept mesh is one fragment, however many materials draw it. These count down, away from the caller's groups. */
  #ownKeepGroup(mesh: Mesh, instance: number): number {
    if (!Array.isArray(mesh.material)) return 0;
    return 0xffffffff - (instance * this.meshes.drawn.length + this.meshes.drawn.indexOf(mesh));
  }
}

/**
 * Bakes what the source draws, for many a `Breakable` to share, or to save. The asset is yours to dispose of.
 * A skinned source is baked in its bind pose.
 */
export function bakeObject(source: Object3D, options: SubjectOptions = {}): Asset {
  return new Subject(source, options).bake(options);
}
