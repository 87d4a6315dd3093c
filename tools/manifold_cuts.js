// The benchmarks' baseline: manifold-3d cuts a mesh, and hands out the meshes of the pieces.
// Prints the best time in milliseconds. Loading the module and importing the mesh are not timed.
//
//   node tools/manifold_cuts.js MESH.json JOB REPEATS
//
// MESH.json is {"positions": [x, y, z, ...], "indices": [a, b, c, ...]}. JOB is {"levels": N}, to halve every piece
// N times over, or {"from": [x, y, z], "to": [x, y, z], "radius": R, "sides": N}, to part a plug from the rest.
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import loadManifold from 'manifold-3d';

/** @typedef {import('manifold-3d').Manifold} Solid */
/** @typedef {[number, number, number]} Point */
/** @typedef {{from: Point, to: Point, radius: number, sides: number}} Bore */

const library = await loadManifold();
library.setup();

/**
 * Cuts through the centre of the solid's box, across its longest side.
 * @param {Solid} solid
 */
function halve(solid) {
  const { min, max } = solid.boundingBox();
  const sides = [0, 1, 2].map((axis) => max[axis] - min[axis]);
  const longest = sides.indexOf(Math.max(...sides));
  /** @type {[number, number, number]} */
  const normal = [0, 0, 0];
  normal[longest] = 1;
  return solid.splitByPlane(normal, (min[longest] + max[longest]) / 2);
}

/**
 * Returns every generation of pieces, the finest last.
 * @param {Solid} source
 * @param {number} levels
 */
function halveAll(source, levels) {
  const generations = [[source]];
  for (let level = 0; level < levels; level += 1) {
    generations.push(generations[level].flatMap(halve));
  }
  return generations.slice(1);
}

/**
 * Returns the prism, and then the plug with the rest.
 * @param {Solid} source
 * @param {Bore} bore
 */
function boreThrough(source, { from, to, radius, sides }) {
  const [x, y, z] = to.map((end, axis) => end - from[axis]);
  const degrees = 180 / Math.PI;
  const upright = library.Manifold.cylinder(Math.hypot(x, y, z), radius, radius, sides);
  const turned = upright.rotate([0, Math.atan2(Math.hypot(x, y), z) * degrees, Math.atan2(y, x) * degrees]);
  const prism = turned.translate(from);
  return [[upright, turned, prism], source.split(prism)];
}

/**
 * @param {Solid} source
 * @param {{levels: number} | Bore} job
 */
function timeCuts(source, job) {
  const start = performance.now();
  const generations = 'levels' in job ? halveAll(source, job.levels) : boreThrough(source, job);
  // The library is lazy: asking for the meshes makes it finish its work.
  const pieces = generations[generations.length - 1];
  const meshes = pieces.map((piece) => piece.getMesh());
  const milliseconds = performance.now() - start;

  const volume = pieces.reduce((sum, piece) => sum + piece.volume(), 0);
  if (meshes.some((mesh) => mesh.numTri === 0)) throw new Error('a piece is empty');
  if (Math.abs(volume / source.volume() - 1) > 1e-4) throw new Error('the pieces do not hold the volume');
  const hash = createHash('sha256');
  for (const mesh of meshes) hash.update(mesh.vertProperties).update(mesh.triVerts);
  for (const solid of generations.flat()) solid.delete();
  return { milliseconds, digest: hash.digest('hex') };
}

const [path, job, repeats] = process.argv.slice(2);
const { positions, indices } = JSON.parse(readFileSync(path, 'utf8'));
const mesh = new library.Mesh({
  numProp: 3,
  vertProperties: Float32Array.from(positions),
  triVerts: Uint32Array.from(indices),
});
mesh.merge();
const source = new library.Manifold(mesh);
if (!(source.volume() > 0)) throw new Error('the mesh encloses nothing');

const runs = Array.from({ length: Number(repeats) }, () => timeCuts(source, JSON.parse(job)));
if (runs.some(({ digest }) => digest !== runs[0].digest)) throw new Error('the digest changed between repeats');
console.log(Math.min(...runs.map(({ milliseconds }) => milliseconds)));
