import { Matrix4, type Mesh, Vector3 } from 'three';
import type { IslandId, MassProperties } from '../fragment.js';
import type { Hull, Mesh as DrawnMesh } from '../mesh.js';
import type { Vec3 } from '../vector.js';
import { BatchGeometry } from './batch_geometry.js';
import { batchOf, hullAbout, type Look, makeMesh, show } from './drawing.js';
import type { Subject } from './subject.js';

/** One of a piece's colliders. */
export interface Collider {
  /** Within a rigid piece, the same id is the same hull. A hole changes neither. */
  readonly id: number;
  /** In the mesh's frame. Call it before the piece next changes. */
  hull(): Hull;
}

/** Something to draw, with what a physics engine needs to move it. */
export interface Piece {
  /**
   * Its material is an array of the source's and the interiors. Its origin starts at its centre of mass, and stays
   * where it is when the piece is damaged. Its scale in the world is 1, unless the source's has changed since the bake.
   * Do not change its geometry: copies of a model share that until they are damaged, and damage rewrites it in place.
   */
  readonly mesh: Mesh;
  /** Its island in a `Breakable`'s body. Null for a plug, and for what `shatter` gives. */
  readonly island: IslandId | null;
  /** Its colliders, in the mesh's frame. */
  hulls(): Hull[];
  /** The same with ids, and made only on demand, so that a rigid body can gain and lose just those that changed. */
  colliders(): Collider[];
  /** In the mesh's frame. */
  mass(): MassProperties;
}

/** A plug of a bore. */
export interface PlugPiece extends Piece {
  /** A unit vector in the world: along the bore, and a little outward. */
  readonly direction: Vector3;
}

export function massAbout({ mass, center, inertia }: MassProperties, origin: Vec3): MassProperties {
  const moved = { x: center.x - origin.x, y: center.y - origin.y, z: center.z - origin.z };
  return { mass, center: moved, inertia: [...inertia] };
}

/** For a mesh with no parent, whose geometry is about `origin`. */
export function placeInWorld(mesh: Mesh, origin: Vec3, restToWorld: Matrix4): void {
  const matrix = new Matrix4().makeTranslation(new Vector3().copy(origin)).premultiply(restToWorld);
  matrix.decompose(mesh.position, mesh.quaternion, mesh.scale);
  mesh.updateMatrixWorld();
}

export interface Solid {
  drawn: DrawnMesh;
  hulls: Hull[];
  mass: MassProperties;
}

/** One that cannot be broken further, and needs nothing of the WebAssembly heap. */
export function finalPiece({ drawn, hulls, mass }: Solid, restToWorld: Matrix4, subject: Subject, look: Look): Piece {
  const { origin } = drawn;
  const mesh = makeMesh(look, false);
  const batch = batchOf(drawn, { origin, skinned: false, tangents: subject.hasTangents });
  show(mesh, new BatchGeometry(new Map([[0, batch]])), subject);
  placeInWorld(mesh, origin, restToWorld);
  return {
    mesh,
    island: null,
    hulls: () => hulls.map((hull) => hullAbout(hull, origin)),
    colliders: () => hulls.map((hull, id) => ({ id, hull: () => hullAbout(hull, origin) })),
    mass: () => massAbout(mass, origin),
  };
}
