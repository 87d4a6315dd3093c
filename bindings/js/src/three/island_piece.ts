import { Matrix4, type Mesh, SkinnedMesh, Sphere, Vector3 } from 'three';
import type { Body } from '../body.js';
import type { IslandId, MassProperties } from '../fragment.js';
import type { Hull } from '../mesh.js';
import type { Outcome } from '../outcome.js';
import { hullAbout, type Look, makeMesh } from './drawing.js';
import { IslandDrawing } from './island_drawing.js';
import { type Collider, massAbout, type Piece, placeInWorld } from './piece.js';
import type { Subject } from './subject.js';

/** An island of a body, and the mesh that shows it. */
export class IslandPiece implements Piece {
  readonly mesh: Mesh;
  readonly island: IslandId;
  /** It began as a child of the source. */
  readonly stands: boolean;
  readonly #body: Body;
  readonly #subject: Subject;
  /** Of the mesh's frame, in model space. */
  readonly #origin = new Vector3();
  readonly #drawing: IslandDrawing;
  #pose: Float32Array | null = null;

  /** A loose one lies at `restToWorld`. With null, it stands as a child of the source. */
  constructor(body: Body, island: IslandId, subject: Subject, look: Look, restToWorld: Matrix4 | null) {
    this.island = island;
    this.stands = restToWorld === null;
    this.#body = body;
    this.#subject = subject;
    this.mesh = makeMesh(look, subject.rig !== null && this.stands && island === body.standing);

    this.#origin.copy(body.mass(island).center);
    this.#drawing = new IslandDrawing(this.mesh, body, island, subject, this.#origin);
    if (restToWorld) placeInWorld(this.mesh, this.#origin, restToWorld);
    else this.#stand();
  }

  /** It follows the source's bones. */
  get animated(): boolean {
    return this.mesh instanceof SkinnedMesh;
  }

  hulls(): Hull[] {
    this.pose();
    return this.#body.hulls(this.island).map((hull) => hullAbout(hull, this.#origin));
  }

  colliders(): Collider[] {
    this.pose();
    return this.#body.fragments(this.island).map((fragment) => ({
      id: this.#body.fragment(fragment).colliderOf,
      hull: () => hullAbout(this.#body.posedCollider(fragment), this.#origin),
    }));
  }

  mass(): MassProperties {
    this.pose();
    return massAbout(this.#body.mass(this.island), this.#origin);
  }

  redraw(batches: Outcome['batches']): void {
    this.#drawing.follow(batches);
  }

  /** Gives an animated island the pose that its bones have now. */
  pose(): void {
    if (!this.animated) return;
    this.#pose = this.#subject.pose();
    this.#body.pose(this.island, this.#pose);
  }

  restToWorld(): Matrix4 {
    this.mesh.updateWorldMatrix(true, false);
    return new Matrix4().makeTranslation(this.#origin.clone().negate()).premultiply(this.mesh.matrixWorld);
  }

  /** It holds the island as it was last posed, in the space that the body takes rays in. */
  bounds(): Sphere {
    const rest = this.#drawing.bounds().translate(this.#origin);
    if (!this.#pose) return rest;

    // A skinned point is a mean of where its joints would each take it.
    const posed = new Sphere().makeEmpty();
    const joint = new Matrix4();
    for (let i = 0; i < this.#pose.length; i += 16) {
      posed.union(rest.clone().applyMatrix4(joint.fromArray(this.#pose, i)));
    }
    return posed;
  }

  dispose(): void {
    this.mesh.removeFromParent();
    this.#drawing.dispose();
    if (this.mesh instanceof SkinnedMesh) this.mesh.skeleton.dispose();
  }

  #stand(): void {
    const { source, scale, rig } = this.#subject;
    this.mesh.position.copy(this.#origin).divide(scale);
    this.mesh.scale.set(1, 1, 1).divide(scale);
    source.add(this.mesh);
    if (rig && this.mesh instanceof SkinnedMesh) {
      this.mesh.bind(rig.makeSkeleton(), new Matrix4().makeTranslation(this.#origin));
      // three.js would keep the bounds of the first pose that it drew.
      this.mesh.frustumCulled = false;
    }
    source.updateWorldMatrix(true, false);
    this.mesh.updateMatrixWorld(true);
  }
}
