// Sunder's meshes as three.js's.
import { BufferAttribute, BufferGeometry, type Material, Mesh, SkinnedMesh, Vector3 } from 'three';
import type { Hull, Mesh as DrawnMesh } from '../mesh.js';
import type { Vec3 } from '../vector.js';
import { uvNames } from './attributes.js';
import type { Subject } from './subject.js';

/** Makes points that are relative to `from` relative to `to`, in place. */
function shift(points: Float32Array, from: Vec3, to: Vec3): Float32Array {
  const offset = new Vector3().subVectors(from, to).toArray();
  for (let i = 0; i < points.length; i++) points[i] += offset[i % 3];
  return points;
}

export function hullAbout(hull: Hull, origin: Vec3): Hull {
  const points = shift(hull.points.slice(), hull.origin, origin);
  return { origin: { x: 0, y: 0, z: 0 }, points, indices: hull.indices.slice() };
}

function makeGeometry(drawn: DrawnMesh, origin: Vec3, skinned: boolean, tangents: boolean): BufferGeometry {
  const geometry = new BufferGeometry().setIndex(new BufferAttribute(drawn.indices, 1));
  const set = (name: string, values: Float32Array | Uint16Array | null | undefined, width: number): void => {
    if (values) geometry.setAttribute(name, new BufferAttribute(values, width));
  };
  set('position', shift(drawn.positions, drawn.origin, origin), 3);
  set('normal', drawn.normals, 3);
  if (tangents) set('tangent', drawn.tangents, 4);
  uvNames.forEach((name, i) => set(name, drawn.uvSets.at(i), 2));
  set('color', drawn.colorSets.at(0), 4);
  if (skinned) {
    set('skinIndex', drawn.joints, 4);
    set('skinWeight', drawn.weights, 4);
  }
  return geometry;
}

/** Gives the mesh this geometry, about `origin`, with a group for each run of one material. It takes the arrays. */
export function draw(mesh: Mesh, drawn: DrawnMesh, origin: Vec3, subject: Subject): void {
  const tangents = subject.meshes.drawn.some((each) => each.geometry.hasAttribute('tangent'));
  const geometry = makeGeometry(drawn, origin, mesh instanceof SkinnedMesh, tangents);
  const materials: Material[] = [];
  for (const primitive of drawn.primitives) {
    const material = subject.palette.materialOf(primitive);
    if (!materials.includes(material)) materials.push(material);

    const materialIndex = materials.indexOf(material);
    const last = geometry.groups.at(-1);
    if (last?.materialIndex === materialIndex && last.start + last.count === primitive.firstIndex) {
      last.count += primitive.indexCount;
    } else {
      geometry.addGroup(primitive.firstIndex, primitive.indexCount, materialIndex);
    }
  }
  mesh.geometry.dispose();
  mesh.geometry = geometry;
  mesh.material = materials;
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
