// Closed meshes for the gallery's subjects, in metres, and the OBJ text for them.

/** @typedef {[number, number, number]} Point */
/** @typedef {{at: Point, uv: [number, number]}} Corner */
/** @typedef {Corner[][]} Shape */

/**
 * Its UVs are its coordinates, with v upward on its sides.
 * @param {Point} min
 * @param {Point} max
 * @returns {Shape}
 */
export function box(min, max) {
  const sides = [[0, 4, 6, 2], [1, 3, 7, 5], [0, 1, 5, 4], [2, 6, 7, 3], [0, 2, 3, 1], [4, 5, 7, 6]];
  const uvAxes = [[2, 1], [0, 2], [0, 1]];
  const faces = sides.map((side, number) => side.map((bits) => {
    const at = /** @type {Point} */ ([0, 1, 2].map((axis) => (bits >> axis & 1 ? max : min)[axis]));
    const [u, v] = uvAxes[number >> 1];
    return /** @type {Corner} */ ({ at, uv: [at[u], at[v]] });
  }));
  return faces;
}

/**
 * Turns an outline about y. Its u goes around, and its v along the outline.
 * @param {number[][]} outline Pairs of a radius and a height, from the axis up the outside and back to the axis.
 * @param {number} sides
 * @param {(point: Point, angle: number) => Point} [bend] Moves each point.
 * @returns {Shape}
 */
export function lathe(outline, sides, bend = (point) => point) {
  const lengths = [0];
  for (let i = 1; i < outline.length; i++) {
    lengths.push(lengths[i - 1] + Math.hypot(outline[i][0] - outline[i - 1][0], outline[i][1] - outline[i - 1][1]));
  }
  /** @type {(ring: number, side: number) => Corner} */
  const corner = (ring, side) => {
    const [radius, height] = outline[ring];
    const angle = radius > 0 ? 2 * Math.PI * (side % sides) / sides : 0;
    const at = bend([-radius * Math.sin(angle), height, -radius * Math.cos(angle)], angle);
    return { at, uv: [side / sides, lengths[ring] / lengths[outline.length - 1]] };
  };
  const faces = [];
  for (let ring = 0; ring + 1 < outline.length; ring++) {
    for (let side = 0; side < sides; side++) {
      const [a, b] = [corner(ring, side), corner(ring, side + 1)];
      const [c, d] = [corner(ring + 1, side + 1), corner(ring + 1, side)];
      if (outline[ring][0] > 0) faces.push([a, b, c]);
      if (outline[ring + 1][0] > 0) faces.push([a, c, d]);
    }
  }
  return faces;
}

/**
 * Rounds an outline's corners, by cutting them off so many times. Its ends stay.
 * @param {number[][]} outline
 * @param {number} times
 * @returns {number[][]}
 */
export function rounded(outline, times) {
  if (times === 0) return outline;
  const inner = outline.slice(1).flatMap((to, i) =>
    [0.25, 0.75].map((part) => to.map((value, axis) => outline[i][axis] + (value - outline[i][axis]) * part)));
  return rounded([outline[0], ...inner.slice(1, -1), outline[outline.length - 1]], times - 1);
}

/**
 * Each shape is a node, with the material of its name.
 * @param {[string, Shape][]} nodes
 * @param {string} materials The name of the MTL file.
 */
export function objOf(nodes, materials) {
  const lines = [`mtllib ${materials}`];
  /** @type {Map<string, number>} */
  const numbers = new Map();
  /** @type {Record<string, number>} */
  const counts = { v: 0, vt: 0 };
  /** @type {(node: number, kind: string, values: number[]) => number | undefined} */
  const numberOf = (node, kind, values) => {
    const line = `${kind} ${values.map((value) => value.toFixed(5)).join(' ')}`;
    if (!numbers.has(node + line)) {
      numbers.set(node + line, ++counts[kind]);
      lines.push(line);
    }
    return numbers.get(node + line);
  };
  nodes.forEach(([name, faces], node) => {
    lines.push(`o ${name}`, `usemtl ${name}`);
    for (const face of faces) {
      const corners = face.map(({ at, uv }) => `${numberOf(node, 'v', at)}/${numberOf(node, 'vt', uv)}`);
      lines.push(`f ${corners.join(' ')}`);
    }
  });
  return `${lines.join('\n')}\n`;
}
