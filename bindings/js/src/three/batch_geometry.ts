// One BufferGeometry for all the batches of a piece. Each batch has a range of the buffers, with room to grow, so a
// change writes and uploads only the ranges of the batches that it changed.
import { Box3, BufferAttribute, BufferGeometry, Sphere } from 'three';
import type { Primitive } from '../mesh.js';
import { isInterior, type Paint } from './palette.js';

type Values = Float32Array | Uint16Array;

/** A mesh in three.js's terms. */
export interface Batch {
  key: string;
  /** By three.js's names for the attributes. */
  channels: Map<string, { values: Values; width: number }>;
  vertexCount: number;
  indices: Uint32Array;
  /** What its indices give for its first vertex. */
  baseVertex: number;
  primitives: readonly Primitive[];
  bounds: Box3;
}

/** A place in the buffers, or an amount of room there. */
interface Extent {
  vertices: number;
  indices: number;
}

interface Entry {
  /** Its arrays are views of the geometry's. */
  batch: Batch;
  start: Extent;
  room: Extent;
}

/** A batch's range is this many times its size when it is placed. */
const roomInBatch = 1.25;
/** The buffers are this many times the size of those ranges, for batches that are new or have outgrown theirs. */
const roomInBuffers = 1.5;

const nothing: Extent = { vertices: 0, indices: 0 };

function sizeOf(batch: Batch): Extent {
  return { vertices: batch.vertexCount, indices: batch.indices.length };
}

function plus(a: Extent, b: Extent): Extent {
  return { vertices: a.vertices + b.vertices, indices: a.indices + b.indices };
}

/** It keeps to whole triangles. */
function scaled({ vertices, indices }: Extent, factor: number): Extent {
  return { vertices: Math.ceil(vertices * factor), indices: 3 * Math.ceil((indices / 3) * factor) };
}

function fits(size: Extent, room: Extent): boolean {
  return size.vertices <= room.vertices && size.indices <= room.indices;
}

/** three.js clears the ranges only when it uploads them, so those of a mesh that is not drawn must not pile up. */
function markChanged(attribute: BufferAttribute, start: number, count: number): void {
  // To WebGL, a count of 0 means all the rest.
  if (count === 0) return;
  const earlier = attribute.updateRanges.find((range) => range.start <= start && start < range.start + range.count);
  if (earlier) earlier.count = Math.max(earlier.count, start + count - earlier.start);
  else attribute.addUpdateRange(start, count);
  attribute.needsUpdate = true;
}

/** Indices that no batch uses are 0, so they draw nothing even if the groups are ignored. */
export class BatchGeometry {
  readonly geometry = new BufferGeometry();
  /** What each `materialIndex` of the groups stands for. */
  paints: Paint[] = [];
  /** By region. */
  readonly #entries = new Map<number, Entry>();
  readonly #hasRoom: boolean;
  readonly #capacity: Extent;
  #end = nothing;

  /** One with no room to spare never changes, and so may be shared. */
  constructor(batches: ReadonlyMap<number, Batch>, hasRoom = false) {
    this.#hasRoom = hasRoom;
    const wanted = [...batches.values()].map((batch) => this.#roomFor(batch)).reduce(plus, nothing);
    this.#capacity = scaled(wanted, hasRoom ? roomInBuffers : 1);
    this.geometry.setIndex(new BufferAttribute(new Uint32Array(this.#capacity.indices), 1));
    for (const [region, batch] of batches) this.#write(region, batch);
    this.#describe();
  }

  keyOf(region: number): string | undefined {
    return this.#entries.get(region)?.batch.key;
  }

  /** Gives itself, changed in place, or else a new one. Null stands for a batch that has gone. */
  with(changes: ReadonlyMap<number, Batch | null>): BatchGeometry {
    if (changes.size === 0) return this;
    const all = new Map([...this.#entries].map(([region, { batch }]) => [region, batch]));
    let end = this.#end;
    for (const [region, batch] of changes) {
      if (batch) all.set(region, batch);
      else all.delete(region);
      if (batch && !this.#entryThatFits(region, batch)) end = plus(end, this.#roomFor(batch));
    }
    const isSparse = fits(scaled([...all.values()].map(sizeOf).reduce(plus, nothing), 4), this.#capacity);
    // A lone batch gets no room, since each change uploads all of it in any case.
    if (!this.#hasRoom || !fits(end, this.#capacity) || isSparse) return new BatchGeometry(all, all.size > 1);

    for (const [region, batch] of changes) {
      this.#erase(region);
      if (batch) this.#upload(this.#write(region, batch));
      else this.#entries.delete(region);
    }
    this.#describe();
    return this;
  }

  get #index(): BufferAttribute {
    return this.geometry.index as BufferAttribute;
  }

  #roomFor(batch: Batch): Extent {
    return scaled(sizeOf(batch), this.#hasRoom ? roomInBatch : 1);
  }

  #entryThatFits(region: number, batch: Batch): Entry | undefined {
    const entry = this.#entries.get(region);
    return entry && fits(sizeOf(batch), entry.room) ? entry : undefined;
  }

  #erase(region: number): void {
    const entry = this.#entries.get(region);
    if (entry) markChanged(this.#index, entry.start.indices, entry.batch.indices.fill(0).length);
  }

  #upload({ batch, start }: Entry): void {
    markChanged(this.#index, start.indices, batch.indices.length);
    for (const [name, { values, width }] of batch.channels) {
      markChanged(this.geometry.getAttribute(name) as BufferAttribute, start.vertices * width, values.length);
    }
  }

  /** Into the region's own range if it fits there, and otherwise after all the others. */
  #write(region: number, batch: Batch): Entry {
    const own = this.#entryThatFits(region, batch);
    const { start, room } = own ?? { start: this.#end, room: this.#roomFor(batch) };
    if (!own) this.#end = plus(start, room);

    const channels: Batch['channels'] = new Map();
    for (const [name, { values, width }] of batch.channels) {
      const first = start.vertices * width;
      const view = this.#valuesOf(name, values, width).subarray(first, first + values.length);
      view.set(values);
      channels.set(name, { values: view, width });
    }
    const indices = (this.#index.array as Uint32Array).subarray(start.indices, start.indices + batch.indices.length);
    const offset = start.vertices - batch.baseVertex;
    for (let i = 0; i < indices.length; i++) indices[i] = batch.indices[i] + offset;

    const entry = { batch: { ...batch, channels, indices, baseVertex: start.vertices }, start, room };
    this.#entries.set(region, entry);
    return entry;
  }

  /** Adds the attribute if there is none, with the type of `like`. */
  #valuesOf(name: string, like: Values, width: number): Values {
    if (!this.geometry.hasAttribute(name)) {
      const length = this.#capacity.vertices * width;
      const values = like instanceof Uint16Array ? new Uint16Array(length) : new Float32Array(length);
      this.geometry.setAttribute(name, new BufferAttribute(values, width));
    }
    return this.geometry.getAttribute(name).array as Values;
  }

  /** Sets the groups and the bounds, which three.js would work out from every vertex, unused ones too. */
  #describe(): void {
    const { geometry } = this;
    const bounds = new Box3();
    geometry.clearGroups();
    this.paints = [];
    for (const { batch, start } of this.#entries.values()) {
      bounds.union(batch.bounds);
      for (const primitive of batch.primitives) this.#addGroup(start.indices + primitive.firstIndex, primitive);
    }
    geometry.boundingBox = bounds;
    geometry.boundingSphere = bounds.getBoundingSphere(new Sphere());
  }

  #addGroup(start: number, primitive: Primitive): void {
    const isSame = (paint: Paint): boolean =>
      paint.slot === primitive.slot && isInterior(paint) === isInterior(primitive);
    if (!this.paints.some(isSame)) this.paints.push(primitive);

    const materialIndex = this.paints.findIndex(isSame);
    const last = this.geometry.groups.at(-1);
    if (last?.materialIndex === materialIndex && last.start + last.count === start) last.count += primitive.indexCount;
    else this.geometry.addGroup(start, primitive.indexCount, materialIndex);
  }
}
