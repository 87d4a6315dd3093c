// Draws docs/gallery.jpg with the viewer: each preset broken, and whole in its corner.
//
//   node tools/draw_gallery.js [PRESET...]
//
// The models, scripts and frames stay in build/gallery. Name presets to draw only those anew. It runs `./run view`,
// unless SUNDER_VIEW is the path of a viewer.
import { execFileSync } from 'node:child_process';
import { mkdirSync, readdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { exhibits } from './gallery/exhibits.js';
import { objOf } from './gallery/shapes.js';
import { imageOf, mtlOf, skins } from './gallery/skins.js';

const root = fileURLToPath(new URL('..', import.meta.url));
const folder = join(root, 'build/gallery');
const picture = join(root, 'docs/gallery.jpg');
const viewer = process.env.SUNDER_VIEW ? [process.env.SUNDER_VIEW] : [join(root, 'run'), 'view'];
const [width, height] = [640, 500];
const maxBytes = 600_000;

/** @param {(string | number)[]} words */
function run(words) {
  execFileSync(String(words[0]), words.slice(1).map(String), { stdio: 'inherit' });
}

/**
 * Records the script's first tick and its last, at twice the size of a tile.
 * @param {string} name
 * @param {{ticks: number}} script
 */
function record(name, script) {
  const [path, frames] = [join(folder, `${name}.json`), join(folder, name)];
  writeFileSync(path, JSON.stringify(script));
  rmSync(frames, { recursive: true, force: true });
  const size = ['--width', 2 * width, '--height', 2 * height];
  run([...viewer, path, '--no-text', ...size, '--stride', Math.max(script.ticks - 1, 1), '--record', frames]);
}

/** @param {string} name */
function lastFrameOf(name) {
  return join(folder, name, readdirSync(join(folder, name)).sort().slice(-1)[0]);
}

/**
 * @param {string} preset
 * @param {import('./gallery/exhibits.js').Exhibit} exhibit
 */
function drawExhibit(preset, { nodes, bake, events, tick, camera }) {
  const names = [...new Set(nodes.map(([name]) => name))];
  for (const name of names) writeFileSync(join(folder, `${name}.tga`), imageOf(skins[name].paint));
  writeFileSync(join(folder, `${preset}.mtl`), names.map(mtlOf).join(''));
  writeFileSync(join(folder, `${preset}.obj`), objOf(nodes, `${preset}.mtl`));
  const whole = { model: `${preset}.obj`, bake: { material: preset, ...bake }, ticks: 1, events: [] };
  record(`${preset}_whole`, whole);
  const timed = events.map((event) => ({ tick: 1, ...event }));
  const broken = { ...whole, ticks: tick + 1, events: timed, view: { camera } };
  record(`${preset}_broken`, broken);
}

/** @param {string[]} presets */
function compose(presets) {
  const frames = presets.flatMap((preset) => [lastFrameOf(`${preset}_whole`), lastFrameOf(`${preset}_broken`)]);
  const tiles = presets.map((_, i) =>
    `[${2 * i}]crop=0.9*iw:0.9*ih,scale=${width / 4}:-1:flags=area,pad=iw+2:ih+2:0:0:white[whole${i}];` +
    `[${2 * i + 1}]scale=${width}:-1:flags=lanczos[broken${i}];` +
    `[broken${i}][whole${i}]overlay=format=rgb,pad=iw+6:ih+6:3:3:white[tile${i}];`);
  const grid = `${presets.map((_, i) => `[tile${i}]`).join('')}xstack=grid=3x3`;
  run(['ffmpeg', '-v', 'error', '-y', ...frames.flatMap((frame) => ['-i', frame]), '-filter_complex',
    tiles.join('') + grid, '-pix_fmt', 'yuvj444p', '-q:v', 2, picture]);
}

const asked = process.argv.slice(2);
const unknown = asked.find((name) => !Object.hasOwn(exhibits, name));
if (unknown !== undefined) throw new Error(`no preset is called '${unknown}'`);
mkdirSync(folder, { recursive: true });
for (const [preset, make] of Object.entries(exhibits)) {
  if (asked.length === 0 || asked.includes(preset)) drawExhibit(preset, make());
}
compose(Object.keys(exhibits));
const { size } = statSync(picture);
console.log(`docs/gallery.jpg has ${size} bytes, and may have ${maxBytes}.`);
process.exitCode = size <= maxBytes ? 0 : 1;
