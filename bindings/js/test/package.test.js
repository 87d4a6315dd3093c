// What a newcomer gets: the tarball in an empty project, running the examples of the package's README and manual.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { after, before, test } from 'node:test';
import { fileURLToPath } from 'node:url';
import * as esbuild from 'esbuild';

const here = fileURLToPath(new URL('..', import.meta.url));
const project = mkdtempSync(join(tmpdir(), 'sunder-project-'));
let packed;

function run(command, args, cwd = project) {
  const { status, stdout, stderr } = spawnSync(command, args, { cwd, encoding: 'utf8' });
  assert.equal(status, 0, `${command} ${args.join(' ')}\n${stdout}${stderr}`);
  return stdout;
}

function compile(file, source, ...flags) {
  writeFileSync(join(project, file), source);
  const settings = ['--strict', '--target', 'es2022', '--module', 'nodenext', ...flags];
  run(process.execPath, [join(here, 'node_modules/typescript/bin/tsc'), ...settings, file]);
}

function examplesOf(path) {
  return [...readFileSync(join(here, path), 'utf8').matchAll(/```ts\n(.*?)```/gs)].map((match) => match[1]);
}

const [threeExample, coreExample] = examplesOf('README.md');

before(() => {
  [packed] = JSON.parse(run('npm', ['pack', '--json', '--ignore-scripts', '--pack-destination', project], here));
  writeFileSync(join(project, 'package.json'), '{"private": true, "type": "module"}');
  run('npm', ['install', '--offline', '--no-audit', '--no-fund', `./${packed.filename}`]);
});

after(() => rmSync(project, { recursive: true }));

test('the tarball has the build, its README and its licence, and brings nothing else with it', () => {
  const others = packed.files.map(({ path }) => path).filter((path) => !path.startsWith('dist/'));
  assert.deepEqual(others.sort(), ['LICENSE', 'README.md', 'package.json']);
  assert.ok(!existsSync(join(project, 'node_modules/three')));
});

test("with no three.js, the README's example for any engine type-checks and runs, bundled or not", async () => {
  const probes = [
    'export const send = (socket: WebSocket) => socket.send(new Blob([outcome.edit, asset.save()]));',
    '// @ts-expect-error A bore needs a radius.',
    "export const wrong = () => body.cut(0, { kind: 'bore', from: [0, 0, 0], to: [0, 0, 1] });",
    '// @ts-expect-error A fragment is no island.',
    'export const confused = () => body.mesh(body.fragments(body.standing)[0]);',
  ];
  compile('core.ts', [coreExample, ...probes].join('\n'));
  const output = run(process.execPath, ['core.js']);
  assert.match(output, /^\d+ triangles and \d+ kg fly off$/m);

  const bundle = { entryPoints: [join(project, 'core.js')], outfile: join(project, 'bundle.js'), format: 'esm' };
  await esbuild.build({ ...bundle, bundle: true, minify: true });
  assert.equal(run(process.execPath, ['bundle.js']), output);
});

test("with three.js, the README's example runs, and the manual's type-check", () => {
  for (const name of ['three', '@types/three']) {
    const link = join(project, 'node_modules', name);
    mkdirSync(dirname(link), { recursive: true });
    symlinkSync(join(here, 'node_modules', name), link, 'junction');
  }
  const given = `
    import { type BatchId, Blood, type Body, type Bore, type Hull, type Mesh } from 'sunder-js';
    import { bakeObject, type Piece, shatter } from 'sunder-js/three';
    declare const gltf: { scene: THREE.Group }, mixer: THREE.AnimationMixer, ray: THREE.Ray, tick: number;
    declare const peer: Breakable, figure: Breakable, copies: THREE.Object3D[];
    declare const body: Body, pellets: Bore[], colliders: Map<number, Hull>;
    declare function upload(batch: BatchId, mesh: Mesh): void;
    declare function free(batch: BatchId): void;
    declare function addRigidBody(piece: Piece): void;
    declare function reshapeRigidBody(piece: Piece): void;
    declare function removeRigidBody(piece: Piece): void;`;
  const manual = examplesOf('../../docs/web.md').map((example, i) => `export function example${i}() {\n${example}}`);
  assert.ok(manual.length >= 4);
  compile('scene.ts', [threeExample, given, ...manual].join('\n'), '--skipLibCheck');
  assert.match(run(process.execPath, ['scene.js']), /^[1-9]\d* pieces came off$/m);
});
