// Seeded blows and cuts for a script, aimed at what still stands.

/**
 * @typedef {number[]} Vector
 * @typedef {{center: Vector, size: number}} Target a fragment: its centre of mass, and the diagonal of its box
 * @typedef {{targets: Target[], center: Vector, size: number}} Standing
 * @typedef {{at: Vector, size: number, outward: Vector, bodySize: number}} Aim
 * @typedef {{from: Vector, to: Vector, radius: number}} Bore
 */

/** The same numbers for the same seed and name, on any platform. */
export class Random {
  /**
   * @param {number} seed
   * @param {string} name
   */
  constructor(seed, name) {
    this.state = seed >>> 0;
    for (const letter of name) this.state = (Math.imul(this.state, 31) + letter.charCodeAt(0)) >>> 0;
  }

  /** From `least` up to `most`, by the PCG hash of a counter. */
  between(least = 0, most = 1) {
    this.state = (Math.imul(this.state, 747796405) + 2891336453) >>> 0;
    const word = Math.imul((this.state >>> ((this.state >>> 28) + 4)) ^ this.state, 277803737);
    return least + ((most - least) * (((word >>> 22) ^ word) >>> 0)) / 2 ** 32;
  }

  /**
   * @param {number} least
   * @param {number} most which can come too
   */
  whole(least, most) {
    return Math.floor(this.between(least, most + 1));
  }

  /** A unit vector. One in five lies along an axis, as many faces of a model do. */
  direction() {
    if (this.between() < 0.2) {
      const axis = this.whole(0, 2);
      return [0, 1, 2].map((i) => (i === axis ? 1 : 0));
    }
    return unit([0, 1, 2].map(() => this.between(-1, 1)));
  }
}

/** @param {Vector} vector */
export function length(vector) {
  return Math.sqrt(vector.reduce((sum, x) => sum + x * x, 0));
}

/** @param {Vector} vector */
function unit(vector) {
  return length(vector) > 0 ? vector.map((x) => x / length(vector)) : [0, 1, 0];
}

/**
 * @param {Vector} point
 * @param {Vector} direction
 * @param {number} distance
 */
export function moved(point, direction, distance) {
  return point.map((x, i) => x + direction[i] * distance);
}

/**
 * Wide enough to reach the target's bonds, and narrow enough to leave most of the body.
 * @param {Aim} aim
 * @param {Random} random
 */
function radii({ size }, random) {
  return { inner: size * random.between(0, 0.1), outer: size * random.between(0.4, 0.7) };
}

/**
 * One in four ends inside, and leaves a pit.
 * @param {Aim} aim
 * @param {Random} random
 */
function narrowBore({ at, size, bodySize }, random) {
  const direction = random.direction();
  return {
    from: moved(at, direction, -bodySize),
    to: random.between() < 0.25 ? at : moved(at, direction, bodySize),
    radius: size * random.between(0.01, 0.04),
    sides: random.whole(3, 8),
    jaggedness: random.between(0, 0.7),
    flare: random.between(0, 0.6),
    shatter: random.between() < 0.25 ? 2 : 1,
  };
}

/**
 * The same bore, with each end moved by up to `spread` radii.
 * @param {Bore} bore
 * @param {number} spread
 * @param {Random} random
 */
function beside(bore, spread, random) {
  const [from, to] = [bore.from, bore.to].map((end) =>
    moved(end, random.direction(), bore.radius * random.between(0, spread)),
  );
  return { ...bore, from, to };
}

/** @type {Record<string, (aim: Aim, random: Random) => object>} */
const makers = {
  projectile: (aim, random) => ({ at: aim.at, ...radii(aim, random) }),
  blast: (aim, random) => ({ at: aim.at, ...radii(aim, random) }),
  pull: (aim, random) => ({ at: aim.at, direction: random.direction(), ...radii(aim, random) }),

  slash(aim, random) {
    return { from: aim.at, to: moved(aim.at, random.direction(), aim.size / 2), ...radii(aim, random) };
  },

  blade({ at, size }, random) {
    const along = random.direction();
    let across = random.direction();
    // Two draws may give the same axis, which would put the corners in line.
    while (length(moved(across, along, -1)) === 0) across = random.direction();
    const base = moved(moved(at, random.direction(), size / 8), along, -size);
    return { a: moved(at, along, size), b: moved(base, across, size), c: moved(base, across, -size) };
  },

  // A whole plane faces outward, so that it takes an end off the body and not half of it.
  slice({ at, size, outward }, random) {
    if (random.between() < 0.5) return { at, normal: random.direction(), radius: size * random.between(0.2, 0.8) };
    return { at, normal: moved(outward, random.direction(), 0.3) };
  },

  burst: ({ at, size }, random) => ({ at, radius: size * random.between(0.2, 0.4), pieces: random.whole(4, 6) }),
};

const blows = ['projectile', 'slash', 'blade', 'pull', 'blast'];

/**
 * The larger of two fragments, so that crumbs do not draw most of the events.
 * @param {Target[]} targets
 * @param {Random} random
 */
function pickTarget(targets, random) {
  const [first, second] = [0, 1].map(() => targets[random.whole(0, targets.length - 1)]);
  return first.size >= second.size ? first : second;
}

/**
 * Ten events at three targets. Each target gets narrow holes, and then a cut or a blow that goes through them.
 * @param {number} round from 0
 * @param {Standing} standing
 * @param {Random} random
 * @returns {object[]} without their ticks
 */
export function randomRound(round, standing, random) {
  const [first, second, third] = [0, 1, 2].map(() => {
    const { center, size } = pickTarget(standing.targets, random);
    return { at: center, size, outward: unit(moved(center, standing.center, -1)), bodySize: standing.size };
  });
  const holes = [first, second, third].map((aim) => narrowBore(aim, random));
  // In every other round it all but repeats the hole.
  const overlapping = beside(holes[0], round % 2 === 0 ? 1.5 : 0.003, random);
  // The first volley has enough walls to halve a fragment.
  const [count, sides] = round === 0 ? [6, 24] : [2, 4];
  const pellets = Array.from({ length: count }, () => ({ ...beside(holes[1], 4, random), sides, shatter: 1 }));
  // A wide one splits a fragment that has holes, or else may make it crumble.
  const wide = {
    ...narrowBore(third, random),
    radius: third.size * random.between(0.06, 0.15),
    split: round % 2 === 0 ? 'always' : 'never',
  };
  const blow = blows[round % blows.length];
  return [
    { bore: holes[0] },
    { bore: overlapping },
    { bore: holes[0] },
    { slice: makers.slice(first, random) },
    { bore: holes[1] },
    { bores: pellets },
    { burst: makers.burst(second, random) },
    { bore: holes[2] },
    { bore: wide },
    { [blow]: makers[blow](third, random) },
  ];
}
