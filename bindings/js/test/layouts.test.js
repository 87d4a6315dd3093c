import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { delimiter } from 'node:path';
import { test } from 'node:test';
import { fileURLToPath } from 'node:url';
import * as layouts from '../dist/wasm/layouts.js';
import { repository } from './support.js';

const inRepository = (path) => fileURLToPath(new URL(path, repository));
const snakeCase = (name) => name.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);

function claimsOfStruct({ cName, size, fields }) {
  return [
    `sizeof(${cName}) == ${size}`,
    ...fields.flatMap(({ key, offset, type }) => {
      const member = `((${cName}*)0)->${snakeCase(key)}`;
      const floating = type.size === 4 && type.read.toString().includes('getFloat32');
      return [
        `offsetof(${cName}, ${snakeCase(key)}) == ${offset}`,
        `sizeof(${member}) == ${type.size}`,
        `_Generic(${member}, float: 1, default: 0) == ${Number(floating)}`,
      ];
    }),
  ];
}

function claimsOfEnumeration({ prefix, names, numberOf }) {
  return names.map((name) => `${prefix}${name.toUpperCase()} == ${numberOf(name, 'name')}`);
}

function compile(claims) {
  const source = ['#include <sunder/sunder.h>', ...claims.map((claim) => `_Static_assert(${claim}, "");`)].join('\n');
  const PATH = process.env.PATH + delimiter + inRepository('build-tools/emscripten/bin');
  const flags = ['-fsyntax-only', '-I', inRepository('bindings/c/include'), '-x', 'c', '-'];
  const run = spawnSync('emcc', flags, { input: source, encoding: 'utf8', env: { ...process.env, PATH } });
  assert.ifError(run.error);
  return run;
}

test('the compiler agrees with every offset, size and constant', () => {
  const claims = Object.values(layouts).flatMap((type) => (type.cName ? claimsOfStruct : claimsOfEnumeration)(type));
  assert.ok(claims.length > 500);
  const { status, stderr } = compile(claims);
  assert.equal(status, 0, stderr);
});

test('the compiler would notice a wrong one', () => {
  assert.match(compile(claimsOfStruct({ ...layouts.blow, size: 4 })).stderr, /static assertion failed/);
});
