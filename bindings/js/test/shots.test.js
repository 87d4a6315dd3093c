// The whole shot: holes, many bores, batches, plugs that wait to be read, and clones.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { bake, Body, init, memoryUse } from 'sunder-js';
import { assertFails, assertNear, blast, bullet, crate, owned, sum, volumeOf } from './support.js';

await init();

const bakeCrate = (t) => owned(t, bake(crate(), { pieces: 32, seed: 7 }));

/** One of a grid of narrow holes through the crate. */
function pellet(index) {
  const [x, y] = [-0.4 + 0.13 * (index % 7), 0.1 + 0.13 * Math.floor(index / 7)];
  return { kind: 'bore', from: [x, y, 1], to: [x, y, -1], radius: 0.01 };
}

test('a narrow bore keeps the colliders of the fragments that it crosses, unless it is told to split them', (t) => {
  const asset = bakeCrate(t);
  const [whole, split] = [owned(t, new Body(asset)), owned(t, new Body(asset))];
  const { created, retired } = whole.cut(0, pellet(24)).fragments;
  const inherited = created.filter(({ id, colliderOf }) => colliderOf !== id);
  assert.deepEqual(inherited.map(({ colliderOf }) => colliderOf), retired.map(({ id }) => id));
  assert.equal(whole.fragment(inherited[0].id).colliderOf, retired[0].id);

  const shards = split.cut(0, { ...pellet(24), split: 'always' }).fragments.created;
  assert.ok(shards.length > 2 * retired.length && shards.every(({ id, colliderOf }) => colliderOf === id));
  assertFails(() => split.cut(0, { ...bullet, split: true }), 'invalid_input', /cut\.split must be one of/);
});

test('a mirror of outcomes alone has the batches of a body that is restored, and they enclose its volume', (t) => {
  const asset = bakeCrate(t);
  const body = owned(t, new Body(asset));
  const nameOf = ({ island, region }) => `${island} ${region}`;
  const meshesOf = (drawn) => new Map(drawn.batches().map((id) => [nameOf(id), drawn.batchMesh(id)]));
  const mirror = meshesOf(body);
  const follow = ({ batches }) => {
    for (const id of [...batches.retired, ...batches.changed]) assert.ok(mirror.delete(nameOf(id)));
    for (const id of [...batches.created, ...batches.changed]) mirror.set(nameOf(id), body.batchMesh(id));
  };
  for (let i = 0; i < 42; i++) follow(body.cut(0, pellet(i)));
  follow(body.strike(0, blast));
  assert.deepEqual(mirror, meshesOf(owned(t, Body.restore(asset, body.snapshot()))));

  const standing = body.batches(0);
  assert.ok(standing.length > 1);
  const meshes = standing.map((id) => mirror.get(nameOf(id)));
  assert.deepEqual(meshes.map(({ key }) => key), standing.map((id) => body.batchMeshKey(id)));
  const volume = sum(body.fragments(0).map((id) => body.fragment(id).volume));
  assertNear(sum(meshes.map(({ positions, indices }) => volumeOf(positions, indices))), volume, 1e-4);
  assertFails(() => body.batchMesh({ island: 0, region: 0 }), 'unknown_id');
  assertFails(() => body.batchMesh({ island: 0 }), 'invalid_input', /batch\.region is missing/);
});

test('many bores make one outcome, with a channel for each', (t) => {
  const body = owned(t, new Body(bakeCrate(t)));
  const peer = owned(t, body.clone());
  const pellets = [pellet(0), { ...bullet, from: [5, 0, 1], to: [5, 0, -1] }, pellet(9)];
  const edit = body.resolve(0, pellets);
  const { channels, entry } = body.cutBores(0, pellets);
  assert.deepEqual(channels.map(({ exit, wallArea }) => exit !== null && wallArea > 0), [true, false, true]);
  assert.deepEqual(entry, channels[0].entry);
  assert.notEqual(peer.digest(), body.digest());
  assert.deepEqual(peer.apply(edit).channels, channels);
  assert.equal(peer.digest(), body.digest());

  assertFails(() => body.cutBores(0, []), 'invalid_input');
  assertFails(() => body.cutBores(0, [bullet, { ...bullet, radius: NaN }]), 'invalid_input', /bores\[1\]\.radius/);
  const slice = { kind: 'slice', at: [0, 0, 0], normal: [0, 1, 0] };
  assertFails(() => body.cutBores(0, [slice]), 'invalid_input', /kind of cut/);
});

test('plugs wait until they are read, which may be after later changes and after the body has gone', () => {
  const asset = bake(crate(), { pieces: 8 });
  const body = new Body(asset);
  const twin = body.clone();
  const expected = twin.cut(0, bullet).ejecta;
  const [kept, unwanted] = [body.cut(0, bullet), body.cut(0, pellet(0))];
  for (const resource of [asset, body, twin]) resource.dispose();
  assert.equal(memoryUse().objects, 0);

  const volumeIn = (plugs) => sum(plugs.map(({ volume }) => volume));
  assertNear(volumeIn(kept.plugSummaries), volumeIn(expected), 1e-6);
  const { unreadEjecta } = memoryUse();
  assert.deepEqual(structuredClone(kept).ejecta, expected);
  assert.equal(kept.ejecta, kept.ejecta);
  unwanted.ejecta = [];
  assert.deepEqual([unwanted.ejecta, memoryUse().unreadEjecta], [[], unreadEjecta - 2]);
});
