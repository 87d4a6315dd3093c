// What kind of thing a node of a source is, and where it lies.
import { Matrix4, type Mesh, type Object3D, Quaternion, type SkinnedMesh, Vector3 } from 'three';
import { isObject } from '../checks.js';
import { SunderError } from '../error.js';

/** By three.js's own flags, such as `isMesh`, which hold across copies of the library. */
export function is(value: unknown, flag: `is${string}`): boolean {
  return isObject(value) && value[flag] === true;
}

export function isSkinned(mesh: Mesh): mesh is SkinnedMesh {
  const { skinIndex, skinWeight } = mesh.geometry.attributes as Record<string, unknown>;
  return is(mesh, 'isSkinnedMesh') && skinIndex !== undefined && skinWeight !== undefined;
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
