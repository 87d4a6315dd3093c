// Which meshes of a source are matter: those that a game would draw.
import { BackSide, Box3, type LOD, type Mesh, type Object3D } from 'three';
import { checkFunction, refuseAs } from '../checks.js';
import { SunderError } from '../error.js';
import { labelOf } from './attributes.js';
import { is, isSkinned } from './graph.js';

/** A mesh that is no matter, and why. */
export interface LeftOut {
  mesh: Mesh;
  /**
   * `layer` is for a mesh that is off layer 0 while others are on it, or that is on no layer. An `outline` is drawn
   * from behind, close around another mesh.
   */
  reason: 'hidden' | 'layer' | 'coarser_level' | 'outline';
}

export interface Meshes {
  /** Those that are baked. */
  drawn: Mesh[];
  leftOut: LeftOut[];
}

type Reasons = Map<Mesh, LeftOut['reason'] | null>;

function checkMesh(mesh: Mesh): void {
  if (is(mesh, 'isBatchedMesh') || is(mesh.geometry, 'isInstancedBufferGeometry')) {
    const remedy = 'use a Mesh or an InstancedMesh';
    throw new SunderError('unsupported', `${labelOf(mesh)} is batched, or is placed by its shader: ${remedy}`);
  }
  if (isSkinned(mesh) && !(mesh.skeleton as unknown)) {
    throw new SunderError('invalid_input', `${labelOf(mesh)} is skinned, but is bound to no skeleton`);
  }
}

/** An `LOD` shows and hides its levels by the camera's distance, so their own `visible` says nothing. */
function visit(node: Object3D, reason: LeftOut['reason'] | null, reasons: Reasons): void {
  if (is(node, 'isMesh')) reasons.set(node as Mesh, reason);
  const levels = is(node, 'isLOD') ? (node as LOD).levels.map((level) => level.object) : [];
  for (const child of node.children) {
    const level = levels.indexOf(child);
    const own = level > 0 ? 'coarser_level' : level < 0 && !child.visible ? 'hidden' : null;
    visit(child, reason ?? own, reasons);
  }
}

function drawnOf(reasons: Reasons): Mesh[] {
  return [...reasons.keys()].filter((mesh) => reasons.get(mesh) === null);
}

/** A camera sees layer 0 unless it is told otherwise. A source that is wholly on other layers has its own camera. */
function markOffLayer(reasons: Reasons): void {
  const drawn = drawnOf(reasons);
  const seen = drawn.some((mesh) => mesh.layers.isEnabled(0)) ? 1 : ~0;
  for (const mesh of drawn.filter(({ layers }) => (layers.mask & seen) === 0)) reasons.set(mesh, 'layer');
}

function boundsOf({ geometry, matrixWorld }: Mesh): Box3 {
  if (!geometry.boundingBox) geometry.computeBoundingBox();
  return new Box3().union(geometry.boundingBox ?? new Box3()).applyMatrix4(matrixWorld);
}

/** A room or a sky is drawn from behind too, but is much larger than what is in it. */
function markOutlines(reasons: Reasons): void {
  const isFromBehind = (mesh: Mesh): boolean => [mesh.material].flat().every(({ side }) => side === BackSide);
  const shells = drawnOf(reasons).filter(isFromBehind);
  if (shells.length === 0) return;
  const solids = drawnOf(reasons).filter((mesh) => !isFromBehind(mesh)).map(boundsOf);
  solids.push(solids.reduce((all, box) => all.union(box), new Box3()));
  for (const shell of shells) {
    const { min, max } = boundsOf(shell);
    const margin = 0.125 * min.distanceTo(max);
    if (solids.some((box) => box.min.distanceTo(min) <= margin && box.max.distanceTo(max) <= margin)) {
      reasons.set(shell, 'outline');
    }
  }
}

/** Lines, points and sprites are no meshes. `include` brings back any mesh that would be left out. */
export function findMeshes(source: Object3D, include?: (mesh: Mesh) => boolean): Meshes {
  if (!is(source, 'isObject3D')) refuseAs('the source', 'an Object3D, such as a Mesh or `gltf.scene`', source);
  if (include !== undefined) checkFunction(include, 'options.include');
  source.updateWorldMatrix(true, true);
  const reasons: Reasons = new Map();
  visit(source, null, reasons);
  markOffLayer(reasons);
  markOutlines(reasons);

  const found: Meshes = { drawn: [], leftOut: [] };
  for (const [mesh, reason] of reasons) {
    if (reason === null || include?.(mesh)) found.drawn.push(mesh);
    else found.leftOut.push({ mesh, reason });
  }
  found.drawn.forEach(checkMesh);
  return found;
}
