// Keeps a mesh's geometry in step with an island's batches.
import { type Mesh, SkinnedMesh, type Sphere } from 'three';
import type { Body } from '../body.js';
import type { IslandId } from '../fragment.js';
import type { Mesh as DrawnMesh } from '../mesh.js';
import type { Outcome } from '../outcome.js';
import type { Vec3 } from '../vector.js';
import { type Batch, BatchGeometry } from './batch_geometry.js';
import { batchOf, type Format, show } from './drawing.js';
import { releaseGeometry, shareGeometry } from './shared_geometry.js';
import type { Subject } from './subject.js';

/** No batch has this region. */
const wholeIsland = 0;

export class IslandDrawing {
  readonly #mesh: Mesh;
  readonly #body: Body;
  readonly #island: IslandId;
  readonly #subject: Subject;
  readonly #format: Format;
  /** Batches are always at rest, so a rigid piece that keeps the pose in which it came off is drawn as one mesh. */
  readonly #isFrozen: boolean;
  #shown: BatchGeometry;

  /** The geometry is about `origin`, in model space. */
  constructor(mesh: Mesh, body: Body, island: IslandId, subject: Subject, origin: Vec3) {
    this.#mesh = mesh;
    this.#body = body;
    this.#island = island;
    this.#subject = subject;
    this.#format = { origin, skinned: mesh instanceof SkinnedMesh, tangents: subject.hasTangents };
    this.#isFrozen = !this.#format.skinned && body.poseOf(island).length > 0;
    this.#shown = this.#isFrozen ? new BatchGeometry(this.#whole()) : this.#sharedBatches();
    show(mesh, this.#shown, subject);
  }

  /** Takes the changes to its own island's batches, and passes over the others. */
  follow({ created, changed, retired }: Outcome['batches']): void {
    const [fresh, gone] = [[...created, ...changed], retired].map((list) =>
      list.filter(({ island }) => island === this.#island).map(({ region }) => region));
    const shown = this.#shown.with(this.#isFrozen ? this.#whole() : this.#changes(fresh, gone));
    if (shown !== this.#shown) releaseGeometry(this.#shown);
    this.#shown = shown;
    show(this.#mesh, shown, this.#subject);
    if (this.#format.skinned) Object.assign(this.#mesh, { boundingBox: null, boundingSphere: null });
  }

  /** In the mesh's frame, at rest. */
  bounds(): Sphere {
    return (this.#shown.geometry.boundingSphere as Sphere).clone();
  }

  /** Call it once. */
  dispose(): void {
    releaseGeometry(this.#shown);
  }

  #batchOf(drawn: DrawnMesh): Batch {
    return batchOf(drawn, this.#format);
  }

  #whole(): Map<number, Batch> {
    return new Map([[wholeIsland, this.#batchOf(this.#body.mesh(this.#island))]]);
  }

  #sharedBatches(): BatchGeometry {
    const ids = this.#body.batches(this.#island);
    const meshes = ids.map((id) => [id.region, this.#body.batchMeshKey(id)]);
    // A mesh's key does not say where an assembly has placed it, so the asset is part of this one.
    const key = JSON.stringify([this.#subject.digest, this.#format, meshes]);
    return shareGeometry(key, () =>
      new BatchGeometry(new Map(ids.map((id) => [id.region, this.#batchOf(this.#body.batchMesh(id))]))));
  }

  #changes(fresh: readonly number[], gone: readonly number[]): Map<number, Batch | null> {
    const changes = new Map<number, Batch | null>(gone.map((region) => [region, null]));
    for (const region of fresh) {
      const id = { island: this.#island, region };
      if (this.#body.batchMeshKey(id) === this.#shown.keyOf(region)) continue;
      changes.set(region, this.#batchOf(this.#body.batchMesh(id)));
    }
    return changes;
  }
}
