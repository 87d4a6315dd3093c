// Finds the meshes of a source, and where they lie.
import { type LOD, Matrix4, type Mesh, type Object3D, Quaternion, type SkinnedMesh, Vector3 } from 'three';
import { isObject, refuseAs } from '../checks.js';
import { SunderError } from '../error.js';
import { labelOf } from './attributes.js';

/** By three.js's own flags, such as `isMesh`, which hold across copies of the library. */
export function is(value: unknown, flag: `is${string}`): boolean {
  return isObject(value) && value[flag] === true;
}

export function isSkinned(mesh: Mesh): mesh is SkinnedMesh {
  const { skinIndex, skinWeight } = mesh.geometry.attributes as Record<string, unknown>;
  return is(mesh, 'isSkinnedMesh') && skinIndex !== undefined && skinWeight !== undefined;
}

function checkMesh(mesh: Mesh): void {
  if (is(mesh, 'isBatchedMesh') || is(mesh.geometry, 'isInstancedBufferGeometry')) {
    const remedy = 'use a Mesh or an InstancedMesh';
    throw new SunderError('unsupported', `${labelOf(mesh)} is batched, or is placed by its shader: ${remedy}`);
  }
  if (isSkinned(mesh) && !(mesh.skeleton as unknown)) {
    throw new SunderError('invalid_input', `${labelOf(mesh)} is skinned, but is bound to no skeleton`);
  }
}

export interface Meshes {
  /** Those that are baked. */
  drawn: Mesh[];
  /** The coarser levels of each `LOD`. */
  coarse: Mesh[];
}

/** What is hidden below the source is left out, as are lines, points and sprites. */
export function findMeshes(source: Object3D): Meshes {
  if (!is(source, 'isObject3D')) refuseAs('the source', 'an Object3D, such as a Mesh or `gltf.scene`', source);
  const found: Meshes = { drawn: [], coarse: [] };

  const visit = (node: Object3D, list: Mesh[]): void => {
    if (is(node, 'isMesh')) list.push(node as Mesh);
    const levels = is(node, 'isLOD') ? (node as LOD).levels.map((level) => level.object) : [];
    for (const child of node.children) {
      const level = levels.indexOf(child);
      if (level > 0) visit(child, found.coarse);
      else if (level === 0 || child.visible) visit(child, list);
    }
  };
  visit(source, found.drawn);
  found.drawn.forEach(checkMesh);
  return found;
}

/** From the node's frame to its ancestor's. Only the nodes between count, so it is the same wherever they stand. */
export function matrixUpTo(node: Object3D, ancestor: Object3D): Matrix4 {
  const matrix = new Matrix4();
  for (let each: Object3D | null = node; each && each !== ancestor; each = each.parent) matrix.premultiply(each.matrix);
  return matrix;
}

/** The source's scale in the world, rounded so that turning it changes no bit. A mirror is along x. */
export function worldScaleOf(source: Object3D): Vector3 {
  const determinant = source.matrixWorld.determinant();
  if (determinant === 0 || !source.matrixWorld.elements.every(Number.isFinite)) {
    throw new SunderError('invalid_input', "the source's transform is flat, or is not finite");
  }
  const scale = new Vector3();
  source.matrixWorld.decompose(new Vector3(), new Quaternion(), scale);
  return scale.fromArray(scale.toArray().map(Math.fround));
}
