/* global createImageBitmap, DataTransfer, document, OffscreenCanvas */
import assert from 'node:assert/strict';
import { mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, before, test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { buildSite, serveSite } from '../scripts/site.js';
import { launchChromium } from './browser.js';
import { models, noModels } from './load_model.js';
import { crate } from './support.js';

const [width, height] = [720, 540];
const middle = { x: width / 2, y: height / 2 };
const markup = '<img src=x onerror=alert(1)><b>bold';

const folder = mkdtempSync(join(tmpdir(), 'sunder-playground-'));
const faults = [];
let site, browser, page;

/** Debris is thrown at random. */
function seedRandom() {
  let state = 1;
  Math.random = () => (state = (state * 48271) % 0x7fffffff) / 0x7fffffff;
}

before(async () => {
  await buildSite(folder);
  site = await serveSite(folder);
  browser = await launchChromium();
  page = await browser.newPage({ viewport: { width, height } });
  page.setDefaultTimeout(120_000);
  page.on('pageerror', (error) => faults.push(error.stack));
  page.on('dialog', (dialog) => faults.push(`a dialog: ${dialog.message()}`));
  page.on('request', (request) => {
    if (!request.url().startsWith(site.url) && !/^(blob|data):/.test(request.url())) faults.push(request.url());
  });
  await page.addInitScript(seedRandom);
  await page.goto(site.url);
  await page.waitForFunction(() => document.querySelector('#subject:not(:empty), #problem:not([hidden])'));
});

after(async () => {
  await browser?.close();
  await site?.stop();
  rmSync(folder, { recursive: true });
});

/** A .gltf of a thin green slab. */
function slab({ positions = crate().positions, uri } = {}) {
  const bytes = Buffer.concat([new Float32Array(positions), new Uint16Array(crate().indices)].map(({ buffer }) =>
    Buffer.from(buffer)));
  const embedded = `data:application/octet-stream;base64,${bytes.toString('base64')}`;
  return JSON.stringify({
    asset: { version: '2.0' },
    scenes: [{ nodes: [0] }],
    nodes: [{ name: markup, mesh: 0, scale: [100, 100, 3] }],
    meshes: [{ primitives: [{ attributes: { POSITION: 0 }, indices: 1, material: 0 }] }],
    materials: [{ pbrMetallicRoughness: { baseColorFactor: [0, 0.8, 0, 1], metallicFactor: 0 } }],
    accessors: [
      { bufferView: 0, componentType: 5126, count: 8, type: 'VEC3', min: [-0.5, 0, -0.5], max: [0.5, 1, 0.5] },
      { bufferView: 0, byteOffset: 96, componentType: 5123, count: 36, type: 'SCALAR' },
    ],
    bufferViews: [{ buffer: 0, byteLength: bytes.length }],
    buffers: [{ byteLength: bytes.length, uri: uri ?? embedded }],
  });
}

/** Waits until the page names the file, as its subject or in a problem. */
function untilNamed(name) {
  const named = (text) => ['#subject', '#problem'].some((id) => document.querySelector(id).textContent.includes(text));
  return page.waitForFunction(named, name);
}

async function drop(name, content) {
  const dataTransfer = await page.evaluateHandle((file) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([file.content], file.name));
    return transfer;
  }, { name, content });
  await page.dispatchEvent('#view', 'drop', { dataTransfer });
  await untilNamed(name);
}

function status() {
  return page.evaluate(() => {
    const text = (id) => document.getElementById(id).textContent;
    const problem = document.getElementById('problem').hidden ? null : text('problem');
    return { subject: text('subject'), fragments: Number(text('fragments')), loose: Number(text('loose')), problem };
  });
}

function choose(weapon) {
  return page.dispatchEvent(`[value=${weapon}]`, 'click');
}

/** The share of green pixels in a square at the middle of the window. */
async function greenShare(side) {
  const clip = { x: middle.x - side / 2, y: middle.y - side / 2, width: side, height: side };
  const png = await page.screenshot({ clip });
  return page.evaluate(async (bytes) => {
    const image = await createImageBitmap(new Blob([new Uint8Array(bytes)]));
    const pen = new OffscreenCanvas(image.width, image.height).getContext('2d');
    pen.drawImage(image, 0, 0);
    const { data } = pen.getImageData(0, 0, image.width, image.height);
    return data.filter((green, i) => i % 4 === 1 && green > data[i - 1] + 40).length / (data.length / 4);
  }, [...png]);
}

/** Frames come slowly with no GPU, so it looks many times. */
async function untilGreen(side, wanted) {
  for (let look = 0; look < 100; look++) {
    if (wanted(await greenShare(side))) return;
  }
  assert.fail(`the share of green stays at ${await greenShare(side)}`);
}

test('the built-in exhibits are there at once, and take a bullet', async () => {
  const whole = await status();
  assert.deepEqual([whole.problem, whole.loose, whole.fragments > 100], [null, 0, true]);
  await choose('bullet');
  await page.mouse.click(middle.x, middle.y);
  const shot = await status();
  assert.ok(shot.fragments >= whole.fragments && shot.loose > 0, JSON.stringify(shot));
});

test('a model that is dropped and shot is seen to break', async () => {
  await drop('slab.gltf', slab());
  assert.deepEqual(await status(), { subject: 'slab.gltf', fragments: 48, loose: 0, problem: null });
  await untilGreen(160, (share) => share === 1);

  await choose('burst');
  await page.mouse.click(middle.x, middle.y);
  assert.ok((await status()).loose >= 5);
  await untilGreen(20, (share) => share < 0.1);
  assert.ok((await greenShare(240)) > 0.5, 'the rest of the slab should stand');
});

test('mending makes it whole, and a stroke of the blade takes its top off', async () => {
  await page.dispatchEvent('#mend', 'click');
  assert.equal((await status()).fragments, 48);
  await choose('blade');
  await page.mouse.move(20, middle.y - 30);
  await page.mouse.down();
  await page.mouse.move(width - 20, middle.y + 10);
  await page.mouse.up();
  assert.equal((await status()).loose, 1);
});

test('a bad file gets a message, the last model stays, and names are plain text', async () => {
  await drop(`${markup}.gltf`, slab());
  const cases = [
    ['notes.txt', 'notes', /there is no \.glb or \.gltf/],
    ['broken.glb', 'glTF, but no more', /cannot be read/],
    ['parted.gltf', slab({ uri: 'buffers/%3Cb%3Eslab.bin' }), /it needs <b>slab\.bin/],
    ['flat.gltf', slab({ positions: Array(24).fill(0) }), /cannot be broken/],
  ];
  for (const [name, content, message] of cases) {
    await drop(name, content);
    const { subject, fragments, problem } = await status();
    assert.match(problem, message);
    assert.deepEqual([subject, fragments], [`${markup}.gltf`, 48]);
    assert.equal(await page.locator('img, b').count(), 0);
  }
});

test('a Draco character, picked with its buffer, is shot as it moves', { skip: noModels }, async () => {
  const draco = fileURLToPath(new URL('formats/draco', models));
  await page.setInputFiles('#files', readdirSync(draco).map((name) => join(draco, name)));
  await untilNamed('RiggedFigure.gltf');
  await choose('bullet');
  await page.mouse.click(middle.x, middle.y - 50);
  const { problem, loose } = await status();
  assert.deepEqual([problem, loose > 0], [null, true]);
});

test('the page threw nothing, and asked for nothing from elsewhere', () => {
  assert.deepEqual(faults, []);
});
