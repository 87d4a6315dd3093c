// Copies meshes and hulls out of the C API's buffers.
import type { Hull, Mesh, MeshOptions } from '../mesh.js';
import { put } from './arguments.js';
import * as layouts from './layouts.js';
import { ask, askList, copyFloats, copyU16s, copyU32s, readAll, withBuffer } from './results.js';
import { type Before, type Call, call, callWith, scoped } from './runtime.js';
import { pointer } from './types.js';

export function readMesh(handle: number): Mesh {
  const data = ask(layouts.meshData, 'sunder_mesh_read', handle);
  const count = data.vertexCount;
  return {
    origin: data.origin,
    key: data.key,
    positions: copyFloats(data.positions, 3 * count),
    normals: copyFloats(data.normals, 3 * count),
    tangents: copyFloats(data.tangents, 4 * count),
    uvSets: readAll(pointer, data.uvSets, data.uvSetCount).map((set) => copyFloats(set, 2 * count)),
    colorSets: readAll(pointer, data.colorSets, data.colorSetCount).map((set) => copyFloats(set, 4 * count)),
    joints: data.joints === 0 ? null : copyU16s(data.joints, 4 * count),
    weights: data.weights === 0 ? null : copyFloats(data.weights, 4 * count),
    indices: copyU32s(data.indices, data.indexCount),
    primitives: askList(layouts.primitive, 'sunder_mesh_primitives', handle),
    sources: askList(layouts.vertexSource, 'sunder_mesh_sources', handle),
  };
}

export function readHulls(handle: number): Hull[] {
  return askList(layouts.hull, 'sunder_hulls_read', handle).map((hull) => ({
    origin: hull.origin,
    points: copyFloats(hull.points, 3 * hull.pointCount),
    indices: copyU32s(hull.indices, hull.indexCount),
  }));
}

type MeshCall = 'sunder_asset_mesh' | 'sunder_body_mesh' | 'sunder_body_fragment_mesh' | 'sunder_body_batch_mesh';

/** For a batch, `id` is the address of its id. */
export function askMesh(name: MeshCall, owner: number, id: number, options: MeshOptions): Mesh {
  return withBuffer('mesh', (mesh) => {
    scoped(() => call(name, owner, id, put(layouts.meshOptions, options, 'options'), mesh));
    return readMesh(mesh);
  });
}

/** For a call that ends in a `sunder_hulls`. */
export function askHulls<Name extends Call>(name: Name, ...args: Before<Name, [number]>): Hull[] {
  return withBuffer('hulls', (hulls) => {
    callWith(name, [...args, hulls]);
    return readHulls(hulls);
  });
}
