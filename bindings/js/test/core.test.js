import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { Asset, bake, bakeModes, Body, follow, init, launchVelocity, skinning, version } from 'sunder-js';
import {
  assertFails, assertNear, blast, bullet, crate, isClosed, owned, readFormat, sum, volumeOf,
} from './support.js';

await init();

const bakeCrate = (t, options = {}) => owned(t, bake(crate(), { pieces: 32, seed: 7, ...options }));
const islandVolume = (body, island) => sum(body.fragments(island).map((id) => body.fragment(id).volume));
const translation = (x, y, z) => [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, x, y, z, 1];

test('the package has the version of its core', () => {
  assert.equal(version(), JSON.parse(readFileSync(new URL('../package.json', import.meta.url))).version);
});

test('a crate that is shot and blown up has the digest that examples/c/shoot_crate.c prints natively', (t) => {
  const asset = owned(t, bake({ ...crate(), interiorSlot: 1 }, { pieces: 32, seed: 7, preset: 'stone' }));
  const body = owned(t, new Body(asset));
  body.cut(body.standing, bullet);
  body.strike(body.standing, blast);
  assert.equal(body.digest(), 'ca29f7eb272ee012');
});

test('the stored asset, snapshot and edit of format 1 open as they do natively', (t) => {
  const asset = owned(t, Asset.load(readFormat('sampler.sunder')));
  assert.equal(asset.digest(), '5bf9aaf6c0d6e702');
  const body = owned(t, Body.restore(asset, readFormat('sampler.snapshot')));
  assert.deepEqual([body.fragmentCount, body.islandCount], [22, 10]);
  const { ejecta } = body.apply(readFormat('sampler.edit'));
  assert.equal(body.fragmentCount, 63);
  assertNear(sum(ejecta.map((plug) => plug.volume)), 0.006242, 1e-6);
});

test('a crate of bricks is baked into whole ones', (t) => {
  const options = { preset: 'brick', brickSize: [0.25, 0.125, 0.125], brickOrigin: [0.5, 0, 0], pieces: 8 };
  for (const { volume } of owned(t, bake(crate(), options)).fragments()) {
    const halfBricks = volume / 0.125 ** 3;
    assertNear(halfBricks, Math.round(halfBricks), 0.01);
  }
  assertFails(() => bake(crate(), { ...options, brickSize: [0, 1, 1] }), 'invalid_option');
});

test('a crate is hollowed by the bake, or by its own material', (t) => {
  const volume = (part, options) => owned(t, bake(part, { pieces: 4, ...options })).fragments()[0].volume;
  assertNear(volume(crate(), { hollow: 0.1 }), 1 - 0.8 ** 3, 0.002);
  assertNear(volume({ ...crate(), material: { preset: 'wood' } }, { hollow: 0.1 }), 1 - 0.8 ** 3, 0.002);
  assertNear(volume({ ...crate(), material: { roughness: 0.5 } }, { hollow: 0.1 }), 1 - 0.8 ** 3, 0.002);
  assertNear(volume({ ...crate(), material: { hollow: 0.25 } }, { hollow: 0.1 }), 1 - 0.5 ** 3, 0.002);
  assertFails(() => bake({ ...crate(), material: { hollow: -1 } }), 'invalid_input');
});

test('a save opens with no bake, and a snapshot is no save', (t) => {
  const body = owned(t, new Body(bakeCrate(t, { pieces: 8 })));
  body.cut(body.standing, bullet);
  const loaded = Body.load(body.save());
  assert.equal(owned(t, loaded.body).digest(), body.digest());
  assert.equal(owned(t, Body.restore(owned(t, loaded.asset), body.snapshot())).digest(), body.digest());
  assert.throws(() => Body.load(body.snapshot()), { code: 'invalid_input' });
});

test('every frontier fills the subject with closed fragments, in closed colliders', (t) => {
  const asset = bakeCrate(t, { pieces: 100 });
  for (const pieces of [1, 8, undefined]) {
    const meshes = asset.frontier(pieces).map((id) => asset.mesh(id));
    assert.equal(meshes.length, pieces ?? 100);
    assert.ok(meshes.every((mesh) => isClosed(mesh.positions, mesh.indices)));
    assertNear(sum(meshes.map((mesh) => volumeOf(mesh.positions, mesh.indices))), 1, 1e-4);
  }
  const [first] = asset.frontier();
  const { points, indices } = asset.collider(first);
  assert.ok(isClosed(points, indices));
  assertNear(volumeOf(points, indices), asset.fragments()[first].volume, 1e-3);
  assert.equal(asset.compound(0).length, 100);
  assert.ok(asset.bonds().length >= 99 && asset.bonds().every((bond) => bond.a < bond.b && bond.area > 0));
});

test('channels, slots, tags and transforms go in and come out', (t) => {
  const { positions, indices } = crate();
  const perVertex = (make) => Array.from({ length: 8 }, (_, i) => make(positions.slice(3 * i, 3 * i + 3))).flat();
  const part = {
    positions: new Float64Array(positions),
    indices: new Uint8Array(indices),
    uvSets: [perVertex(([x, y]) => [x, y]), perVertex(([, , z]) => [z, 7])],
    colorSets: [perVertex(([, y]) => [y, 0, 0, 0.5])],
    transform: translation(10, 0, 0),
    slot: 3,
    interiorSlot: 9,
    tag: 2 ** 40 + 1,
  };
  const asset = owned(t, bake(part, { pieces: 4 }));
  const [id] = asset.frontier();
  assert.equal(asset.fragments()[id].tag, part.tag);

  const mesh = asset.mesh(id, { sources: true });
  assert.deepEqual(mesh.primitives.map(({ surface, slot }) => [surface, slot]), [['skin', 3], ['cut', 9]]);
  const [skin] = mesh.primitives;
  for (let i = skin.firstVertex; i < skin.firstVertex + skin.vertexCount; i++) {
    assertNear(mesh.uvSets[0][2 * i], mesh.positions[3 * i] + mesh.origin.x - 10, 1e-4);
    assertNear(mesh.uvSets[1][2 * i], mesh.positions[3 * i + 2] + mesh.origin.z, 1e-4);
    assertNear(mesh.colorSets[0][4 * i], mesh.positions[3 * i + 1] + mesh.origin.y, 1e-4);
    assertNear(sum(mesh.sources[i].weights), 1, 1e-4);
  }
  assert.equal(mesh.sources.at(-1).triangle, null);
});

test('a preset sets the material, which the bake and each part can change', (t) => {
  const parts = [
    { ...crate(), role: 'kept', tag: 0 },
    { ...crate(), role: 'kept', tag: 1, transform: translation(2, 0, 0), material: { toughness: 5 } },
    { ...crate(), role: 'kept', tag: 2, transform: translation(4, 0, 0), material: { preset: 'flesh' } },
  ];
  const asset = owned(t, bake(parts, { preset: 'stone', material: { density: 10 } }));
  const byTag = asset.fragments().sort((a, b) => a.tag - b.tag);
  assert.deepEqual(byTag.map(({ mass }) => Math.round(mass.mass)), [10, 10, 1050]);
  assert.deepEqual(byTag.map(({ id }) => asset.material(id).bleeds), [false, false, true]);
  assert.equal(asset.material(byTag[1].id).toughness, 5);
});

test('a preset brings its strengths, and a material that is read can be given back', (t) => {
  const metal = bakeCrate(t, { preset: 'metal', material: { shear: 1e8 } }).material(0);
  assert.deepEqual([metal.density, metal.shear, metal.bulletHole], [7850, 1e8, 'clean']);
  assert.ok(metal.hardness > bakeCrate(t).material(0).hardness);
  assert.deepEqual(bakeCrate(t, { material: metal }).material(0), metal);
});

test('a size of pieces can stand for their count', (t) => {
  const [coarse, fine] = [0.5, 0.25].map((pieceSize) => bakeCrate(t, { pieceSize }).frontier().length);
  assert.ok(fine > 4 * coarse, `${coarse} and ${fine}`);
});

test('a bake takes sites, cells and bores, and reports what it mended', (t) => {
  const halves = bakeCrate(t, { pattern: 'voronoi', sites: [[-0.2, 0.5, 0], { x: 0.2, y: 0.5, z: 0 }] });
  assertNear(halves.bonds()[0].area, 1, 1e-4);
  assertNear(bakeCrate(t, { cells: [{ points: crate().positions }] }).fragments()[0].cellVolume, 1, 1e-4);
  assert.ok(bakeCrate(t, { bores: [bullet] }).ejecta().length > 0);

  const open = owned(t, bake({ ...crate(), indices: crate().indices.slice(6) }));
  assert.equal(open.report().triangles, 10);
  assert.equal(open.report().repairs.find((repair) => repair.kind === 'patched').count, 4);
});

test('a part with an empty list of indices has no triangles', (t) => {
  const asset = owned(t, bake([crate(), { positions: [5, 0, 0, 6, 0, 0, 5, 1, 0], indices: [] }]));
  assert.equal(asset.report().triangles, 12);
});

test('an asset is saved with an attachment, and its bodies outlive it', (t) => {
  const asset = bakeCrate(t);
  const loaded = Asset.load(asset.save(new Uint8Array([1, 2, 3])).buffer);
  assert.deepEqual([loaded.digest(), [...loaded.attachment()]], [asset.digest(), [1, 2, 3]]);
  const body = owned(t, new Body(loaded));
  loaded.dispose();
  assert.ok(body.strike(body.standing, blast).detached.length > 0);
});

test('a bore goes through, and keeps the volume', (t) => {
  const body = owned(t, new Body(bakeCrate(t)));
  assertNear(body.castRay(body.standing, bullet.from, bullet.to).point.z, 0.5, 1e-5);
  const { entry, exit, ejecta, fragments } = body.cut(body.standing, bullet);
  assertNear(entry.point.z - exit.point.z, 1, 1e-4);
  assert.equal(body.castRay(body.standing, bullet.from, bullet.to), null);
  assert.ok(ejecta.every(({ mesh }) => isClosed(mesh.positions, mesh.indices)));
  const left = sum(body.islands().map(({ id }) => islandVolume(body, id)));
  assertNear(left + sum(ejecta.map((plug) => plug.volume)), 1, 1e-4);
  assertFails(() => body.fragment(fragments.retired[0].id), 'retired_id');
});

test('a slice takes off just what is past its plane, and what is stuck there goes with it', (t) => {
  const body = owned(t, new Body(bakeCrate(t, { material: { density: 1000 } })));
  const top = body.castRay(body.standing, [0.1, 2, 0.1], [0.1, 0, 0.1]);
  const outcome = body.cut(body.standing, { kind: 'slice', at: [0, 0.75, 0], normal: [0, 1, 0] });
  const [lid] = outcome.detached;
  assertNear(body.mass(lid).mass, 250, 0.1);
  assertNear(body.mass(lid).center.y, 0.875, 1e-4);
  assertNear(volumeOf(body.mesh(lid).positions, body.mesh(lid).indices), 0.25, 1e-4);
  assert.equal(body.hulls(lid).length, body.island(lid).fragmentCount);
  assert.equal(follow(outcome, { fragment: top.fragment, island: body.standing }, top.point).island, lid);
});

test('every kind of blow, and a burst, takes something off', (t) => {
  const asset = owned(t, bakeModes(bakeCrate(t), { count: 6 }));
  const [at, inner, outer] = [[0.4, 0.9, 0.4], 0.6, 1];
  const blows = [
    { kind: 'projectile', at, inner, outer },
    { kind: 'slash', from: [-1, 1, 0], to: [1, 1, 0], inner, outer },
    { kind: 'blade', a: [-9, 0.5, -9], b: [9, 0.5, -9], c: [0, 0.5, 9] },
    { kind: 'pull', at, direction: [0, 1, 0], inner: 2, outer: 3 },
    { kind: 'impact', at, pieces: 3 },
    blast,
  ];
  for (const blow of blows) {
    const body = owned(t, new Body(asset));
    const reached = body.reach(body.standing, blow);
    const outcome = body.strike(body.standing, blow, { threshold: 0.1 });
    assert.ok(outcome.detached.length > 0, blow.kind);
    assert.equal(outcome.broken.length, reached.filter(({ severity }) => severity >= 0.1).length, blow.kind);
  }
  const body = owned(t, new Body(asset));
  assert.ok(body.cut(body.standing, { kind: 'burst', at: [0, 0.5, 0.5], radius: 0.3 }).detached.length > 0);
});

test('bonds wear, break by choice, and hold to anchors', (t) => {
  const body = owned(t, new Body(bakeCrate(t), { frontier: 2 }));
  const [bond] = body.bonds();
  assert.deepEqual(body.fragmentBonds(bond.a), [bond]);
  assert.throws(() => body.fragmentBonds(undefined), { code: 'invalid_input' });
  body.strike(body.standing, { kind: 'blast', at: [0, 0, 0], inner: 9, outer: 10 }, { amount: bond.health / 4 });
  assertNear(body.bond(bond.id).health / bond.health, 0.75, 1e-5);

  body.anchor(body.standing, { boundsMin: [-9, -9, -9], boundsMax: [9, 9, 9] });
  const outcome = body.damage([{ bond: bond.id }], { keeper: bond.b });
  assert.deepEqual([outcome.detached, body.fragments(body.standing)], [[], [bond.b]]);
  const [{ id: other }] = outcome.islands.created;
  assert.deepEqual(body.unanchor(other).detached, [other]);
  body.anchorFragment(bond.a);
  assert.ok(body.island(other).anchored);
  assert.equal(body.refine(bond.b).fragments.created.length, 2);
  assert.equal(body.release(other).islands.retired[0].id, other);
});

test('edits and snapshots keep peers in step', (t) => {
  const asset = bakeCrate(t);
  const [server, peer] = [owned(t, new Body(asset)), owned(t, new Body(asset))];
  const { edit } = server.cut(server.standing, bullet);
  peer.apply(edit);
  assertFails(() => peer.apply(edit), 'mismatch');
  for (const harm of [blast, { kind: 'slice', at: [0, 0.2, 0], normal: [0, 1, 0] }]) {
    const before = server.digest();
    const resolved = server.resolve(server.standing, harm);
    assert.equal(server.digest(), before);
    for (const body of [server, peer]) body.apply(resolved);
    assert.notEqual(server.digest(), before);
  }
  assert.equal(peer.digest(), server.digest());
  assert.equal(owned(t, Body.restore(asset, server.snapshot())).digest(), server.digest());

  const [id] = server.fragments(server.standing);
  assert.equal(peer.fragmentMeshKey(id), server.fragmentMesh(id).key);
  assert.deepEqual(peer.collider(id), server.collider(id));
});

test('a posed island is hit where it appears', (t) => {
  const perVertex = (four) => Array(8).fill(four).flat();
  const part = { ...crate(), joints: perVertex([1, 0, 0, 0]), weights: perVertex([1, 0, 0, 0]) };
  const body = owned(t, new Body(owned(t, bake(part, { jointParents: [null, 0] }))));
  const pose = [...translation(0, 0, 0), ...translation(5, 0, 0)];
  body.pose(body.standing, pose);
  assert.deepEqual([...body.poseOf(body.standing)], pose);
  assert.equal(body.castRay(body.standing, bullet.from, bullet.to), null);

  const hit = body.castRay(body.standing, [5, 0.5, 1], [5, 0.5, -1]);
  assertNear(skinning(hit.joints, hit.weights, pose)[12], 5, 1e-5);
  const { origin, joints, weights } = body.posedCollider(hit.fragment);
  assertNear(origin.x, 5, 0.5);
  assertNear(skinning(joints, weights, pose)[12], 5, 1e-5);
  assert.equal(body.mesh(body.standing).joints, null);
  assert.equal(body.mesh(body.standing, { atRest: true }).joints[0], 1);
  assertFails(() => body.pose(body.standing, translation(0, 0, 0)), 'invalid_input');
});

test('a piece leaves with its parent and its share of the throw', () => {
  const launch = { velocity: [1, 0, 0], angularVelocity: [0, 0, 2], throwVelocity: [0, 0, 4], referenceMass: 1 };
  const { x, y, z } = launchVelocity(launch, [1, 0, 0], 8);
  assertNear(Math.hypot(x - 1, y - 2, z - 2), 0, 1e-5);
});

test('what was given out is untouched when the heap grows', (t) => {
  const asset = bakeCrate(t);
  const mesh = asset.mesh(0);
  assert.ok(asset.save(new Uint8Array(40e6)).length > 40e6);
  assert.deepEqual(asset.mesh(0), mesh);
});
