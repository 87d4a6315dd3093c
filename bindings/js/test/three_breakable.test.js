import assert from 'node:assert/strict';
import { test } from 'node:test';
import { init, memoryUse } from 'sunder-js';
import { bakeObject, Breakable, shatter } from 'sunder-js/three';
import * as THREE from 'three';
import { arm, assertSameSkin, bar, box, measure, meshesOf, rayOf } from './scenes.js';
import { assertFails, assertNear, owned, sum } from './support.js';

await init();

const sliceAt = (at, normal) => ({ kind: 'slice', at, normal });
const assertAt = (point, expected) => assertNear(point.distanceTo(new THREE.Vector3(...expected)), 0, 1e-4, 'the miss');

/** Four metres along z, two high and 0.2 thick, about (10, 1, 0). */
function wall() {
  const mesh = box();
  mesh.position.set(10, 1, 0);
  mesh.rotation.y = Math.PI / 2;
  mesh.scale.set(4, 2, 0.2);
  return mesh;
}

test('a shot makes a round hole, in world units, through a box that is stretched into a wall', (t) => {
  const source = wall();
  const breakable = owned(t, new Breakable(source));
  const ray = rayOf([-1000, 1.2, 0.5], [2, 0, 0]);
  const hit = breakable.castRay(ray);
  assertAt(hit.point, [9.9, 1.2, 0.5]);
  assertAt(hit.normal, [-1, 0, 0]);
  assertNear(hit.distance, 1009.9, 1e-3);

  const { ejecta, changed, detached } = breakable.shoot(ray, { radius: 0.1, sides: 24, jaggedness: 0, flare: 0 });
  assert.deepEqual(changed, [breakable.standing]);
  assert.equal(breakable.shoot(ray), null);
  assert.ok(ejecta.every((plug) => plug.direction.x > 0.5));
  const plugs = measure(...meshesOf(ejecta));
  assertNear(plugs.bounds.getCenter(new THREE.Vector3()).distanceTo(new THREE.Vector3(10, 1.2, 0.5)), 0, 0.02);
  assertNear(measure(source, ...meshesOf(detached)).volume, 1.6 - 0.2 * Math.PI * 0.01, 2e-4, 'what is left');
});

test('a shot with a depth leaves a pit', (t) => {
  const breakable = owned(t, new Breakable(wall()));
  const ray = rayOf([0, 1, 0], [1, 0, 0]);
  assert.equal(breakable.shoot(ray, { depth: 0.05 }).outcome.exit, null);
  assertAt(breakable.castRay(ray).point, [9.95, 1, 0]);
});

test('what comes off lies where it was, has colliders and mass in its own frame, and is hit where it is moved', (t) => {
  const source = wall();
  const breakable = owned(t, new Breakable(source, { material: { density: 100 } }));
  source.position.x = 20;
  const before = measure(source);
  const [top] = breakable.cut(breakable.standing, sliceAt([20, 1.5, 0], [0, 1, 0])).detached;
  assertSameSkin(measure(source, top.mesh), before);
  assertAt(top.mesh.position, [20, 1.75, 0]);
  assertNear(top.mass().mass, 40, 0.01);
  assertAt(new THREE.Vector3().copy(top.mass().center), [0, 0, 0]);
  const corners = new THREE.Box3().setFromArray(top.hulls().flatMap((hull) => [...hull.points]));
  assertNear(corners.max.distanceTo(new THREE.Vector3(2, 0.25, 0.1)), 0, 0.05);

  top.mesh.position.set(0, 50, 0);
  top.mesh.rotation.set(0, 0, Math.PI / 2);
  assertAt(breakable.castRay(rayOf([0, 99, 0], [0, -1, 0])).point, [0, 52, 0]);
  const again = breakable.cut(top, sliceAt([0, 51, 0], [0, 1, 0]));
  assertAt(again.detached[0].mesh.position, [0, 51.5, 0]);
  assertAt(top.mesh.localToWorld(new THREE.Vector3().copy(top.mass().center)), [0, 49.5, 0]);
});

test('anchored pieces stay with the source, until they are set free', (t) => {
  const source = wall();
  const anchors = [{ boundsMin: [-9, -9, -9], boundsMax: [9, -0.99, 9] }];
  const breakable = owned(t, new Breakable(source, { anchors, pieces: 4 }));
  const before = measure(source);
  const [half] = breakable.cut(breakable.standing, sliceAt([10, 1, 0.1], [0, 0, 1])).anchored;
  assert.equal(half.mesh.parent, source);

  const { retired, detached } = breakable.follow(breakable.body.unanchor(half.island));
  assert.deepEqual([retired, half.mesh.parent, detached[0].island], [[half], null, half.island]);
  assertSameSkin(measure(source, ...meshesOf(breakable.pieces().filter((piece) => !piece.mesh.parent))), before);
  assertFails(() => breakable.release(half), 'retired_id');
});

test('copies share an asset, follow edits wherever they stand, and start from snapshots', (t) => {
  const sources = [wall(), wall().translateY(5).rotateX(1), wall()];
  const asset = owned(t, bakeObject(sources[1], { preset: 'stone' }));
  const server = owned(t, new Breakable(sources[0], { preset: 'stone' }));
  const peer = owned(t, new Breakable(sources[1], { asset }));
  const { outcome, detached } = server.strike(server.standing, { kind: 'blast', at: [10, 2, 2], inner: 1, outer: 2 });
  assert.ok(detached.length > 0);
  assert.equal(peer.apply(outcome.edit).detached.length, detached.length);
  assert.equal(peer.body.digest(), server.body.digest());

  const late = owned(t, new Breakable(sources[2], { asset, snapshot: server.body.snapshot() }));
  const placesOf = (breakable) => breakable.pieces().slice(1).map((piece) => piece.mesh.position);
  assert.deepEqual(placesOf(late), placesOf(server));

  assertFails(() => new Breakable(box(), { asset }), 'mismatch', /another size/);
  assertFails(() => new Breakable(new THREE.Mesh(new THREE.SphereGeometry()), { asset }), 'mismatch', /12 triangles/);
  assertFails(() => new Breakable(wall(), { asset, pieces: 3 }), 'invalid_option', /pieces/);
});

test('disposing frees every geometry, shows the source again, and leaves its material alone', () => {
  const source = wall();
  source.layers.enable(3);
  source.material.addEventListener('dispose', () => assert.fail("the source's material was disposed of"));
  const breakable = new Breakable(source);
  const { ejecta } = breakable.shoot(rayOf([0, 1, 0], [1, 0, 0]));
  const live = new Set(meshesOf([...breakable.pieces(), ...ejecta]).map((mesh) => mesh.geometry));
  for (const geometry of live) geometry.addEventListener('dispose', () => live.delete(geometry));

  breakable.dispose();
  assert.deepEqual([live.size, source.children, source.layers.mask, memoryUse().objects], [0, [], 9, 0]);
  assertFails(() => breakable.shoot(rayOf([0, 1, 0], [1, 0, 0])), 'disposed');
  new Breakable(source).dispose();
});

test('misuse is refused, and leaves nothing behind', (t) => {
  const source = wall();
  assertFails(() => new Breakable(source, { budget: -1 }), 'invalid_option', /budget/);
  assert.deepEqual([source.layers.mask, memoryUse().objects], [1, 0]);

  const breakable = owned(t, new Breakable(source));
  const { standing } = breakable;
  const { outcome } = breakable.shoot(rayOf([0, 1, 0], [1, 0, 0]));
  const cases = [
    [() => breakable.follow(outcome), 'invalid_input', /followed already/],
    [() => owned(t, new Breakable(wall())).follow(outcome), 'invalid_input', /latest of this Breakable's body/],
    [() => new Breakable(source), 'invalid_input', /already part of a Breakable/],
    [() => breakable.castRay(new THREE.Raycaster()), 'invalid_input', /raycaster\.ray/],
    [() => breakable.castRay(rayOf([0, 0, 0], [0, 0, 0])), 'invalid_input', /zero/],
    [() => breakable.shoot(rayOf([0, 1, 1], [1, 0, 0]), { radius: NaN }), 'invalid_option', /radius/],
    [() => breakable.cut(standing.mesh, sliceAt([0, 0, 0], [0, 1, 0])), 'invalid_input', /not a plug or a mesh/],
    [() => breakable.cut(standing, sliceAt([0, NaN, 0], [0, 1, 0])), 'invalid_input', /cut\.at\[1\]/],
    [() => breakable.strike(standing, { kind: 'kick' }), 'invalid_input', /blow\.kind/],
  ];
  for (const failure of cases) assertFails(...failure);
});

test('a bent arm is cut where it appears; the hand stays rigid, and the rest goes on moving', (t) => {
  const { root, elbow } = arm();
  root.position.x = 5;
  root.scale.setScalar(2);
  const breakable = owned(t, new Breakable(root, { preset: 'flesh', soften: 0, relief: 0, pieces: 6 }));
  elbow.rotation.z = -Math.PI / 2;
  assertAt(breakable.castRay(rayOf([6.5, 9, 0], [0, -1, 0])).point, [6.5, 2.2, 0]);

  const { detached, outcome } = breakable.cut(breakable.standing, sliceAt([6.5, 2, 0], [1, 0, 0]));
  const [hand] = detached;
  assert.deepEqual(meshesOf([breakable.standing, ...detached]).map((mesh) => mesh.type), ['SkinnedMesh', 'Mesh']);
  assertNear(hand.mass().mass, 1050 * 0.5 * 0.4 * 0.4, 0.1);
  assert.ok(outcome.wounds.length > 0);

  elbow.rotation.z = 0;
  assertAt(measure(hand.mesh).bounds.min, [6.5, 1.8, -0.2]);
  assertAt(measure(root).bounds.max, [5.2, 3.5, 0.2]);
  assertAt(breakable.castRay(rayOf([5, 9, 0], [0, -1, 0])).point, [5, 3.5, 0]);
  assertAt(breakable.castRay(rayOf([6.8, 9, 0], [0, -1, 0])).point, [6.8, 2.2, 0]);
});

const rigs = {
  'a second skeleton, with another order of bones and another bind matrix': ({ root, shoulder, elbow }) => {
    const claw = bar(2.1, 2.6, [1, 0]);
    claw.geometry.scale(10, 10, 10).translate(0, 0, 3);
    const bind = new THREE.Matrix4().makeScale(0.1, 0.1, 0.1).setPosition(0, 0, -0.3);
    claw.bind(new THREE.Skeleton([elbow, shoulder]), bind);
    root.add(claw);
  },
  'a second skeleton that was bound in another pose': ({ root, shoulder, elbow }) => {
    const sleeve = bar(0.5, 1.5).translateZ(1);
    elbow.rotation.x = 0.5;
    root.add(sleeve).updateMatrixWorld(true);
    sleeve.bind(new THREE.Skeleton([shoulder, elbow]));
  },
  'a rigid mesh on a bone, and a base on none': ({ root, elbow }) => {
    elbow.add(box(0.1, 0.5, 0.1).translateY(1.3).rotateZ(0.2));
    root.add(box(1, 0.1, 1).translateY(-0.1));
  },
  'a node whose scale the skin ignores': ({ mesh }) => mesh.scale.setScalar(100),
  'an unused bone whose inverse is not a number': ({ mesh, elbow }) => {
    const { bones, boneInverses } = mesh.skeleton;
    const tip = new THREE.Bone();
    elbow.add(tip);
    mesh.skeleton = new THREE.Skeleton([...bones, tip], [...boneInverses, new THREE.Matrix4().multiplyScalar(NaN)]);
  },
  'a mirror': ({ root }) => root.scale.setZ(-1),
  'detached bones': (parts) => {
    parts.mesh.bindMode = THREE.DetachedBindMode;
    parts.mesh.position.set(3, 0, 0);
    parts.root.remove(parts.shoulder);
  },
  'bones that are outside the source': (parts) => {
    parts.source = parts.mesh;
  },
};

for (const [name, change] of Object.entries(rigs)) {
  test(`with ${name}, a figure looks the same in every pose`, (t) => {
    const parts = arm();
    change(parts);
    const { root, shoulder, elbow, source = root } = parts;
    const measureAt = (time) => {
      root.position.x = time;
      shoulder.rotation.y = time;
      elbow.rotation.z = time / 2;
      shoulder.updateWorldMatrix(true, true);
      return measure(root);
    };
    const expected = [1, 2].map(measureAt);
    const pieces = shatter(source, { pieces: 6, material: { density: 1 } });
    assertSameSkin(measure(...meshesOf(pieces)), expected[1], 0.01);
    const mass = sum(pieces.map((piece) => piece.mass().mass));
    assertNear(mass / Math.abs(expected[1].volume), 1, 0.2, 'the share of mass');

    owned(t, new Breakable(source, { pieces: 6 }));
    [1, 2].forEach((time, i) => assertSameSkin(measureAt(time), expected[i], 0.01));
  });
}
