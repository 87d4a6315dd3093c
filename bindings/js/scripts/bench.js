// Times the package in node, on one thread: npm run bench [-- MODEL.obj]. With no model it takes a torus knot.
import { readFileSync } from 'node:fs';
import { bake, Body, init } from 'sunder-js';
import { Breakable } from 'sunder-js/three';
import * as THREE from 'three';
import { OBJLoader } from 'three/addons/loaders/OBJLoader.js';

const runs = 60;

function print(name, milliseconds) {
  console.log(`${name.padEnd(64)}${milliseconds.toFixed(2).padStart(8)} ms`);
}

/** Prints the best time of `work`. What that is given, or else what it makes, is disposed of after each run. */
function time(name, work, prepare = () => undefined) {
  const times = Array.from({ length: runs }, () => {
    const prepared = prepare();
    const started = performance.now();
    const made = work(prepared);
    const elapsed = performance.now() - started;
    (prepared ?? made).dispose();
    return elapsed;
  });
  print(name, Math.min(...times));
}

function loadMesh(path) {
  if (!path) return new THREE.Mesh(new THREE.TorusKnotGeometry(1, 0.4, 128, 24).toNonIndexed());
  return new OBJLoader().parse(readFileSync(path, 'utf8')).children[0];
}

function cutAndDraw(body, cut) {
  const { batches } = body.cut(body.standing, cut);
  if (batches.created.length + batches.changed.length === 0) throw new Error(`the ${cut.kind} misses`);
  for (const id of [...batches.created, ...batches.changed]) body.batchMesh(id);
}

/** All that a game does for one bullet, short of its physics engine and its GPU. `known` has the colliders' ids. */
function wholeShot(wall, ray, known, withPlugs) {
  const shot = wall.shoot(ray, { radius: 0.015 });
  if (!shot) return;
  for (const piece of [...shot.detached, ...shot.reshaped]) {
    for (const { id, hull } of piece.colliders()) {
      if (!known.has(id)) hull();
      known.add(id);
    }
  }
  for (const plug of withPlugs ? shot.ejecta : []) {
    plug.hulls();
    wall.release(plug);
  }
}

/** Gives the time of each of 600 shots that spread evenly over a wall. */
function riddle(withPlugs) {
  const wall = new Breakable(new THREE.Mesh(new THREE.BoxGeometry(3, 3, 0.25)), { preset: 'stone', pieces: 64 });
  const known = new Set(wall.standing.colliders().map(({ id }) => id));
  const times = Array.from({ length: 600 }, (_, shot) => {
    const [x, y] = [0.7548777, 0.5698403].map((step) => 2.8 * ((0.5 + shot * step) % 1) - 1.4);
    const aimed = new THREE.Ray(new THREE.Vector3(x, y, 5), new THREE.Vector3(0, 0, -1));
    const begun = performance.now();
    wholeShot(wall, aimed, known, withPlugs);
    return performance.now() - begun;
  });
  wall.dispose();
  return times;
}

/** Each shot counts with its best time of several walls. */
function timeWall(name, withPlugs) {
  const walls = Array.from({ length: 5 }, () => riddle(withPlugs));
  const best = walls[0].map((_, shot) => Math.min(...walls.map((times) => times[shot])));
  print(`${name}: the first`, best[0]);
  print(`${name}: the median of 581 to 600`, best.slice(-20).sort((a, b) => a - b)[10]);
  print(`${name}: the worst`, Math.max(...best));
}

const started = performance.now();
await init();
print('init', performance.now() - started);

const mesh = loadMesh(process.argv[2]);
const part = { positions: mesh.geometry.attributes.position.array, uvSets: [] };
if (mesh.geometry.hasAttribute('uv')) part.uvSets.push(mesh.geometry.attributes.uv.array);
const asset = bake(part, { pieces: 32 });

const bounds = new THREE.Box3().setFromObject(mesh);
const size = bounds.getSize(new THREE.Vector3()).length();
const at = bounds.getCenter(new THREE.Vector3());
const [from, to] = [-size, size].map((x) => at.clone().setX(at.x + x));
const bore = { kind: 'bore', from, to, radius: 0.015 * size };
const slice = { kind: 'slice', at, normal: [0, 0.2, 1] };

time(`bake ${asset.report().triangles} triangles to 32, with meshes, colliders and bonds`, () => {
  const baked = bake(part, { pieces: 32 });
  for (const id of baked.frontier()) {
    baked.mesh(id);
    baked.collider(id);
  }
  baked.bonds();
  return baked;
});
for (const cut of [bore, slice]) {
  time(cut.kind, (body) => body.cut(body.standing, cut), () => new Body(asset));
  time(`${cut.kind}, with the batches that it changed`, (body) => cutAndDraw(body, cut), () => new Body(asset));
}
time('three.js: new Breakable', () => new Breakable(mesh));
const ray = new THREE.Ray(from, new THREE.Vector3(1, 0, 0));
time('three.js: shoot', (breakable) => breakable.shoot(ray), () => new Breakable(mesh, { asset }));
asset.dispose();
timeWall('600 shots at a wall', false);
timeWall('the same with their plugs', true);
