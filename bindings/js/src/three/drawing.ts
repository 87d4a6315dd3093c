// Sunder's meshes as three.js's.
import { Box3, BufferGeometry, Mesh, SkinnedMesh, Vector3 } from 'three';
import type { Hull, Mesh as DrawnMesh } from '../mesh.js';
import type { Vec3 } from '../vector.js';
import { uvNames } from './attributes.js';
import type { Batch, BatchGeometry } from './batch_geometry.js';
import type { Subject } from './subject.js';

/** A copy of points that are relative to `from`, relative to `to`. */
function shifted(points: Float32Array, from: Vec3, to: Vec3): Float32Array {
  const offset = new Vector3().subVectors(from, to).toArray();
  const moved = new Float32Array(points.length);
  for (let i = 0; i < points.length; i++) moved[i] = points[i] + offset[i % 3];
  return moved;
}

export function hullAbout(hull: Hull, origin: Vec3): Hull {
  const points = shifted(hull.points, hull.origin, origin);
  return { origin: { x: 0, y: 0, z: 0 }, points, indices: hull.indices.slice() };
}

/** All that a geometry depends on besides Sunder's meshes. */
export interface Format {
  /** In model space. */
  origin: Vec3;
  skinned: boolean;
  tangents: boolean;
}

export function batchOf(drawn: DrawnMesh, { origin, skinned, tangents }: Format): Batch {
  const channels: Batch['channels'] = new Map();
  const set = (name: string, values: Float32Array | Uint16Array | null | undefined, width: number): void => {
    if (values) channels.set(name, { values, width });
  };
  const positions = shifted(drawn.positions, drawn.origin, origin);
  set('position', positions, 3);
  set('normal', drawn.normals, 3);
  if (tangents) set('tangent', drawn.tangents, 4);
  uvNames.forEach((name, i) => set(name, drawn.uvSets.at(i), 2));
  set('color', drawn.colorSets.at(0), 4);
  if (skinned) {
    set('skinIndex', drawn.joints, 4);
    set('skinWeight', drawn.weights, 4);
  }
  const { key, indices, primitives } = drawn;
  const bounds = new Box3().setFromArray(positions);
  return { key, channels, vertexCount: positions.length / 3, indices, baseVertex: 0, primitives, bounds };
}

/** Gives the mesh this geometry, and the materials that its groups name. */
export function show(mesh: Mesh, { geometry, paints }: BatchGeometry, { palette }: Subject): void {
  mesh.geometry = geometry;
  mesh.material = paints.map((paint) => palette.materialOf(paint));
}

/** What a mesh takes from the source's besides materials. Read it before those are hidden. */
export interface Look {
  castShadow: boolean;
  receiveShadow: boolean;
  renderOrder: number;
  layers: number;
}

export function lookOf({ meshes: { drawn } }: Subject): Look {
  return {
    castShadow: drawn.some((mesh) => mesh.castShadow),
    receiveShadow: drawn.some((mesh) => mesh.receiveShadow),
    renderOrder: drawn[0].renderOrder,
    layers: drawn.reduce((mask, mesh) => mask | mesh.layers.mask, 0) || 1,
  };
}

/** It has nothing to draw yet. */
export function makeMesh({ layers, ...flags }: Look, skinned: boolean): Mesh {
  const mesh = skinned ? new SkinnedMesh(new BufferGeometry(), []) : new Mesh(new BufferGeometry(), []);
  mesh.layers.mask = layers;
  return Object.assign(mesh, flags);
}
