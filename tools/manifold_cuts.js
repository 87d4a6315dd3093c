// The benchmarks' baseline: manifold-3d halves every piece of a mesh, level after level, and hands out the meshes.
// Prints the best time in milliseconds. Loading the module and importing the mesh are not timed.
//
//   node tools/manifold_cuts.js MESH.json LEVELS REPEATS
//
// MESH.json is {"positions": [x, y, z, ...], "indices": [a, b, c, ...]}.
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import loadManifold from 'manifold-3d';

/** @typedef {import('manifold-3d').Manifold} Solid */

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
 * @param {Solid} source
 * @param {number} levels
 */
function timeCuts(source, levels) {
  const start = performance.now();
  const generations = [[source]];
  for (let level = 0; level < levels; level += 1) {
    generations.push(generations[level].flatMap(halve));
  }
  // The library is lazy: asking for the meshes makes it finish its work.
  const pieces = generations[levels];
  const meshes = pieces.map((piece) => piece.getMesh());
  const milliseconds = performance.now() - start;

  const volume = pieces.reduce((sum, piece) => sum + piece.volume(), 0);
  if (meshes.some((mesh) => mesh.numTri === 0)) throw new Error('a piece is empty');
  if (Math.abs(volume / source.volume() - 1) > 1e-4) throw new Error('the pieces do not hold the volume');
  const hash = createHash('sha256');
  for (const mesh of meshes) hash.update(mesh.vertProperties).update(mesh.triVerts);
  for (const solid of generations.slice(1).flat()) solid.delete();
  return { milliseconds, digest: hash.digest('hex') };
}

const [path, levels, repeats] = process.argv.slice(2);
const { positions, indices } = JSON.parse(readFileSync(path, 'utf8'));
const library = await loadManifold();
library.setup();
const mesh = new library.Mesh({
  numProp: 3,
  vertProperties: Float32Array.from(positions),
  triVerts: Uint32Array.from(indices),
});
mesh.merge();
const source = new library.Manifold(mesh);
if (!(source.volume() > 0)) throw new Error('the mesh encloses nothing');

const runs = Array.from({ length: Number(repeats) }, () => timeCuts(source, Number(levels)));
if (runs.some(({ digest }) => digest !== runs[0].digest)) throw new Error('the digest changed between repeats');
console.log(Math.min(...runs.map(({ milliseconds }) => milliseconds)));
