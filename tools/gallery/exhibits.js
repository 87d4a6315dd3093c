// For each preset, a subject that is commonly made of it, and a script that breaks that.
import { box, lathe, rounded } from './shapes.js';

/** @typedef {import('./shapes.js').Shape} Shape */
/**
 * `tick` is the one that the picture shows. The rest are a script's.
 * @typedef {{nodes: [string, Shape][], bake: object, events: object[], tick: number, camera: object}} Exhibit
 */

/** @type {(count: number) => number[]} */
const upTo = (count) => [...Array(count).keys()];

/** @type {(x: number, y: number, radius: number, energy: number) => object} From the front. */
const bullet = (x, y, radius, energy) => ({ bullet: { from: [x, y, 1], to: [x, y, -1], radius, energy } });

/** @returns {Exhibit} */
function stone() {
  const foot = [[0, 0], [0.31, 0], [0.33, 0.04], [0.31, 0.08], [0.27, 0.09], [0.285, 0.12], [0.25, 0.15]];
  const head = [[0.205, 1.06], [0.22, 1.08], [0.22, 1.1], [0.29, 1.17], [0.29, 1.22], [0, 1.22]];
  const shaft = lathe([...foot, [0.235, 0.17], [0.234, 0.19], [0.206, 1.04], ...head], 80, ([x, y, z], angle) => {
    const flute = y > 0.18 && y < 1.05 ? 1 - 0.075 * Math.abs(Math.sin(8 * angle)) : 1;
    return [x * flute, y, z * flute];
  });
  return {
    nodes: [['column', shaft]],
    bake: { pieces: 22, anchor: 'ground' },
    events: [{ blast: { at: [0.1, 0.85, 0.1], inner: 0.35, outer: 0.6 } }],
    tick: 240,
    camera: { target: [0, 0.33, 0], distance: 2.05, yaw: 15, pitch: 30 },
  };
}

/** @returns {Exhibit} */
function brick() {
  return {
    nodes: [['wall', box([-0.675, 0, 0], [0.675, 1.05, 0.1125])]],
    bake: { anchor: 'ground' },
    events: [{ explosion: { at: [0.05, 0.58, -0.1], radius: 0.62, energy: 4500 } }],
    tick: 13,
    camera: { target: [-0.15, 0.5, 0.25], distance: 2.6, yaw: 38, pitch: 16 },
  };
}

/** @returns {Exhibit} */
function plaster() {
  /** @type {[string, Shape][]} */
  const laths = upTo(14).map((i) => ['lath', box([-0.5, 0.1 + 0.05 * i, -0.012], [0.5, 0.136 + 0.05 * i, -0.002])]);
  const skirting = box([-0.5, 0, 0.029], [0.5, 0.09, 0.045]);
  return {
    nodes: [['panel', box([-0.5, 0, 0], [0.5, 0.8, 0.028])], ['trim', skirting], ...laths],
    bake: { pieces: 60, anchor: [-1, 0, -1, 1, 0.02, 1], keep: ['lath', 'trim'], materials: { lath: 'wood' } },
    events: [{ burst: { at: [0.08, 0.45, 0.028], radius: 0.3, pieces: 60 } }],
    tick: 22,
    camera: { target: [-0.08, 0.36, 0.1], distance: 1.8, yaw: 38, pitch: 18 },
  };
}

/** @returns {Exhibit} */
function wood() {
  return {
    nodes: [['post', box([-0.14, 0, -0.08], [0.14, 1.1, 0.08])]],
    bake: { site: [[0, 0.2, 0], [0.002, 0.7, 0.004]], anchor: 'ground' },
    events: [{ blast: { at: [-0.1, 0.45, 0], inner: 0.5, outer: 0.6 } }],
    tick: 7,
    camera: { target: [0.02, 0.52, 0], distance: 1.15, yaw: 12, pitch: 24 },
  };
}

/** @returns {Exhibit} */
function glass() {
  const frame = [
    box([-0.5, 0, -0.03], [0.5, 0.05, 0.05]), box([-0.5, 0.8, -0.03], [0.5, 0.85, 0.03]),
    box([-0.5, 0.05, -0.03], [-0.45, 0.8, 0.03]), box([0.45, 0.05, -0.03], [0.5, 0.8, 0.03]),
  ];
  return {
    nodes: [['pane', box([-0.45, 0.05, -0.003], [0.45, 0.8, 0.003])], ['trim', frame.flat()]],
    bake: { pieces: 1, anchor: 'ground', keep: 'trim', materials: { trim: 'wood' } },
    events: [bullet(0.05, 0.46, 0.005, 500), { burst: { at: [0.05, 0.46, 0.003], radius: 0.3, pieces: 30 } }],
    tick: 9,
    camera: { target: [-0.1, 0.42, 0], distance: 1.9, yaw: 22, pitch: 14 },
  };
}

/** @returns {Exhibit} */
function clay() {
  const corners = [[0.1, 0.012], [0.11, 0.06], [0.25, 0.26], [0.25, 0.42], [0.1, 0.48], [0.09, 0.56], [0.14, 0.6]];
  const side = rounded(corners, 2);
  // Under the shoulder, the inside is lower as well as narrower.
  const inside = side.slice(2).map(([radius, y]) => [radius - 0.016, y > 0.4 && y < 0.52 ? y - 0.008 : y]);
  const outline = [[0, 0], [0.11, 0], ...side, ...inside.reverse(), [0, 0.04]];
  return {
    nodes: [['jar', lathe(outline, 48)]],
    bake: { pieces: 36, anchor: 'ground' },
    events: [{ blast: { at: [0.1, 0.45, 0.15], inner: 0.2, outer: 0.35 } }],
    tick: 240,
    camera: { target: [0, 0.22, 0.05], distance: 1.5, yaw: 15, pitch: 24 },
  };
}

/** @returns {Exhibit} */
function metal() {
  const places = upTo(8).flatMap((i) => [0.03, 0.47].map((y) => [0.084 * i - 0.294, y]));
  places.push(...upTo(4).flatMap((i) => [-0.294, 0.294].map((x) => [x, 0.118 + 0.088 * i])));
  const holes = [[-0.2, 0.36], [-0.13, 0.27], [-0.21, 0.17], [-0.07, 0.39], [-0.08, 0.12]];
  const dome = [[0, 0], [0.014, 0], [0.012, 0.005], [0.007, 0.009], [0, 0.01]];
  const rivets = places.flatMap(([across, up]) => lathe(dome, 12, ([x, y, z]) => [across + x, up - z, 0.006 + y]));
  return {
    nodes: [['plate', box([-0.325, 0, -0.012], [0.325, 0.5, 0.006])], ['rivet', rivets]],
    bake: { pieces: 1, anchor: 'ground' },
    events: [
      ...holes.map(([x, y]) => bullet(x, y, 0.017, 5e5)),
      { explosion: { at: [0.13, 0.26, -0.016], radius: 0.13, energy: 2e5 } },
    ],
    tick: 200,
    camera: { target: [-0.06, 0.25, 0], distance: 1.2, yaw: 24, pitch: -6 },
  };
}

/**
 * A long bone that stands on y = 0, with two knuckles at each end.
 * @param {number} length
 * @param {number} radius Of its shaft.
 */
function longBone(length, radius) {
  const half = [[0, 0.012], [1.5, 0], [1.9, 0.07], [1.15, 0.16], [1, 0.35]];
  const outline = [...half, ...half.map(([width, along]) => [width, 1 - along]).reverse()];
  return lathe(rounded(outline, 3).map(([width, along]) => [width * radius, along * length]), 32, ([x, y, z]) => {
    const end = Math.max(Math.abs(2 * y / length - 1) - 0.55, 0) / 0.45;
    const groove = end * end * Math.exp(-((x / radius / 0.7) ** 2));
    return [x * (1 + 0.4 * end), y + 0.6 * radius * groove * Math.sign(length / 2 - y), z * (1 - 0.35 * groove)];
  });
}

/** @type {(shape: Shape, length: number, height: number) => Shape} Turns it from along y to along x. */
function laidDown(shape, length, height) {
  return shape.map((face) => face.map(({ at: [x, y, z], uv }) => ({ at: [y - length / 2, height + z, x], uv })));
}

/** @returns {Exhibit} */
function flesh() {
  const outline = rounded([[0, 0], [0.12, 0], [0.17, 0.12], [0.14, 0.28], [0.06, 0.41], [0.045, 0.48], [0, 0.48]], 3);
  return {
    nodes: [
      ['limb', laidDown(lathe(outline, 40), 0.6, 0.158)],
      ['bone', laidDown(longBone(0.58, 0.026), 0.52, 0.158)],
    ],
    bake: { pieces: 2, materials: { bone: 'bone' } },
    events: [{ slice: { at: [-0.14, 0.158, 0], normal: [1, -0.1, -0.2] } }],
    tick: 120,
    camera: { target: [-0.05, 0.12, 0], distance: 1.3, yaw: -45, pitch: 22 },
  };
}

/** @returns {Exhibit} */
function bone() {
  return {
    nodes: [['bone', longBone(0.34, 0.028)]],
    bake: { site: [[0, 0.12, 0], [0.002, 0.2, 0.006]], anchor: 'ground' },
    events: [{ blast: { at: [-0.1, 0.17, 0], inner: 0.2, outer: 0.3 } }],
    tick: 8,
    camera: { target: [0, 0.2, 0], distance: 0.74, yaw: 5, pitch: 24 },
  };
}

/** By preset, in the order of the picture. */
export const exhibits = { stone, brick, plaster, wood, glass, clay, metal, flesh, bone };
