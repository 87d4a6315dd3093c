import assert from 'node:assert/strict';
import { test } from 'node:test';
import { bake, Blood, Body, Decals, dropsOf, feelOf, init, plugStain, Ribbons, splatImage } from 'sunder-js';
import { assertFails, assertNear, bullet, crate, owned } from './support.js';

await init();

const floor = { point: [0, 0, 0] };
const slow = { speedScale: 0.25, gravity: 18, maxStains: 20000 };
const wound = { at: { x: 0, y: 1, z: 0 }, normal: { x: 1, y: 0, z: 0 }, area: 0.01 };
const moved = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 20, 0, 0, 1];

test('flesh that is shot bleeds where it is placed, pools on the floor, and clots', (t) => {
  const body = owned(t, new Body(owned(t, bake(crate(), { preset: 'flesh' }))));
  const blood = owned(t, new Blood({ floor }, slow));
  blood.follow(7, body.cut(body.standing, bullet));
  blood.place(7, body.standing, moved);
  blood.step(0);

  const channel = blood.wounds().filter((open) => open.wound.kind === 'channel');
  const states = channel.map((open) => [open.body, open.flow, Math.round(open.wound.at.x)]);
  assert.deepEqual(states, [[7, 1, 20], [7, 1, 20]]);
  const [spray] = blood.sprays();
  assert.equal(dropsOf(spray, slow).length, spray.count);

  blood.step(600);
  assert.deepEqual(blood.wounds(), []);
  assert.equal(blood.stains().length, blood.totals().stains);
  assert.ok(blood.stains().length > 100 && blood.stains().every((stain) => Math.abs(stain.at.y) < 1e-4));
  assert.deepEqual([blood.pools([20, 0, 0], 10), blood.pools([-20, 0, 0], 1)], [blood.pools(), []]);
  assert.ok(blood.pools().length > 0);

  blood.clear();
  assert.equal(blood.digest(), owned(t, new Blood({ floor }, slow)).digest());
});

test("drops land on a level's own walls", (t) => {
  const castRay = (from, to) => {
    const share = (0.5 - from.x) / (to.x - from.x);
    if (!(share >= 0 && share <= 1)) return null;
    return { point: [0.5, from.y + share * (to.y - from.y), from.z + share * (to.z - from.z)], normal: [-1, 0, 0] };
  };
  const blood = owned(t, new Blood({ castRay }, slow));
  blood.addWound(0, wound);
  blood.step(0);
  blood.step(30);
  assert.equal(blood.stains().length, 24);
  assert.ok(blood.stains().every((stain) => stain.at.x === 0.5 && stain.normal.x === -1));
});

test('a level that throws, or frees its blood, fails the step and no more', (t) => {
  let castRay = () => assert.fail('a fault in the level');
  const blood = owned(t, new Blood({ castRay: () => castRay() }));
  blood.addWound(0, wound);
  assert.throws(() => blood.step(0), /a fault in the level/);

  castRay = () => blood.dispose();
  blood.addWound(0, wound);
  assertFails(() => blood.step(1), 'failed', /own callback/);
  assert.equal(blood.wounds().length, 2);
});

test('a plug leaves a stain, which has a picture', (t) => {
  const stain = plugStain(0.001, [1, 0, 2], [0, 1, 0], 0);
  assertNear(stain.radius, 0.19, 1e-4);
  const blood = owned(t, new Blood());
  blood.addStain(stain);
  blood.step(0);
  assert.deepEqual(blood.stains(), [stain]);

  const image = splatImage(stain.seed, 32);
  assert.deepEqual([image.length, image[0], image[16 * 32 + 16] > 0], [1024, 0, true]);
});

test('a hit is felt for 11 ticks', () => {
  assertNear(feelOf(wound, 0).trauma, 0.55, 1e-6);
  assert.equal(feelOf(wound, 0).hitStop, 3);
  assert.notEqual(feelOf(wound, 0).shake.x, 0);
  assert.equal(Math.abs(feelOf(wound, 11).shake.x), 0);
});

test('marks are made once, are clipped to their receiver, go with their island, and fade', (t) => {
  const body = owned(t, new Body(owned(t, bake(crate()))));
  const decals = owned(t, new Decals({ fade: 10 }));
  const xs = () => [...decals.vertices()].filter((_, i) => i % 6 === 0);
  const entry = body.castRay(body.standing, [0.48, 0.5, 1], [0.48, 0.5, 0]);
  const shot = { number: 1, entry, time: 0, body: 3, island: body.standing, receiver: body.mesh(body.standing) };
  decals.setClock(0);
  assert.deepEqual([decals.add(shot), decals.add(shot), decals.count], [1, 0, 1]);
  assertNear(Math.max(...xs()), 0.5, 0.01);

  const outcome = body.cut(body.standing, bullet);
  assert.ok(outcome.ejecta.every((plug) => plug.island === body.standing));
  decals.follow(3, outcome);
  decals.place(3, body.standing, moved);
  assertNear(Math.max(...xs()), 20.5, 0.01);
  decals.setClock(11);
  assert.deepEqual(xs(), []);
  assert.deepEqual([decals.add({ entry }), decals.add({ entry })], [1, 1]);
});

test('a ribbon follows its piece, and thins away', (t) => {
  const ribbons = owned(t, new Ribbons({ maxRibbons: 1 }));
  const ribbon = ribbons.start([0, 0, 0]);
  assert.deepEqual([ribbons.start([1, 1, 1]), ribbons.running], [null, 1]);
  for (let tick = 1; tick <= 10; tick++) {
    ribbons.move(ribbon, [tick, 0, 0]);
    ribbons.step();
  }
  const vertices = ribbons.vertices([0, 0, 5]);
  assertNear(Math.max(...vertices.filter((_, i) => i % 9 === 0)), 10, 0.1);

  ribbons.stop(ribbon);
  for (let tick = 0; tick < 60; tick++) ribbons.step();
  assert.equal(ribbons.vertices([0, 0, 5]).length, 0);
});
