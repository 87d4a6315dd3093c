import assert from 'node:assert/strict';
import { test } from 'node:test';
import { setImmediate } from 'node:timers/promises';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { Asset, bake, Blood, Body, Decals, init, memoryUse, Ribbons } from 'sunder-js';
import { Breakable, shatter } from 'sunder-js/three';
import { arm, box, rayOf } from './scenes.js';
import { assertFails, blast, bullet, crate } from './support.js';

await init();

setFlagsFromString('--expose-gc');
const collectGarbage = runInNewContext('gc');

/** Once the outcomes that were dropped unread have been collected. */
async function settledUse() {
  for (let tries = 0; tries < 100 && memoryUse().unreadEjecta > 0; tries++) {
    collectGarbage();
    await setImmediate();
  }
  return memoryUse();
}

/** The first round fills the tables that the library makes once. */
async function assertFlat(rounds, round) {
  round(0);
  const before = await settledUse();
  for (let seed = 1; seed <= rounds; seed++) {
    round(seed);
    if (seed % 250 === 0) await settledUse();
  }
  const after = await settledUse();
  assert.deepEqual([after.objects, after.unreadEjecta], [0, 0]);
  // The least block that the heap gives is 16 bytes, so one lost in every hundred rounds would show.
  assert.ok(after.bytes - before.bytes < 128, `the heap's use rose from ${before.bytes} to ${after.bytes}`);
}

test('the measure sees what is not disposed of', () => {
  const before = memoryUse();
  const asset = bake(crate());
  assert.ok(memoryUse().objects === before.objects + 1 && memoryUse().bytes > before.bytes + 1000);
  asset.dispose();
});

test('1,000 rounds of making, using, misusing and disposing of everything leak nothing', async () => {
  await assertFlat(1000, (seed) => {
    const baked = bake(crate(), { preset: 'flesh', pieces: 4, seed, soften: 0 });
    const asset = Asset.load(baked.save());
    const body = new Body(asset);
    const blood = new Blood({ floor: { point: [0, 0, 0] }, castRay: () => null }, { amount: 0.01 });
    const [decals, ribbons] = [new Decals(), new Ribbons()];

    const outcome = body.cut(body.standing, { ...bullet, shatter: 1 });
    if (seed % 2 === 0) assert.ok(outcome.ejecta.length > 0);
    blood.follow(1, outcome);
    blood.step(0);
    decals.add({ number: 1, entry: outcome.entry, receiver: body.mesh(body.standing) });
    ribbons.start([0, 0, 0]);
    body.strike(body.standing, blast);
    body.hulls(body.standing);
    body.batchMesh(body.batches()[0]);
    const [twin, clone] = [Body.restore(asset, body.snapshot()), body.clone()];

    assertFails(() => bake({ ...crate(), normals: [1] }), 'invalid_input');
    assertFails(() => bake(crate(), { relief: 9 }), 'invalid_option');
    assertFails(() => body.mesh(999), 'unknown_id');
    for (const resource of [baked, asset, body, twin, clone, blood, decals, ribbons]) resource.dispose();
  });
});

test('nor do 1,000 rounds of the three.js layer', async () => {
  const sources = [box(0.2, 2, 0.2), arm().root];
  await assertFlat(1000, (seed) => {
    const source = sources[seed % 2];
    const breakable = new Breakable(source, { pieces: 2, seed });
    assert.ok(breakable.shoot(rayOf([0, 0.5, 5], [0, 0, -1]), { shatter: 1, sides: 4 }));
    breakable.dispose();
    if (seed % 25 === 0) shatter(source, { pieces: 2 });
  });
  assert.deepEqual(sources.map((source) => source.children.length), [0, 2]);
});
