// Real models, as three.js's own loaders give them.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { init } from 'sunder-js';
import { bakeObject, Breakable } from 'sunder-js/three';
import * as THREE from 'three';
import { loadModel, models, noModels } from './load_model.js';
import { assertSameSkin, measure, meshesOf } from './scenes.js';
import { owned } from './support.js';

await init();

/** Draco needs a browser's workers, and the dense scans show nothing more. */
function modelPaths() {
  const rows = readFileSync(new URL('index.tsv', models), 'utf8').trim().split('\n').slice(1);
  return rows.map((row) => row.split('\t')[0]).filter((path) => !/draco|^dense/.test(path));
}

/** The first of a fixed fan of rays that meets it. */
function aimAt(breakable, { bounds }) {
  const size = bounds.getSize(new THREE.Vector3());
  for (let i = 0; i < 200; i++) {
    const spread = new THREE.Vector3(Math.sin(2.4 * i), Math.cos(2.4 * i), 0).multiplyScalar(i / 400);
    const direction = new THREE.Vector3(-0.3, -0.2, -1).normalize();
    const target = bounds.getCenter(new THREE.Vector3()).add(spread.multiply(size));
    const ray = new THREE.Ray(target.addScaledVector(direction, -2 * size.length()), direction);
    if (breakable.castRay(ray)) return ray;
  }
  return assert.fail('no ray meets it');
}

async function checkModel(t, path) {
  const { scene, animations } = await loadModel(path);
  const asset = owned(t, bakeObject(scene, { pieces: 16 }));
  const mixer = new THREE.AnimationMixer(scene);
  if (path.startsWith('characters/') && animations.length > 0) mixer.clipAction(animations.at(-1)).play();
  const measureAt = (time) => {
    mixer.setTime(time);
    return measure(scene);
  };
  // A seam's new vertices are skinned by themselves, so a coarse triangle can bend a little where it was flat.
  const tolerance = path.startsWith('characters/') ? 0.02 : 0.001;
  const expected = [0.1, 0.45].map(measureAt);
  const breakable = owned(t, new Breakable(scene, { asset }));
  [0.1, 0.45].forEach((time, i) => assertSameSkin(measureAt(time), expected[i], tolerance));

  const ray = aimAt(breakable, expected[1]);
  const { point, piece } = breakable.castRay(ray);
  const [seen] = new THREE.Raycaster(ray.origin, ray.direction).intersectObject(piece.mesh);
  const size = expected[1].bounds.getSize(new THREE.Vector3()).length();
  assert.ok(!seen || seen.distance > point.distanceTo(ray.origin) - 1e-3 * size, 'three.js sees something nearer');

  const { detached } = breakable.strike(piece, { kind: 'blast', at: point, inner: 0.4 * size, outer: 0.5 * size });
  assert.ok(detached.length > 0);
  assertSameSkin(measure(scene, ...meshesOf(detached)), expected[1], tolerance);
  assert.ok(breakable.shoot(ray).outcome.fragments.retired.length > 0);
}

/** Any blow, cut or release, on whichever piece a random ray meets. */
function harmAtRandom(breakable, bounds, random) {
  const size = bounds.getSize(new THREE.Vector3());
  const vector = () => new THREE.Vector3(random() - 0.5, random() - 0.5, random() - 0.5);
  const direction = vector().normalize();
  const target = vector().multiply(size).multiplyScalar(0.7).add(bounds.getCenter(new THREE.Vector3()));
  const ray = new THREE.Ray(target.addScaledVector(direction, -size.length()), direction);
  const hit = breakable.castRay(ray);
  if (!hit) return null;

  const { piece, point: at } = hit;
  const radius = size.length() * (0.005 + 0.1 * random() ** 2);
  const harms = [
    () => breakable.shoot(ray, { radius }),
    () => breakable.shoot(ray, { depth: radius }),
    () => breakable.cut(piece, { kind: 'slice', at, normal: vector() }),
    () => breakable.cut(piece, { kind: 'burst', at, radius, pieces: 6 }),
    () => breakable.strike(piece, { kind: 'projectile', at, inner: radius, outer: 3 * radius }),
    () => (piece === breakable.standing ? null : breakable.release(piece)),
  ];
  return harms[Math.floor(random() * harms.length)]();
}

for (const path of ['characters/kaykit_knight.glb', 'props/broken_window.glb', 'props/wall_doorway.glb']) {
  test(`under random harm to ${path}, pieces and a peer keep in step`, { skip: noModels }, async (t) => {
    const [ours, theirs] = [await loadModel(path), await loadModel(path)];
    const { bounds } = measure(ours.scene);
    const anchors = [{ boundsMin: bounds.min, boundsMax: bounds.max.clone().setY(bounds.min.y + 0.01) }];
    const breakable = owned(t, new Breakable(ours.scene, { anchors }));
    const peer = owned(t, new Breakable(theirs.scene, { asset: breakable.asset }));
    const mixer = new THREE.AnimationMixer(ours.scene);
    if (ours.animations.length > 0) mixer.clipAction(ours.animations[0]).play();

    THREE.MathUtils.seededRandom(1);
    for (let round = 0; round < 60; round++) {
      mixer.update(0.1);
      const breakage = harmAtRandom(breakable, bounds, () => THREE.MathUtils.seededRandom());
      if (breakage) peer.apply(breakage.outcome.edit);
      const islands = breakable.pieces().map((piece) => piece.island).sort((a, b) => a - b);
      assert.deepEqual(islands, breakable.body.islands().map((island) => island.id));
    }
    assert.ok(breakable.pieces().length > 5);
    assert.equal(peer.body.digest(), breakable.body.digest());
  });
}

test('real models look the same once they are breakable, in any pose, and break', { skip: noModels }, async (t) => {
  for (const path of modelPaths()) await t.test(path, (each) => checkModel(each, path));
});
