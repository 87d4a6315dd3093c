// Plays 50 seeded bores, slices, bursts and blows on each model of an index, and audits what is left with check-pieces.
//
//   node tools/check_damage.js [--seed N] [--only TEXT] [--keep DIR] [--sunder FILE] [--shared DIR] [--jobs N]
//
// --only    only the models whose path holds this text
// --keep    leaves each model's script and GLB in this folder, to play again with `sunder play`
// --shared  the folder that holds models/index.tsv and tools/check-pieces
import { execFile } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { cpus, tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { Random, length, moved, randomRound } from './random_events.js';

/**
 * @typedef {Record<string, string>} Row a line of the index, by column
 * @typedef {import('./random_events.js').Standing} Standing
 * @typedef {{mesh: number, children: number[], translation: number[], extras: {sunder: {island?: number}}}} GlbNode
 * @typedef {{reached: number, fragments: number, removed: number, triangles: number}} EventReport
 * @typedef {{events: EventReport[], fragments: number, islands: number, plugs: number}} PlayReport
 */

const eventCount = 50;
const leastHits = eventCount / 2;
const timeLimitMs = 120_000;

const root = fileURLToPath(new URL('..', import.meta.url));
const { values: given } = parseArgs({
  options: Object.fromEntries(
    ['seed', 'only', 'keep', 'sunder', 'shared', 'jobs'].map((name) => [name, { type: 'string' }]),
  ),
});
const seed = Number(given.seed ?? 1);
const jobs = Number(given.jobs ?? cpus().length);
const sunder = resolve(String(given.sunder ?? join(root, 'build/bin/sunder')));
const shared = resolve(String(given.shared ?? join(root, '../shared')));

/**
 * Runs a program that prints one JSON object.
 * @param {string} program
 * @param {string[]} words
 * @param {number[]} allowed the exit statuses that are no failure
 * @returns {Promise<any>}
 */
function report(program, words, allowed = [0]) {
  return new Promise((fulfil, reject) => {
    execFile(program, [...words, '--json'], { timeout: timeLimitMs }, (error, out, err) => {
      const ending = error ? (error.signal ?? error.code) : 0;
      if (allowed.some((status) => status === ending)) fulfil(out);
      else reject(new Error(`${words[0]} ended with ${ending}: ${err.trim().slice(-300)}`));
    });
  }).then(JSON.parse);
}

/** @returns {Row[]} */
function readIndex() {
  const text = readFileSync(join(shared, 'models/index.tsv'), 'utf8');
  const [columns, ...lines] = text.trim().split('\n').map((line) => line.split('\t'));
  return lines.map((cells) => Object.fromEntries(columns.map((column, i) => [column, cells[i]])));
}

/**
 * The box around some boxes.
 * @param {{min: number[], max: number[]}[]} boxes
 */
function boxAround(boxes) {
  const min = [0, 1, 2].map((i) => Math.min(...boxes.map((box) => box.min[i])));
  const max = [0, 1, 2].map((i) => Math.max(...boxes.map((box) => box.max[i])));
  return { min, max, size: length(moved(max, min, -1)), center: min.map((x, i) => (x + max[i]) / 2) };
}

/**
 * @param {string} path of a GLB
 * @returns {{gltf: any, binary: Buffer}} the second has its chunk's header
 */
function readGlb(path) {
  const bytes = readFileSync(path);
  const jsonEnd = 20 + bytes.readUInt32LE(12);
  return { gltf: JSON.parse(bytes.toString('utf8', 20, jsonEnd)), binary: bytes.subarray(jsonEnd) };
}

/**
 * Copies a GLB, with its plugs no longer marked as pieces.
 * @param {string} from
 * @param {string} to
 */
function hidePlugs(from, to) {
  const { gltf, binary } = readGlb(from);
  for (const node of gltf.nodes) if (node.extras?.sunder.ejecta) delete node.extras;
  const text = Buffer.from(JSON.stringify(gltf));
  const json = Buffer.concat([text, Buffer.alloc(-text.length & 3, ' ')]);
  const header = Buffer.from('glTF\x02\0\0\0sizesizeJSON');
  header.writeUInt32LE(header.length + json.length + binary.length, 8);
  header.writeUInt32LE(json.length, 12);
  writeFileSync(to, Buffer.concat([header, json, binary]));
}

/**
 * Island 0 of a GLB of fragments; all of them, if that island is gone.
 * @param {string} path
 * @returns {Standing}
 */
function readStanding(path) {
  const { gltf } = readGlb(path);
  /** @type {(indices: number[]) => GlbNode[]} */
  const nodesAt = (indices) => indices.map((index) => gltf.nodes[index]);
  const fragments = nodesAt(gltf.scenes[0].nodes).flatMap((body) =>
    nodesAt(body.children)
      .filter((node) => node.extras.sunder.island !== undefined)
      .map((node) => ({
        island: node.extras.sunder.island,
        mesh: nodesAt(node.children)[0].mesh,
        translation: moved(body.translation, node.translation, 1),
      })),
  );
  const standing = fragments.filter(({ island }) => island === 0);

  const targets = (standing.length > 0 ? standing : fragments).map(({ mesh, translation }) => {
    /** @type {{attributes: {POSITION: number}}[]} */
    const primitives = gltf.meshes[mesh].primitives;
    const { min, max, size } = boxAround(primitives.map(({ attributes }) => gltf.accessors[attributes.POSITION]));
    return { center: translation, size, min: moved(min, translation, 1), max: moved(max, translation, 1) };
  });
  return { targets, ...boxAround(targets) };
}

/**
 * Cuts shrink the standing body, so the script grows a few events at a time, each round aimed at what the last left.
 * @param {Row} row
 * @param {string} stem the path of the script and of the GLB, less the extension
 */
async function damage(row, stem) {
  const random = new Random(seed, row.file);
  const bake = { seed, soften: 0, relief: 0, ejecta_soften: 0, threads: 1 };
  const script = { model: join(shared, 'models', row.file), bake, events: /** @type {object[]} */ ([]) };
  /** @returns {Promise<PlayReport>} */
  const play = () => {
    writeFileSync(`${stem}.json`, JSON.stringify(script).replaceAll('{"tick"', '\n{"tick"'));
    return report(sunder, ['play', `${stem}.json`, '-o', `${stem}.glb`]);
  };

  const intact = await play();
  let played = intact;
  for (let round = 0; script.events.length < eventCount; round += 1) {
    const standing = readStanding(`${stem}.glb`);
    for (const event of randomRound(round, standing, random)) {
      script.events.push({ tick: script.events.length, ...event });
    }
    played = await play();
  }
  return { intact, played };
}

/**
 * @param {PlayReport} intact
 * @param {PlayReport} played
 */
function countHits(intact, played) {
  return played.events.filter((event, i) => {
    const before = played.events[i - 1] ?? { ...event, fragments: intact.fragments, removed: 0 };
    // A hole in a sheet shows only in the triangles.
    const hasHole = event.removed !== before.removed || event.triangles !== before.triangles;
    return event.reached > 0 || event.fragments !== before.fragments || hasHole;
  }).length;
}

/**
 * Two checks of a clean model are for its fragments alone. A plug lies inside the collider of the fragment that it left
 * whole. And the film that a nearly repeated bore shaves off is so thin that its two faces pass for one folded face.
 * @param {Row} row
 * @param {string} stem
 * @returns {Promise<{pieces: number, faults: string[]}>}
 */
async function audit(row, stem) {
  /** @type {(path: string, claims: string[]) => Promise<{pieces: number, faults: string[]}>} */
  const checkPieces = (path, claims) => report(join(shared, 'tools/check-pieces'), [path, ...claims], [0, 1]);
  const isOfFragments = (/** @type {string} */ fault) => /collider volume overlaps|is folded over/.test(fault);

  const known = ['area', 'volume', 'sheet'].filter((name) => row[name] !== '-');
  const claims = [...known.map((name) => `--${name}=${row[name]}`), ...(row.clean === 'yes' ? ['--clean'] : [])];
  const { pieces, faults } = await checkPieces(`${stem}.glb`, claims);
  if (!faults.some(isOfFragments)) return { pieces, faults };

  hidePlugs(`${stem}.glb`, `${stem}_no_plugs.glb`);
  const alone = await checkPieces(`${stem}_no_plugs.glb`, ['--clean']);
  return { pieces, faults: [...faults.filter((fault) => !isOfFragments(fault)), ...alone.faults] };
}

/**
 * @param {Row} row
 * @param {string} folder
 * @returns {Promise<{figures: string, faults: string[]}>}
 */
async function check(row, folder) {
  const stem = join(folder, `${row.file.replaceAll(/[/.]/g, '_')}_${seed}`);
  const { intact, played } = await damage(row, stem);

  const { pieces, faults } = await audit(row, stem);

  const hits = countHits(intact, played);
  if (hits < leastHits) faults.push(`only ${hits} events hit`);
  if (pieces !== played.fragments + played.plugs) faults.push(`the GLB holds ${pieces} pieces`);
  const figures = `${hits} hits, ${played.fragments} fragments, ${played.islands} islands, ${played.plugs} plugs`;
  return { figures, faults };
}

/**
 * Takes rows off the queue until it is empty.
 * @param {Row[]} queue
 * @param {string} folder
 * @returns {Promise<number>} how many failed
 */
async function work(queue, folder) {
  let failed = 0;
  for (let row = queue.shift(); row; row = queue.shift()) {
    const { figures, faults } = await check(row, folder).catch((error) => ({ figures: '', faults: [error.message] }));
    if (faults.length > 0) failed += 1;
    console.log(`${faults.length > 0 ? 'FAIL' : 'ok  '} ${row.file.padEnd(36)} ${figures}  ${faults.join('; ')}`);
  }
  return failed;
}

async function main() {
  if (!Number.isInteger(seed) || !(jobs >= 1)) {
    console.error('check_damage: --seed takes a whole number, and --jobs one from 1 up');
    return 2;
  }
  // The largest go first, so that the jobs end together.
  const rows = readIndex()
    .filter((row) => row.file.includes(String(given.only ?? '')))
    .sort((a, b) => Number(b.triangles) - Number(a.triangles));
  const folder = given.keep ? resolve(String(given.keep)) : mkdtempSync(join(tmpdir(), 'sunder-'));
  mkdirSync(folder, { recursive: true });

  const queue = [...rows];
  const failures = await Promise.all(Array.from({ length: jobs }, () => work(queue, folder)));
  const failed = failures.reduce((sum, count) => sum + count, 0);
  if (!given.keep) rmSync(folder, { recursive: true });
  console.log(`damage, seed ${seed}: ${rows.length - failed} passed, ${failed} failed`);
  return failed === 0 && rows.length > 0 ? 0 : 1;
}

process.exitCode = await main();
