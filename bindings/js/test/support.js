// Subjects and measures that the tests share. The measures use nothing of Sunder's.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { SunderError } from 'sunder-js';

export const repository = new URL('../../../', import.meta.url);

export function readFormat(name) {
  return readFileSync(new URL(`tests/formats/v1/${name}`, repository));
}

/** The metre cube of examples/c/shoot_crate.c, which stands on y = 0. */
export function crate() {
  return {
    positions: [
      -0.5, 0, -0.5, 0.5, 0, -0.5, -0.5, 1, -0.5, 0.5, 1, -0.5, -0.5, 0, 0.5, 0.5, 0, 0.5, -0.5, 1, 0.5, 0.5, 1, 0.5,
    ],
    indices: [
      0, 2, 3, 0, 3, 1, 4, 5, 7, 4, 7, 6, 0, 4, 6, 0, 6, 2, 1, 3, 7, 1, 7, 5, 0, 1, 5, 0, 5, 4, 2, 6, 7, 2, 7, 3,
    ],
  };
}

export const bullet = { kind: 'bore', from: [0, 0.5, 1], to: [0, 0.5, -1], radius: 0.04 };
export const blast = { kind: 'blast', at: [0.5, 1, 0.5], inner: 0.4, outer: 0.9 };

export function sum(values) {
  return values.reduce((total, value) => total + value, 0);
}

export function assertNear(actual, expected, tolerance, what = 'it') {
  assert.ok(Math.abs(actual - expected) <= tolerance, `${what} is ${actual}, not ${expected} within ${tolerance}`);
}

export function assertFails(work, code, message = /./) {
  assert.throws(work, (error) => {
    assert.ok(error instanceof SunderError, `it threw ${error.stack}`);
    assert.equal(error.code, code, error.message);
    assert.match(error.message, message);
    return true;
  });
}

function trianglesOf(positions, indices) {
  const corner = (i) => [0, 1, 2].map((axis) => positions[3 * indices[i] + axis]);
  return Array.from({ length: indices.length / 3 }, (_, t) => [corner(3 * t), corner(3 * t + 1), corner(3 * t + 2)]);
}

/** Negative if it is inside out. */
export function volumeOf(positions, indices) {
  const sixfold = trianglesOf(positions, indices).map(([a, b, c]) =>
    a[0] * (b[1] * c[2] - b[2] * c[1]) + a[1] * (b[2] * c[0] - b[0] * c[2]) + a[2] * (b[0] * c[1] - b[1] * c[0]));
  return sum(sixfold) / 6;
}

/** Every edge is walked equally often in both directions. */
export function isClosed(positions, indices) {
  const balance = new Map();
  for (const triangle of trianglesOf(positions, indices)) {
    const names = triangle.map(String);
    names.forEach((from, i) => {
      const to = names[(i + 1) % 3];
      const edge = [from, to].sort().join(' ');
      balance.set(edge, (balance.get(edge) ?? 0) + Number(from < to) - Number(from > to));
    });
  }
  return balance.size > 0 && [...balance.values()].every((count) => count === 0);
}

/** Disposes of it when the test ends. */
export function owned(t, resource) {
  t.after(() => resource.dispose());
  return resource;
}
