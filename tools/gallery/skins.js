// The outsides of the gallery's subjects, painted in code. Each is weathered or coated, so that a break stands out.

/** @typedef {number[]} Color Red, green and blue in sRGB, from 0 to 255. */
/** @typedef {(u: number, v: number) => Color} Painter */
/**
 * `tile` is the width and the height that its image spans in UVs.
 * @typedef {{paint: Painter, roughness: number, tile?: number[], metalness?: number, opacity?: number}} Skin
 */

/** @type {(x: number, y: number) => number} From -1 to 1. */
function hash(x, y) {
  const mixed = Math.imul(Math.imul(x, 374761393) + Math.imul(y, 668265263) + 1, 1274126177);
  return Math.imul(mixed ^ mixed >>> 15, 2246822519) / 2 ** 31;
}

/** @type {(a: Color, b: Color, part: number) => Color} */
function mix(a, b, part) {
  return a.map((value, i) => value + (b[i] - value) * Math.min(Math.max(part, 0), 1));
}

/** @type {(color: Color, change: number) => Color} */
function shade(color, change) {
  return color.map((value) => value * (1 + change));
}

/** @type {(u: number, v: number, columns: number, rows?: number, octaves?: number) => number} It tiles. */
function noise(u, v, columns, rows = columns, octaves = 4) {
  if (octaves === 0) return 0;
  const [x, y] = [u * columns, v * rows];
  const [s, t] = [x % 1, y % 1].map((part) => part * part * (3 - 2 * part));
  /** @type {(right: number, up: number) => number} */
  const at = (right, up) => hash(Math.floor(x + right) % columns + rows, Math.floor(y + up) % rows + columns);
  const own = (at(0, 0) * (1 - s) + at(1, 0) * s) * (1 - t) + (at(0, 1) * (1 - s) + at(1, 1) * s) * t;
  return own + 0.55 * noise(u, v, 2 * columns, 2 * rows, octaves - 1);
}

/** @type {Painter} */
function limestone(u, v) {
  const stone = shade([172, 162, 142], 0.07 * noise(u, v, 12, 24, 5) + 0.06 * noise(u, v, 200, 300, 1));
  return mix(stone, [104, 108, 84], 0.8 * noise(u, v, 10, 6, 5) - 0.15);
}

/** @type {Painter} Four bricks wide, and twelve courses high. */
function bricks(u, v) {
  const course = Math.floor(v * 12);
  const along = u * 4 + course % 2 / 2;
  const inset = Math.min(0.225 * (0.5 - Math.abs(along % 1 - 0.5)), 0.075 * (0.5 - Math.abs(v * 12 % 1 - 0.5)));
  const own = mix([158, 70, 46], [104, 52, 44], 0.45 + 0.55 * hash(Math.floor(along) % 4, course));
  const grit = noise(u, v, 40, 40, 4);
  return shade(mix([186, 178, 162], own, (inset - 0.004 + 0.0008 * grit) * 700), 0.07 * grit);
}

/** @type {Painter} Stripes, with a sprig between them. */
function wallpaper(u, v) {
  const stripe = Math.abs(u - 0.5) > 0.4 || Math.abs(Math.abs(u - 0.5) - 0.34) < 0.012;
  const sprig = Math.abs(u - 0.5) / 0.13 + Math.abs(v - 0.5) / 0.2 < 1;
  return stripe || sprig ? [150, 168, 140] : [62, 104, 104];
}

/** @type {(light: Color, dark: Color) => Painter} Its grain runs along v. */
function timber(light, dark) {
  return (u, v) => {
    const rings = (36 * u + 2.2 * noise(u, v, 6, 2, 2) + 40) % 1;
    return shade(mix(light, dark, rings ** 3), 0.1 * noise(u, v, 128, 6, 2) + 0.08 * noise(u, v, 4, 2, 2));
  };
}

/** @type {Painter} Bands of black slip with a wave between them, as on a Greek jar. The inside is bare. */
function slipware(u, v) {
  const wave = Math.abs(v - 0.265 - 0.016 * Math.sin(2 * Math.PI * 14 * u)) < 0.005;
  const rays = v > 0.07 && v < 0.15 && Math.abs(u * 20 % 1 - 0.5) < (0.15 - v) * 5;
  const bands = [[0, 0.07], [0.2, 0.206], [0.214, 0.234], [0.296, 0.316], [0.324, 0.33], [0.4, 0.53]];
  const isBlack = wave || rays || bands.some(([from, to]) => v > from && v < to);
  return shade(isBlack ? [38, 30, 28] : [186, 100, 56], 0.05 * noise(u, v, 4, 150, 2) - (v > 0.53 ? 0.2 : 0));
}

/** @type {Painter} Brushed, with streaks of rust. */
function steel(u, v) {
  const bare = shade([186, 192, 202], 0.05 * noise(u, v, 3, 256, 2) + 0.1 * noise(u, v, 4));
  return mix(bare, [120, 66, 36], 1.3 * noise(u, v, 14, 4, 6) - 0.65);
}

/** @type {Painter} */
function hide(u, v) {
  return shade(mix([226, 168, 140], [204, 128, 112], 0.4 + 0.4 * noise(u, v, 5)), 0.025 * noise(u, v, 120, 120, 2));
}

/** @type {Painter} It is stained toward both ends. */
function oldBone(u, v) {
  const stain = 3.2 * Math.abs(v - 0.5) - 0.75 + 0.3 * noise(u, v, 8, 12, 5);
  return shade(mix([228, 216, 188], [184, 150, 104], stain), 0.03 * noise(u, v, 60, 6, 2));
}

/** @type {Record<string, Skin>} By the names of nodes. */
export const skins = {
  column: { paint: limestone, roughness: 0.9 },
  wall: { paint: bricks, roughness: 0.9, tile: [0.9, 0.9] },
  panel: { paint: wallpaper, roughness: 0.8, tile: [0.12, 0.12] },
  lath: { paint: (u, v) => timber([150, 112, 70], [112, 78, 44])(v, u), roughness: 0.8, tile: [1, 0.4] },
  trim: { paint: () => [226, 222, 210], roughness: 0.4 },
  post: { paint: timber([134, 96, 62], [78, 52, 32]), roughness: 0.75, tile: [0.5, 1.2] },
  pane: { paint: () => [150, 205, 212], roughness: 0.05, opacity: 0.3 },
  jar: { paint: slipware, roughness: 0.4 },
  plate: { paint: steel, roughness: 0.38, metalness: 0.7, tile: [0.7, 0.7] },
  rivet: { paint: () => [170, 174, 182], roughness: 0.3, metalness: 0.7 },
  limb: { paint: hide, roughness: 0.5 },
  bone: { paint: oldBone, roughness: 0.5 },
};

/**
 * An uncompressed TGA, from its bottom row up.
 * @param {Painter} paint
 */
export function imageOf(paint) {
  const side = 768;
  const image = Buffer.alloc(18 + 3 * side * side);
  image[2] = 2;
  image.writeUInt16LE(side, 12);
  image.writeUInt16LE(side, 14);
  image[16] = 24;
  for (let pixel = 0; pixel < side * side; pixel++) {
    const color = paint((pixel % side + 0.5) / side, (Math.floor(pixel / side) + 0.5) / side);
    color.forEach((value, channel) => image[20 + 3 * pixel - channel] = Math.min(Math.max(value, 0), 255));
  }
  return image;
}

/** @param {string} name Its image is NAME.tga. */
export function mtlOf(name) {
  const { roughness, tile = [1, 1], metalness = 0, opacity = 1 } = skins[name];
  const lines = [`newmtl ${name}`, 'Kd 1 1 1', `Pr ${roughness}`, `Pm ${metalness}`, `d ${opacity}`];
  return `${lines.join('\n')}\nmap_Kd -s ${1 / tile[0]} ${1 / tile[1]} 1 ${name}.tga\n`;
}
