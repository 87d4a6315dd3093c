import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Asset, bake, Blood, Body, Decals, init, memoryUse, Ribbons } from 'sunder-js';
import { assertFails, blast, bullet, crate, owned, readFormat } from './support.js';

test('a call before init says to await it', async () => {
  const calls = [() => bake(crate()), () => Asset.load(new Uint8Array(4)), () => new Blood(), memoryUse];
  for (const work of calls) assertFails(work, 'not_initialized', /await init\(\)/);
  await Promise.all([init(), init()]);
  assert.equal(memoryUse().objects, 0);
});

test('a bad part is refused by name', () => {
  const withNaN = new Float32Array(crate().positions).fill(NaN, 4, 5);
  const cases = [
    [{ positions: undefined }, /parts\[0\]\.positions is missing/],
    [{ positions: [0, 0, 0, 1] }, /positions has 4 numbers/],
    [{ positions: 'cube' }, /positions must be an array of numbers/],
    [{ positions: [[0, 0, 0], [1, 0, 0], [0, 1, 0]] }, /positions\[0\] must be a finite number/],
    [{ positions: withNaN, name: 'lid' }, /lid/],
    [{ indices: [0, 1] }, /indices has 2 numbers/],
    [{ indices: [0, 1, -1] }, /indices\[2\] must be a whole number/],
    [{ indices: [0, 1, 2.5] }, /indices\[2\] must be a whole number/],
    [{ indices: [0, 1, 8] }, /8/],
    [{ normals: [0, 1, 0] }, /normals has 3 numbers, but 8 vertices need 24/],
    [{ uvSets: [[0, 0]] }, /uvSets\[0\] has 2 numbers/],
    [{ joints: Array(32).fill(70000), weights: Array(32).fill(1) }, /joints\[0\] must be a whole number/],
    [{ transform: [1, 0, 0] }, /transform must be 16 numbers/],
    [{ role: 'armour' }, /role must be one of 'automatic'/],
    [{ uvs: [] }, /uvs is unknown; there are: .*uvSets/],
  ];
  for (const [change, message] of cases) assertFails(() => bake({ ...crate(), ...change }), 'invalid_input', message);
  for (const parts of [null, undefined, 7, []]) assertFails(() => bake(parts), 'invalid_input');
});

test('a bad option is refused by name', () => {
  const cases = [
    [{ preset: 'cheese' }, /options\.preset must be one of 'stone', 'wood', .*, 'bone', but is "cheese"/],
    [{ pattern: 'grid' }, /options\.pattern/],
    [{ pieces: -1 }, /options\.pieces/],
    [{ pieces: '8' }, /options\.pieces/],
    [{ peices: 8 }, /options\.peices is unknown/],
    [{ relief: NaN }, /options\.relief must be a finite number/],
    [{ relief: 2 }, /relief/],
    [{ material: 'stone' }, /options\.material must be an object; name a material as `preset`/],
    [{ material: { density: 0 } }, /density/],
    [{ material: { hardness: 0 } }, /hardness/],
    [{ material: { relief: 1 } }, /options\.material\.relief is unknown/],
    [{ anchors: [{ boundsMin: [0, 0, 0] }] }, /boundsMax is missing/],
    [{ sites: 5 }, /options\.sites must be an array/],
    [null, /options must be an object/],
  ];
  for (const [options, message] of cases) assertFails(() => bake(crate(), options), 'invalid_option', message);
  assertFails(() => bake(crate(), { pieces: 2e6 }), 'limit_exceeded');
});

test('a bad blow, cut or id is refused, and changes nothing', (t) => {
  const asset = owned(t, bake(crate()));
  const body = owned(t, new Body(asset, { budget: 33 }));
  const before = body.digest();
  const cases = [
    [() => body.strike(0, bullet), 'invalid_input', /blow\.kind must be one of/],
    [() => body.strike(0, { ...blast, at: [0, NaN, 0] }), 'invalid_input', /blow\.at\[1\]/],
    [() => body.strike(0, { ...blast, at: { x: 0, y: 0 } }), 'invalid_input', /blow\.at\.z/],
    [() => body.strike(0, { ...blast, radius: 1 }), 'invalid_input', /blow\.radius is unknown/],
    [() => body.strike(0, { kind: 'blast', at: [0, 0, 0] }), 'invalid_input', /blow\.outer is missing/],
    [() => body.strike(0, { kind: 'impact', at: [0, 0, 0] }), 'invalid_input', /impulse/],
    [() => body.strike(0, blast, { scope: 'all' }), 'invalid_option', /options\.scope/],
    [() => body.strike(undefined, blast), 'invalid_input', /island must be a whole number/],
    [() => body.strike(99, blast), 'unknown_id'],
    [() => body.cut(0, { ...bullet, radius: 1e39 }), 'invalid_input', /cut\.radius must be a finite number/],
    [() => body.cut(0, { kind: 'slice', at: [0, 0.5, 0], normal: [0, 1, 0], radius: 0 }), 'invalid_input', /radius/],
    [() => body.cut(0, { ...bullet, split: 'always' }), 'over_budget'],
    [() => body.pose(0, [1, 2, 3]), 'invalid_input', /not a multiple of 16/],
    [() => body.apply('edit'), 'invalid_input', /Uint8Array/],
    [() => body.apply(new Uint8Array(9)), 'invalid_input'],
    [() => new Body({}), 'invalid_input', /must be an Asset/],
    [() => new Body(asset, { allocator: 8 }), 'invalid_option', /unknown/],
    [() => new Asset(), 'invalid_input', /bake/],
    [() => Asset.load(readFormat('sampler.sunder').subarray(0, 100)), 'invalid_input'],
    [() => Body.restore(asset, readFormat('sampler.snapshot')), 'mismatch'],
  ];
  for (const failure of cases) assertFails(...failure);
  assert.equal(body.digest(), before);
});

test('what has been disposed of says so, and may be disposed of again', () => {
  const asset = bake(crate());
  const uses = [
    [new Body(asset), (body) => body.strike(0, blast)],
    [asset, () => new Body(asset)],
    [new Blood(), (blood) => blood.step(1)],
    [new Decals(), (decals) => decals.vertices()],
    [new Ribbons(), (ribbons) => ribbons.step()],
  ];
  for (const [resource, use] of uses) {
    resource[Symbol.dispose]();
    assertFails(() => use(resource), 'disposed', /disposed of/);
    resource.dispose();
  }
  assert.equal(memoryUse().objects, 0);
});

test('an outcome cannot be followed after the next change to its body', (t) => {
  const body = owned(t, new Body(owned(t, bake(crate()))));
  const blood = owned(t, new Blood());
  const first = body.cut(0, bullet);
  const second = body.strike(0, blast);
  assertFails(() => blood.follow(1, first), 'disposed', /too old/);
  assertFails(() => blood.follow(1, { ...second }), 'invalid_input', /one that a body gave/);
  blood.follow(1, second);
  body.dispose();
  assertFails(() => blood.follow(1, second), 'disposed');
});
