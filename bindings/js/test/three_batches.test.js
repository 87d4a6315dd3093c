// What the three.js layer makes, uploads and gives to a physics engine for each shot.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { init, memoryUse } from 'sunder-js';
import { bakeObject, Breakable } from 'sunder-js/three';
import * as THREE from 'three';
import { arm, assertSameSkin, box, measure, meshesOf, rayOf } from './scenes.js';
import { assertNear, owned, sum } from './support.js';

await init();

const wall = () => box(3, 3, 0.25);
const bullet = { radius: 0.015 };

/** They spread evenly over the wall. */
function aim(shot) {
  return rayOf([2.8 * ((shot * 0.7549) % 1) - 1.4, 2.8 * ((shot * 0.5698) % 1) - 1.4, 5], [0, 0, -1]);
}

/** Takes what three.js's renderer would upload. */
class Gpu {
  #buffers = new Map();

  /** Gives the fraction of the geometry that it took. */
  upload(geometry) {
    const attributes = [geometry.index, ...Object.values(geometry.attributes)];
    return sum(attributes.map((each) => this.#take(each))) / sum(attributes.map(({ array }) => array.length));
  }

  #take(attribute) {
    const { array, version, updateRanges } = attribute;
    const buffer = this.#buffers.get(attribute) ?? { array: new array.constructor(array.length), version: -1 };
    const whole = buffer.version < 0 || updateRanges.length === 0;
    const ranges = buffer.version === version ? [] : whole ? [{ start: 0, count: array.length }] : [...updateRanges];
    for (const { start, count } of ranges) buffer.array.set(array.subarray(start, start + count), start);
    attribute.clearUpdateRanges();
    this.#buffers.set(attribute, { ...buffer, version });
    assert.ok(Buffer.from(buffer.array.buffer).equals(Buffer.from(array.buffer)), 'a change was not uploaded');
    return sum(ranges.map(({ count }) => count));
  }
}

test('shots upload a part of the geometry, which ends as that of a late joiner', (t) => {
  const breakable = owned(t, new Breakable(wall(), { preset: 'stone', pieces: 64 }));
  const { mesh } = breakable.standing;
  const gpu = new Gpu();
  const uploaded = [];
  for (let shot = 0; shot < 200; shot++) {
    breakable.shoot(aim(shot), bullet);
    // Some frames have several shots.
    if (shot % 5 < 3) uploaded.push(gpu.upload(mesh.geometry));
  }
  assert.ok(uploaded.slice(-40).sort((a, b) => a - b)[20] < 0.25);
  breakable.strike(breakable.standing, { kind: 'blast', at: [1, 1, 0], inner: 0.5, outer: 0.8 });
  gpu.upload(mesh.geometry);

  const late = owned(t, new Breakable(wall(), { asset: breakable.asset, snapshot: breakable.body.snapshot() }));
  const [ours, theirs] = [measure(mesh), measure(late.standing.mesh)];
  for (const key of ['volume', 'area']) assertNear(ours[key], theirs[key], 1e-5, key);
  // What lies outside the groups is nothing to a program that ignores them.
  const areaOf = ({ geometry }) => measure(new THREE.Mesh(geometry)).area;
  assertNear(areaOf(mesh), areaOf(late.standing.mesh), 1e-4);
});

test('copies share a geometry until they are damaged, and the last to use it frees it', (t) => {
  const asset = owned(t, bakeObject(wall()));
  const sources = [wall(), wall(), wall()];
  const copies = sources.map((source) => owned(t, new Breakable(source, { asset })));
  const [first, second, third] = copies.map(({ standing }) => standing.mesh);
  const { geometry } = first;
  assert.ok(second.geometry === geometry && third.geometry === geometry);
  assert.ok(second.material[0] === sources[1].material);
  let freed = 0;
  geometry.addEventListener('dispose', () => freed++);

  copies[0].shoot(aim(1), bullet);
  copies[1].dispose();
  assert.ok(first.geometry !== geometry && freed === 0);
  assertNear(measure(third).volume, 2.25, 1e-5);
  copies[2].dispose();
  assert.equal(freed, 1);
  assert.ok(owned(t, new Breakable(wall(), { asset })).standing.mesh.geometry !== geometry);
});

test('colliders that follow `reshaped` alone are those of the pieces, and most holes change none', (t) => {
  const breakable = owned(t, new Breakable(wall(), { preset: 'stone', pieces: 16 }));
  const mirror = new Map();
  const fit = (piece) => {
    const known = mirror.get(piece) ?? new Map();
    mirror.set(piece, new Map(piece.colliders().map(({ id, hull }) => [id, known.get(id) ?? hull()])));
  };
  const follow = ({ detached, reshaped, retired }) => {
    [...detached, ...reshaped].forEach(fit);
    for (const piece of retired) mirror.delete(piece);
    return reshaped.length;
  };
  fit(breakable.standing);
  assert.ok(sum(Array.from({ length: 80 }, (_, shot) => follow(breakable.shoot(aim(shot), bullet)))) < 40);
  assert.equal(follow(breakable.shoot(aim(80), { ...bullet, split: 'always' })), 1);
  assert.equal(follow(breakable.strike(breakable.standing, { kind: 'blast', at: [1, 1, 0], inner: 1, outer: 2 })), 1);

  assert.deepEqual(new Set(mirror.keys()), new Set(breakable.pieces()));
  for (const [piece, known] of mirror) {
    const hulls = piece.hulls();
    assert.equal(known.size, hulls.length);
    piece.colliders().forEach(({ id }, i) => {
      assert.deepEqual(known.get(id).indices, hulls[i].indices);
      hulls[i].points.forEach((value, k) => assertNear(known.get(id).points[k], value, 1e-5));
    });
  }
});

test('plugs are made when they are read, where they were at the shot', (t) => {
  const source = wall();
  const breakable = owned(t, new Breakable(source));
  const pellets = [-1, 1].map((x) => ({ kind: 'bore', from: [x, 0, 1], to: [x, 0, -1], radius: 0.02 }));
  const shot = breakable.cutBores(breakable.standing, pellets);
  source.position.y = 9;
  breakable.release(breakable.standing);

  const { unreadEjecta } = memoryUse();
  const { bounds } = measure(...meshesOf(shot.ejecta));
  assert.equal(memoryUse().unreadEjecta, unreadEjecta - 1);
  assertNear(bounds.max.distanceTo(new THREE.Vector3(1, 0, 0.125)), 0, 0.05);
  assertNear(bounds.min.distanceTo(new THREE.Vector3(-1, 0, -0.125)), 0, 0.05);
  assert.equal(breakable.release(shot.ejecta[0]), null);
});

test('a figure that is shot goes on moving, and a limb that is shot keeps the pose in which it came off', (t) => {
  const { root, elbow } = arm();
  const breakable = owned(t, new Breakable(root, { pieces: 6 }));
  elbow.rotation.z = -Math.PI / 2;
  const [hand] = breakable.cut(breakable.standing, { kind: 'slice', at: [0.5, 1, 0], normal: [1, 0, 0] }).detached;
  const measureAt = (angle) => {
    elbow.rotation.z = angle;
    return measure(root, hand.mesh);
  };
  const expected = [0, 1].map(measureAt);
  for (const [x, y] of [[0.75, 1], [0, 0.4]]) {
    assert.equal(breakable.shoot(rayOf([x, y, 5], [0, 0, -1]), { radius: 0.005 }).changed.length, 1);
  }
  [0, 1].forEach((angle, i) => assertSameSkin(measureAt(angle), expected[i], 0.001));
  const boundsOf = (hulls) => new THREE.Box3().setFromArray(hulls.flatMap(({ points }) => [...points]));
  const [each, all] = [hand.colliders().map(({ hull }) => hull()), hand.hulls()].map(boundsOf);
  assertNear(each.min.distanceTo(all.min) + each.max.distanceTo(all.max), 0, 1e-3);
});
