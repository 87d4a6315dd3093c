// The benchmarks' baseline: manifold-3d cuts a mesh, and hands out the meshes of the pieces.
// Prints the best time in milliseconds. Loading the module and importing the mesh are not timed.
//
//   node tools/manifold_cuts.js MESH.json JOB.json REPEATS
//
// MESH.json is {"positions": [x, y, z, ...], "indices": [a, b, c, ...]}. JOB.json is one of:
//
//   {"levels": N}            halve every piece N times over
//   {"bore": BORE}           part a plug from the rest
//   {"holes": [BORE, ...]}   take the last one out of what the others have left, which is not timed
//
// A BORE is {"from": [x, y, z], "to": [x, y, z], "radius": R, "sides": N, "flare": F}.
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import loadManifold from 'manifold-3d';

/** @typedef {import('manifold-3d').Manifold} Solid */
/** @typedef {[number, number, number]} Point */
/** @typedef {{from: Point, to: Point, radius: number, sides: number, flare: number}} Bore */
/** @typedef {{levels: number} | {bore: Bore} | {holes: Bore[]}} Job */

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
 * Returns the prism last, after the steps that make it.
 * @param {Bore} bore
 */
function makePrism({ from, to, radius, sides, flare }) {
  const [x, y, z] = to.map((end, axis) => end - from[axis]);
  const degrees = 180 / Math.PI;
  const upright = library.Manifold.cylinder(Math.hypot(x, y, z), radius, radius * (1 + flare), sides);
  const turned = upright.rotate([0, Math.atan2(Math.hypot(x, y), z) * degrees, Math.atan2(y, x) * degrees]);
  return [upright, turned, turned.translate(from)];
}

/**
 * Returns all that the job makes, with its pieces last.
 * @param {Solid} source
 * @param {Job} job
 */
function cut(source, job) {
  if ('levels' in job) return halveAll(source, job.levels);
  const steps = makePrism('bore' in job ? job.bore : job.holes[job.holes.length - 1]);
  return [steps, 'bore' in job ? source.split(steps[2]) : [source.subtract(steps[2])]];
}

/**
 * @param {Solid} source
 * @param {Job} job
 */
function timeCuts(source, job) {
  const start = performance.now();
  const generations = cut(source, job);
  // The library is lazy: asking for the meshes makes it finish its work.
  const pieces = generations[generations.length - 1];
  const meshes = pieces.map((piece) => piece.getMesh());
  const milliseconds = performance.now() - start;

  const volume = pieces.reduce((sum, piece) => sum + piece.volume(), 0);
  if (meshes.some((mesh) => mesh.numTri === 0)) throw new Error('a piece is empty');
  const isSound = 'holes' in job ? volume < source.volume() : Math.abs(volume / source.volume() - 1) <= 1e-4;
  if (!isSound) throw new Error('the pieces do not hold the right volume');
  const hash = createHash('sha256');
  for (const mesh of meshes) hash.update(mesh.vertProperties).update(mesh.triVerts);
  for (const solid of generations.flat()) solid.delete();
  return { milliseconds, digest: hash.digest('hex') };
}

const [path, jobPath, repeats] = process.argv.slice(2);
/** @type {Job} */
const job = JSON.parse(readFileSync(jobPath, 'utf8'));
const { positions, indices } = JSON.parse(readFileSync(path, 'utf8'));
const mesh = new library.Mesh({
  numProp: 3,
  vertProperties: Float32Array.from(positions),
  triVerts: Uint32Array.from(indices),
});
mesh.merge();
const earlierHoles = 'holes' in job ? job.holes.slice(0, -1).map((bore) => makePrism(bore)[2]) : [];
const source = library.Manifold.difference([new library.Manifold(mesh), ...earlierHoles]);
if (!(source.volume() > 0)) throw new Error('the mesh encloses nothing');

const runs = Array.from({ length: Number(repeats) }, () => timeCuts(source, job));
if (runs.some(({ digest }) => digest !== runs[0].digest)) throw new Error('the digest changed between repeats');
console.log(Math.min(...runs.map(({ milliseconds }) => milliseconds)));
