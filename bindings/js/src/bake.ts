// From meshes to fragments, colliders and bonds.
import { Asset } from './asset.js';
import type { Bore } from './cut.js';
import type { Anchor, Material, Preset } from './fragment.js';
import type { MatrixLike, Vec3Like } from './vector.js';
import { putOver } from './wasm/arguments.js';
import * as layouts from './wasm/layouts.js';
import { ask } from './wasm/results.js';
import { scoped } from './wasm/runtime.js';
import { putBakeOptions, putParts } from './wasm/subject.js';
import { pointer } from './wasm/types.js';

/**
 * With `automatic`, each shell is a solid unless it is shallow, a sleeve, or plainly open. A `solid` is patched and
 * capped whatever its shape, and a `sheet` never is. A `kept` part is never cut.
 */
export type Role = 'automatic' | 'solid' | 'sheet' | 'kept';

/** Changes to the bake's material or, with a `preset`, to that. */
export interface PartMaterial extends Partial<Material> {
  preset?: Preset;
  /** In place of the bake's, for this part. */
  roughness?: number;
  /** In place of the bake's, for this part. */
  hollow?: number;
}

/**
 * One triangle mesh of a subject. It may be open, unjoined, wound either way, and may cross itself and the others.
 * Each channel is packed, and has as many vertices as `positions`. Nothing is kept after the bake.
 */
export interface Part {
  /** Three numbers a vertex. */
  positions: ArrayLike<number>;
  /** Three to a triangle. Without them, every three positions are a triangle. */
  indices?: ArrayLike<number>;
  /** Three numbers a vertex. Without them, they are made: smooth, but sharp across creases. */
  normals?: ArrayLike<number>;
  /** Four numbers a vertex, the last being the handedness, as in glTF. */
  tangents?: ArrayLike<number>;
  /** Two numbers a vertex. */
  uvSets?: readonly ArrayLike<number>[];
  /** Four numbers a vertex. */
  colorSets?: readonly ArrayLike<number>[];
  /** Four numbers a vertex, as the game numbers its joints. */
  joints?: ArrayLike<number>;
  /** One for each of `joints`. */
  weights?: ArrayLike<number>;
  /** From the part's space to model space. It may mirror. */
  transform?: MatrixLike;
  material?: PartMaterial;
  /** For error messages. */
  name?: string;
  /** Your number for what the skin is drawn with. */
  slot?: number;
  /** The same, for cut faces and patches. */
  interiorSlot?: number;
  role?: Role;
  /** Kept parts of one group make one fragment. With 0, the default, each is its own. */
  keepGroup?: number;
  /** Your own whole number, under 2^53. It changes no result, and comes back with fragments. */
  tag?: number;
}

/** The convex hull of `points`, in model space. A bake refuses, by name, one that is flat or concave. */
export interface Cell {
  /** Three numbers a point. */
  points: ArrayLike<number>;
  /** If there are triangles, they must lie on the hull. */
  indices?: ArrayLike<number>;
  name?: string;
}

/** The defaults that are given here are those of no preset. */
export interface BakeOptions {
  /** Sets the material and the options, which the other options then change. */
  preset?: Preset;
  /** How many fragments to make, by default 32; up to a quarter more come where a cut frees several parts. */
  pieces?: number;
  /** A whole number under 2^32. The same input and seed give the same bits on every platform. */
  seed?: number;
  /**
   * One plane after another, so that every coarser frontier exists too (the default); the cells of sites; or along the
   * joints of brickwork, as the `brick` preset has it.
   */
  pattern?: 'planes' | 'voronoi' | 'brick';
  /** A brick's length, height and depth, each with one joint. By default they are 0.225, 0.075 and 0.1125. */
  brickSize?: Vec3Like;
  /** In model space: a lower corner of any one brick. The course above is offset by half a length. */
  brickOrigin?: Vec3Like;
  material?: Partial<Material>;
  /** 0 to 1, by default 0.35. How far from a cell's centre its plane may pass. */
  planeJitter?: number;
  /** 0 to 1, by default 0.5. How unequal the fragments' sizes are. */
  sizeSpread?: number;
  /** 0 to 1, by default 0.75. How strongly a cut seeks the cell's narrowest section. */
  weakAxis?: number;
  /** 0 to 1, by default 0. The share of cuts that run into a corner, leaving pointed shards. */
  sharpness?: number;
  /** 0 to 1, by default 0.001. A cell under this fraction, cubed, of the roots' volume is not cut. */
  minFraction?: number;
  /** By default 64. A fragment this many cuts from its root is not cut. */
  maxDepth?: number;
  /** By default 0.08. Cuts go to concave places while the cells exceed the solid by this share. */
  concavity?: number;
  /** 8 to 255, by default 64. The most points in a collider. */
  colliderPoints?: number;
  /** A sheet's nominal thickness in model units. By default, 0.4% of its own diagonal. */
  thickness?: number;
  /** If above 0, solids get walls this thick around an empty inside, and sheets get this thickness. In model units. */
  hollow?: number;
  /** 0 to 1, by default 0. How crumpled cut faces are. It changes drawn meshes only. */
  relief?: number;
  /** 0 to 1, by default 0. How far open cracks wander. It changes drawn meshes only. */
  roughness?: number;
  /** 0 to 1, by default 0. How rounded fragments are. It changes drawn meshes only. */
  soften?: number;
  /** 0 to 1, by default 0. The same for the plugs that bores throw out. */
  ejectaSoften?: number;
  /** The roots. With none, the bake finds its own. */
  cells?: readonly Cell[];
  /** For Voronoi cells, in model space. With none, `pieces` sites are seeded. */
  sites?: readonly Vec3Like[];
  /** Holes that every body starts with. */
  bores?: readonly Bore[];
  /** Every body of the asset starts anchored by these. */
  anchors?: readonly Anchor[];
  /** For a character that will be posed: each joint's parent, or null or -1. A fragment then keeps to one limb. */
  jointParents?: ArrayLike<number | null>;
  /** If above 0, `pieces` is not used: it makes as many fragments as gives them about this width, in model units. */
  pieceSize?: number;
}

/**
 * Repairs the parts, which together are one subject, and breaks them into fragments. No mesh is refused for its
 * topology. It fails on numbers that are not finite, a subject with no area, or an index or an option out of range.
 */
export function bake(parts: Part | readonly Part[], options: BakeOptions = {}): Asset {
  const all = (Array.isArray(parts) ? parts : [parts]) as readonly Part[];
  return scoped(() => {
    const settings = putBakeOptions(options);
    return Asset.adopt(ask(pointer, 'sunder_bake', putParts(all, options), all.length, settings, 0));
  });
}

export interface ModeOptions {
  /** 1 to 256, by default 8: how many modes to find. */
  count?: number;
  /** The modes are those of the frontier of this many pieces, and break a body no finer. By default, the finest. */
  frontier?: number;
}

/** Makes a second asset, which shares the first's geometry and digest, and has fracture modes for an `Impact`. */
export function bakeModes(asset: Asset, options: ModeOptions = {}): Asset {
  return scoped(() => {
    const settings = putOver(layouts.modeOptions, options, 'options', 'sunder_mode_options_defaults');
    return Asset.adopt(ask(pointer, 'sunder_bake_modes', Asset.tokenOf(asset), settings, 0));
  });
}
