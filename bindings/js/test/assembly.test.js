// The package makes no assemblies, but it draws those that were stored.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Asset, Body, init } from 'sunder-js';
import { bakeObject, Breakable } from 'sunder-js/three';
import * as THREE from 'three';
import { putAll } from '../dist/wasm/arguments.js';
import * as layouts from '../dist/wasm/layouts.js';
import { ask } from '../dist/wasm/results.js';
import { scoped } from '../dist/wasm/runtime.js';
import { pointer } from '../dist/wasm/types.js';
import { assertSameSkin, box, measure, meshesOf, rayOf } from './scenes.js';
import { assertNear, owned } from './support.js';

await init();

/** Unit cubes along x, as a source and as an assembly that went through its stored bytes. */
function row(t, xs) {
  const cube = box();
  const baked = owned(t, bakeObject(cube, { pieces: 8 }));
  const modules = xs.map((x) =>
    ({ asset: Asset.tokenOf(baked), transform: new THREE.Matrix4().makeTranslation(x, 0, 0) }));
  const made = scoped(() =>
    ask(pointer, 'sunder_assemble', putAll(layouts.module, modules, 'modules'), xs.length, 0, 0));
  return {
    source: new THREE.Group().add(...xs.map((x) => cube.clone().translateX(x))),
    asset: owned(t, Asset.load(owned(t, Asset.adopt(made)).save())),
  };
}

test('each module has its own batch and origin, under one key', (t) => {
  const body = owned(t, new Body(row(t, [-2, 3]).asset));
  const [left, right] = body.batches().map((batch) => body.batchMesh(batch));
  assert.equal(left.key, right.key);
  assertNear(right.origin.x - left.origin.x, 5, 1e-6);
});

test('two assemblies with the same meshes and centre are each drawn as their own source', (t) => {
  // Away from 0, the two centres round to the same bits.
  for (const { source, asset } of [row(t, [9, 11]), row(t, [8, 12])]) {
    const expected = measure(source);
    owned(t, new Breakable(source, { asset }));
    assertSameSkin(measure(source), expected);
  }
});

test('a shot and a slice leave each module where it was', (t) => {
  const { source, asset } = row(t, [0, 1.25, 2.5]);
  const expected = measure(source);
  const breakable = owned(t, new Breakable(source, { asset }));
  assert.equal(breakable.shoot(rayOf([2.5, 0.1, 5], [0, 0, -1]), { radius: 0.005 }).changed.length, 1);
  const { detached } = breakable.cut(breakable.standing, { kind: 'slice', at: [1.25, 0, 0], normal: [1, 0, 0] });
  assert.ok(detached.length > 0);
  const shown = measure(...meshesOf(breakable.pieces()));
  assertSameSkin(shown, expected, 1e-3);
  assertNear(shown.volume, 3, 1e-3);
});
