// Plays each animation of a GLB from `sunder shatter --skinned` in three.js, and fails unless the fragments move.
// Given the source too, it also fails unless each of the source's vertices is met by one of the fragments'.
//
//   node tools/check_skinned.js SKINNED.glb [SOURCE.glb|SOURCE.fbx]
import { readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { AnimationMixer, Box3, Mesh, Texture, Vector3 } from 'three';
import { FBXLoader } from 'three/addons/loaders/FBXLoader.js';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';

/** As shares of the model's diagonal. */
const tolerance = 3e-3;
const leastMotion = 1e-2;
/** As shares of an animation's duration. */
const moments = [0.23, 0.71];
const mostAnimations = 6;

/** @typedef {{scene: import('three').Object3D, animations: import('three').AnimationClip[]}} Model */

/**
 * @param {string} path
 * @returns {Promise<Model>}
 */
async function load(path) {
  const bytes = new Uint8Array(readFileSync(path)).buffer;
  if (path.toLowerCase().endsWith('.fbx')) {
    const scene = new FBXLoader().parse(bytes, '');
    scene.scale.multiplyScalar((scene.userData.unitScaleFactor ?? 1) / 100);
    return { scene, animations: scene.animations };
  }
  // Node decodes no images.
  const withoutImages = () => ({ name: 'without_images', loadTexture: async () => new Texture() });
  return new GLTFLoader().register(withoutImages).parseAsync(bytes, '');
}

/**
 * @param {Model} model
 * @param {string} name of an animation
 * @param {number} time
 * @returns {Vector3[]} where every vertex is drawn
 */
function verticesAt(model, name, time) {
  const clip = model.animations.find((animation) => animation.name === name);
  if (!clip) throw new Error(`there is no animation '${name}'`);
  const mixer = new AnimationMixer(model.scene);
  mixer.clipAction(clip).play();
  mixer.setTime(time);
  model.scene.updateMatrixWorld(true);

  /** @type {Vector3[]} */
  const vertices = [];
  model.scene.traverse((object) => {
    if (!(object instanceof Mesh)) return;
    for (let i = 0; i < object.geometry.attributes.position.count; i += 1) {
      vertices.push(object.getVertexPosition(i, new Vector3()).applyMatrix4(object.matrixWorld));
    }
  });
  mixer.stopAllAction();
  return vertices;
}

/**
 * @param {Vector3[]} points
 * @param {Vector3[]} others
 * @param {number} reach
 * @returns {number} how many of the points have none of the others within reach
 */
function countUnmet(points, others, reach) {
  /** @type {Map<number, Vector3[]>} */
  const slabs = new Map();
  for (const other of others) {
    const key = Math.floor(other.y / reach);
    if (!slabs.has(key)) slabs.set(key, []);
    slabs.get(key)?.push(other);
  }
  /** @param {Vector3} point */
  const isMet = (point) =>
    [-1, 0, 1].some((step) =>
      slabs.get(Math.floor(point.y / reach) + step)?.some((other) => other.distanceTo(point) <= reach),
    );
  return points.filter((point) => !isMet(point)).length;
}

/**
 * @param {Model} skinned
 * @param {Model | undefined} source
 * @returns {string[]} its faults
 */
function check(skinned, source) {
  const faults = [];
  let moves = false;
  const stride = Math.ceil(skinned.animations.length / mostAnimations);
  for (const { name, duration } of skinned.animations.filter((_, i) => i % stride === 0)) {
    const frames = moments.map((share) => verticesAt(skinned, name, share * duration));
    const size = new Box3().setFromPoints(frames[0]).getSize(new Vector3()).length();
    moves ||= frames[0].some((vertex, i) => vertex.distanceTo(frames[1][i]) > leastMotion * size);
    if (!source) continue;
    for (const [i, share] of moments.entries()) {
      const unmet = countUnmet(verticesAt(source, name, share * duration), frames[i], tolerance * size);
      if (unmet > 0) faults.push(`${name} at ${share}: ${unmet} vertices are not where the source has them`);
    }
  }
  if (!moves) faults.push('nothing moves');
  if (source && source.animations.length !== skinned.animations.length) faults.push('animations are missing');
  return faults;
}

const [skinnedPath, sourcePath] = process.argv.slice(2);
const played = await load(skinnedPath);
const found = check(played, sourcePath ? await load(sourcePath) : undefined);
const verdict = found.length === 0 ? 'ok  ' : 'FAIL';
console.log(`${verdict} ${basename(skinnedPath)}: ${played.animations.length} animations in three.js`);
for (const fault of found) console.log(`     ${fault}`);
process.exitCode = found.length === 0 ? 0 : 1;
