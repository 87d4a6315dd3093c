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
  const { islands } = body.cut(body.standing, cut);
  if (islands.changed.length === 0) throw new Error(`the ${cut.kind} misses`);
  for (const { id } of [...islands.created, ...islands.changed]) body.mesh(id);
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
  time(`${cut.kind}, with the merged meshes of its islands`, (body) => cutAndDraw(body, cut), () => new Body(asset));
}
time('three.js: new Breakable', () => new Breakable(mesh));
const ray = new THREE.Ray(from, new THREE.Vector3(1, 0, 0));
time('three.js: shoot', (breakable) => breakable.shoot(ray), () => new Breakable(mesh, { asset }));
asset.dispose();
