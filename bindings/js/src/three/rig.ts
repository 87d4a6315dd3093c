// One list of joints for all the skeletons of a source, and one rest frame for all its meshes.
import { type Bone, DetachedBindMode, Matrix4, type Mesh, type Object3D, Skeleton, type SkinnedMesh } from 'three';
import { SunderError } from '../error.js';
import { type Channels, labelOf } from './attributes.js';
import { isSkinned, matrixUpTo } from './graph.js';

interface Joint {
  node: Object3D;
  /** From model space at rest to the node's frame. */
  inverse: Matrix4;
  /** A mesh whose bones are detached, so that its own transform moves them. */
  carrier: SkinnedMesh | null;
}

/** How one mesh lies in the rig. */
interface Binding {
  /** From its geometry to model space at rest. */
  rest: Matrix4;
  /** The joint for each bone of its skeleton. A rigid mesh has one. */
  joints: number[];
}

const mostJoints = 0xffff;

function nearlyEqual(a: Matrix4, b: Matrix4): boolean {
  const tolerance = 1e-4 * Math.max(...a.elements.slice(0, 15).map(Math.abs));
  return a.elements.every((value, i) => Math.abs(value - b.elements[i]) <= tolerance);
}

/** As three.js skins: with it and `inverse`, a vertex at rest comes to the world. */
function worldMatrixOf({ node, carrier }: Pick<Joint, 'node' | 'carrier'>): Matrix4 {
  if (!carrier) return node.matrixWorld;
  return carrier.bindMatrix.clone().invert().premultiply(carrier.matrixWorld).multiply(node.matrixWorld);
}

/** Files may give nonsense for the inverses of bones that carry no weight. */
function finiteCopyOf(matrix: Matrix4): Matrix4 {
  return matrix.elements.every(Number.isFinite) ? matrix.clone() : new Matrix4();
}

/** The bone that carries most weight. */
function mainBoneOf(mesh: SkinnedMesh): number {
  const { skinIndex, skinWeight } = mesh.geometry.attributes;
  const totals = new Float64Array(mesh.skeleton.bones.length);
  for (let i = 0; i < skinIndex.count; i++) {
    for (let k = 0; k < skinIndex.itemSize; k++) totals[skinIndex.getComponent(i, k)] += skinWeight.getComponent(i, k);
  }
  return totals.reduce((best, total, bone) => (total > totals[best] ? bone : best), 0);
}

export class Rig {
  readonly #source: Object3D;
  readonly #sourceToModel: Matrix4;
  readonly #joints: Joint[] = [];
  readonly #jointsOfNode = new Map<Object3D, number[]>();
  readonly #bindings = new Map<Mesh, Binding>();

  constructor(source: Object3D, sourceToModel: Matrix4, meshes: readonly Mesh[]) {
    this.#source = source;
    this.#sourceToModel = sourceToModel;
    for (const mesh of meshes.filter(isSkinned)) this.#bindings.set(mesh, this.#bindSkinned(mesh));
    for (const mesh of meshes.filter((each) => !isSkinned(each))) this.#bindings.set(mesh, this.#bindRigid(mesh));
    if (this.#joints.length > mostJoints) {
      throw new SunderError('limit_exceeded', `the source has more than ${mostJoints} joints`);
    }
  }

  /** From the mesh's geometry to model space at rest. */
  restOf(mesh: Mesh): Matrix4 {
    return this.#bindingOf(mesh).rest;
  }

  /** The joints and weights of some of the mesh's vertices, by the rig's numbers. */
  skin(mesh: Mesh, { positions, joints, weights }: Channels): { joints: Uint16Array; weights: Float32Array } {
    const ours = this.#bindingOf(mesh).joints;
    const length = (positions.length / 3) * 4;
    if (!joints || !weights) {
      const whole = Float32Array.from({ length }, (_, i) => (i % 4 === 0 ? 1 : 0));
      return { joints: new Uint16Array(length).fill(ours[0]), weights: whole };
    }
    const renumbered = Uint16Array.from(joints, (bone, i) => {
      if (bone in ours) return ours[bone];
      if (weights[i] === 0) return 0;
      throw new SunderError('invalid_input', `${labelOf(mesh)} is moved by bone ${bone}, but has ${ours.length} bones`);
    });
    return { joints: renumbered, weights };
  }

  /** A second joint on one bone, which another bind matrix makes, counts as a child of the first. */
  parents(): (number | null)[] {
    return this.#joints.map(({ node }, joint) => {
      const first = this.#nearestJoint(node);
      return first === joint ? this.#nearestJoint(node.parent) : first;
    });
  }

  /** As the bones stand now, in the frame given. */
  pose(worldToModel: Matrix4): Float32Array {
    const pose = new Float32Array(16 * this.#joints.length);
    const matrix = new Matrix4();
    this.#joints.forEach((joint, i) => {
      joint.carrier?.updateWorldMatrix(true, false);
      joint.node.updateWorldMatrix(true, false);
      matrix.multiplyMatrices(worldToModel, worldMatrixOf(joint)).multiply(joint.inverse).toArray(pose, 16 * i);
    });
    return pose;
  }

  /** It follows the source's own bones. A skeleton reads nothing of a bone but its world matrix. */
  makeSkeleton(): Skeleton {
    const bones = this.#joints.map((joint) => {
      if (!joint.carrier) return joint.node as Bone;
      return Object.create(joint.node, { matrixWorld: { get: () => worldMatrixOf(joint) } }) as Bone;
    });
    return new Skeleton(bones, this.#joints.map((joint) => joint.inverse));
  }

  #bindingOf(mesh: Mesh): Binding {
    return this.#bindings.get(mesh) as Binding;
  }

  #nearestJoint(node: Object3D | null): number | null {
    for (let each = node; each; each = each.parent) {
      const joints = this.#jointsOfNode.get(each);
      if (joints) return joints[0];
    }
    return null;
  }

  #jointFor(joint: Joint): number {
    const candidates = this.#jointsOfNode.get(joint.node) ?? [];
    const same = candidates.find((i) =>
      this.#joints[i].carrier === joint.carrier && nearlyEqual(this.#joints[i].inverse, joint.inverse));
    if (same !== undefined) return same;

    this.#jointsOfNode.set(joint.node, [...candidates, this.#joints.length]);
    return this.#joints.push(joint) - 1;
  }

  #placeInModel(mesh: Mesh): Matrix4 {
    return matrixUpTo(mesh, this.#source).premultiply(this.#sourceToModel);
  }

  #bindSkinned(mesh: SkinnedMesh): Binding {
    const { bones, boneInverses } = mesh.skeleton;
    if (bones.length === 0 || bones.some((bone, i) => !(bone as unknown) || !(boneInverses[i] as unknown))) {
      throw new SunderError('invalid_input', `the skeleton of ${labelOf(mesh)} lacks a bone, or a bone's inverse`);
    }
    const carrier = mesh.bindMode === DetachedBindMode ? mesh : null;
    const toBones = boneInverses.map((inverse) => finiteCopyOf(inverse).multiply(mesh.bindMatrix));
    const main = mainBoneOf(mesh);

    const rest = this.#restOfSkinned(mesh, { node: bones[main], carrier }, toBones[main]);
    const fromRest = rest.clone().invert();
    const joints = bones.map((node, i) => this.#jointFor({ node, carrier, inverse: toBones[i].multiply(fromRest) }));
    return { rest, joints };
  }

  /** Beside an earlier mesh on the same bone; or else where its node is, at the size that its bones show it. */
  #restOfSkinned(mesh: SkinnedMesh, main: Pick<Joint, 'node' | 'carrier'>, toMain: Matrix4): Matrix4 {
    const earlier = this.#jointsOfNode.get(main.node)?.map((i) => this.#joints[i].inverse)[0];
    if (earlier && earlier.determinant() !== 0) return earlier.clone().invert().multiply(toMain);

    // glTF ignores a skinned node's own transform, and quantised files keep their scale in the bones' inverses.
    main.node.updateWorldMatrix(true, false);
    const placed = this.#placeInModel(mesh);
    const shown = worldMatrixOf(main).determinant() * toMain.determinant();
    const ratio = Number(Math.cbrt(shown / placed.determinant()).toPrecision(3));
    if (!Number.isFinite(ratio) || ratio === 0) return placed;
    return placed.premultiply(new Matrix4().makeScale(ratio, ratio, ratio));
  }

  /** It goes with the bone that it hangs from, or else with the source. */
  #bindRigid(mesh: Mesh): Binding {
    const joint = this.#nearestJoint(mesh);
    if (joint !== null && this.#joints[joint].inverse.determinant() !== 0) {
      const { node, inverse } = this.#joints[joint];
      const rest = inverse.clone().invert().multiply(matrixUpTo(mesh, node));
      return { rest, joints: [this.#jointFor({ node, inverse, carrier: null })] };
    }
    const rest = this.#placeInModel(mesh);
    if (joint !== null) {
      return { rest, joints: [this.#jointFor({ node: mesh, inverse: rest.clone().invert(), carrier: null })] };
    }
    const inverse = this.#sourceToModel.clone().invert();
    return { rest, joints: [this.#jointFor({ node: this.#source, inverse, carrier: null })] };
  }
}
