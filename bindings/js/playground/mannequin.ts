// A wooden figure that walks on the spot: one SkinnedMesh, made here.
import * as THREE from 'three';
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js';
import type { Exhibit } from './exhibit.js';
import { grain } from './textures.js';

/** Pairs of a radius and a height, from the bottom up. */
type Outline = [number, number][];

const leg: Outline = [[0, 0.03], [0.05, 0.07], [0.048, 0.16], [0.07, 0.36], [0.058, 0.5], [0.09, 0.8], [0, 0.98]];
const arm: Outline = [
  [0, 0.7], [0.04, 0.76], [0.03, 0.88], [0.047, 1.04], [0.04, 1.15], [0.06, 1.34], [0.048, 1.42], [0, 1.445],
];
const trunk: Outline = [[0, 0.83], [0.17, 0.93], [0.13, 1.12], [0.19, 1.32], [0.17, 1.44], [0.05, 1.5], [0, 1.52]];
const head: Outline = [[0, 1.46], [0.042, 1.5], [0.048, 1.57], [0.092, 1.64], [0.1, 1.73], [0.06, 1.8], [0, 1.815]];

function turn(outline: Outline): THREE.BufferGeometry {
  const curve = new THREE.SplineCurve(outline.map((pair) => new THREE.Vector2(...pair)));
  return new THREE.LatheGeometry(curve.getPoints(28), 14);
}

/** Above `height` the upper bone moves it, and below that the lower. */
function weigh(geometry: THREE.BufferGeometry, upper: number, lower = upper, height = 0): THREE.BufferGeometry {
  const { position } = geometry.attributes;
  const shares = Array.from({ length: position.count }, (_, i) =>
    THREE.MathUtils.smoothstep(position.getY(i), height - 0.06, height + 0.06));
  const weights = shares.flatMap((share) => [share, 1 - share, 0, 0]);
  geometry.setAttribute('skinIndex', new THREE.Uint16BufferAttribute(shares.flatMap(() => [upper, lower, 0, 0]), 4));
  return geometry.setAttribute('skinWeight', new THREE.Float32BufferAttribute(weights, 4));
}

/** A bone's turn about x over one stride. */
function swing(bone: THREE.Bone, mean: number, amplitude: number, phase: number): THREE.KeyframeTrack {
  const steps = Array.from({ length: 17 }, (_, i) => i / 16);
  const angles = steps.map((step) => mean + amplitude * Math.sin(2 * Math.PI * step + phase));
  return new THREE.NumberKeyframeTrack(`${bone.uuid}.rotation[x]`, steps.map((step) => 1.3 * step), angles);
}

export function mannequin(): Exhibit {
  const object = new THREE.Group();
  const bones: THREE.Bone[] = [];
  const addBone = (parent: number | null, x: number, y: number): number => {
    const bone = new THREE.Bone();
    bone.position.set(x, y, 0);
    (parent === null ? object : bones[parent]).attach(bone);
    return bones.push(bone) - 1;
  };

  const hips = addBone(null, 0, 0.95);
  const chest = addBone(hips, 0, 1.12);
  const shells = [weigh(turn(trunk).scale(1, 1, 0.68), chest, hips, 1.12), weigh(turn(head), addBone(chest, 0, 1.5))];
  const tracks = [swing(bones[chest], 0.05, 0.02, 0)];
  for (const side of [-1, 1]) {
    const thigh = addBone(hips, 0.095 * side, 0.9);
    const shin = addBone(thigh, 0.095 * side, 0.5);
    const shoulder = addBone(chest, 0.225 * side, 1.41);
    const elbow = addBone(shoulder, 0.225 * side, 1.15);
    const foot = new THREE.CapsuleGeometry(0.045, 0.14, 4, 10).rotateX(Math.PI / 2);
    shells.push(
      weigh(turn(leg).translate(0.095 * side, 0, 0), thigh, shin, 0.5),
      weigh(foot.translate(0.095 * side, 0.045, 0.06), shin),
      weigh(turn(arm).translate(0.225 * side, 0, 0), shoulder, elbow, 1.15),
    );
    const phase = (side * Math.PI) / 2;
    tracks.push(
      swing(bones[thigh], -0.12, 0.42, phase),
      swing(bones[shin], 0.45, 0.42, phase + 1.2),
      swing(bones[shoulder], 0, -0.5, phase),
      swing(bones[elbow], -0.5, -0.25, phase),
    );
  }

  const wood = new THREE.MeshStandardMaterial({ map: grain(), roughness: 0.5 });
  const mesh = new THREE.SkinnedMesh(mergeGeometries(shells), wood);
  object.add(mesh).updateMatrixWorld(true);
  mesh.bind(new THREE.Skeleton(bones));
  return { object, options: { preset: 'wood', pieces: 28 }, clip: new THREE.AnimationClip('walk', -1, tracks) };
}
