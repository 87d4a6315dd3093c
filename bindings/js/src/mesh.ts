// Drawn meshes and convex hulls. Their arrays are copies, which are yours to keep, change or transfer.
import type { Vec3 } from './vector.js';

/**
 * `skin` is the source's surface, `cut` an inside face, `patch` closes a hole in the source, and `sheet` is source
 * surface that encloses nothing. The first three together are closed.
 */
export type Surface = 'skin' | 'cut' | 'patch' | 'sheet';

/**
 * They differ only with `soften`: `loose` is rounded all over, and `seated` shows no cracks against its neighbours.
 * `automatic` is only an option: from a body, the form that the fragment has now; from an asset, loose.
 */
export type Form = 'automatic' | 'loose' | 'seated';

export interface MeshOptions {
  /** For a fragment. By default, `automatic`. */
  form?: Form;
  /** Fill `Mesh.sources`. */
  sources?: boolean;
  /** Give a posed island as it was baked, still skinned. A fragment always comes so. */
  atRest?: boolean;
}

/** One draw. Its indices stay within its own run of vertices, but count from the mesh's first vertex. */
export interface Primitive {
  surface: Surface;
  /** The part's `slot` for skin and sheet, and its `interiorSlot` for cut and patch. */
  slot: number;
  firstIndex: number;
  indexCount: number;
  firstVertex: number;
  vertexCount: number;
  /** This and the two counts say which channels mean something here. The others hold some tangent, zero, or white. */
  hasTangents: boolean;
  uvSetCount: number;
  colorSetCount: number;
}

/** Where a drawn vertex lies in the source, for carrying channels that Sunder does not know. */
export interface VertexSource {
  /** An index into the parts that were baked. */
  part: number;
  /** Within that part; null on cut faces and patches. */
  triangle: number | null;
  /** Of the triangle's three corners, in the source's order. */
  weights: number[];
  tag: number;
}

export interface Mesh {
  /** In model space. A fragment's or an island's is its centre of mass, and a batch's is fixed. */
  origin: Vec3;
  /**
   * Equal for equal meshes, from any body or bake, so that GPU buffers can be shared. In an assembly, meshes with
   * equal keys may have different origins.
   */
  key: string;
  /** Three numbers a vertex, relative to `origin`. */
  positions: Float32Array;
  /** Three numbers a vertex. */
  normals: Float32Array;
  /** Four numbers a vertex, the last being the handedness. */
  tangents: Float32Array;
  /** Two numbers a vertex. There is at least one set; on cut faces it is planar, in model units. */
  uvSets: Float32Array[];
  /** Four numbers a vertex. */
  colorSets: Float32Array[];
  /** Four numbers a vertex; null unless it is skinned. */
  joints: Uint16Array | null;
  weights: Float32Array | null;
  /** Three to a triangle, counter-clockwise from outside. */
  indices: Uint32Array;
  primitives: Primitive[];
  /** One for each vertex if the options asked for them, and otherwise empty. */
  sources: VertexSource[];
}

/** A closed, convex, outward triangle mesh. */
export interface Hull {
  /** In model space: the centre of mass. An island's moves whenever the island changes. */
  origin: Vec3;
  /** Three numbers a point, relative to `origin`. */
  points: Float32Array;
  indices: Uint32Array;
}

/** A fragment's collider in its island's pose. `origin` is where that pose puts the fragment's centre of mass. */
export interface PosedCollider extends Hull {
  /** The four joints that move that centre. To follow later poses cheaply, move the hull with their `skinning`. */
  joints: number[];
  weights: number[];
}
